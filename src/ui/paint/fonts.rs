//! Fonts for text that is not handwritten: DejaVu, and the system's fonts for scripts that it
//! lacks.

use std::collections::HashSet;

use ab_glyph::{Font, FontArc, FontRef, FontVec};

use crate::host::job::Job;
use crate::sketch::Face;

pub struct Fonts {
    /// The monospace font, and then those that are tried for any face.
    loaded: Vec<FontArc>,
    /// Every letter that has been found missing, so that each is looked for only once.
    asked: HashSet<char>,
    /// The missing letters that the next search will look for.
    wanted: Vec<char>,
    search: Option<Job<Vec<(FontVec, u32)>>>,
    /// The system fonts that the panels have not been given yet, each with its index in its file.
    pub fresh: Vec<(Vec<u8>, u32)>,
}

impl Fonts {
    pub fn new() -> Self {
        let built_in = [dejavu::sans_mono::regular(), dejavu::sans::regular()];
        let loaded = built_in
            .into_iter()
            .filter_map(|bytes| FontArc::try_from_slice(bytes).ok())
            .collect();
        Self {
            loaded,
            asked: HashSet::new(),
            wanted: Vec::new(),
            search: None,
            fresh: Vec::new(),
        }
    }

    /// The font to draw `letter` with. If none has it yet, the system is asked for one.
    pub fn for_letter(&mut self, letter: char, face: Face) -> &FontArc {
        let first = if face == Face::Monospace { 0 } else { 1 };
        let mut candidates = first..self.loaded.len();
        let found = candidates.find(|&index| has_glyph(&self.loaded[index], letter));
        if found.is_none() {
            self.ask_system_for(letter);
        }
        &self.loaded[found.unwrap_or(first)]
    }

    pub fn ask_system_for(&mut self, letter: char) {
        if self.asked.insert(letter) {
            self.wanted.push(letter);
        }
    }

    /// Returns whether fonts have arrived. Listing the system's takes long, so a worker does it.
    pub fn poll(&mut self) -> bool {
        let found = Job::take_if_done(&mut self.search).unwrap_or_default();
        if self.search.is_none() && found.is_empty() && !self.wanted.is_empty() {
            let wanted = std::mem::take(&mut self.wanted);
            self.search = Some(Job::spawn(move |_| system_fonts_for(wanted)));
        }
        let has_arrived = !found.is_empty();
        for (font, index) in found {
            self.wanted.retain(|letter| !has_glyph(&font, *letter));
            self.fresh.push((font.as_slice().to_vec(), index));
            self.loaded.push(font.into());
        }
        has_arrived
    }
}

/// Glyph 0 is the box that a font shows for a character that it lacks.
fn has_glyph(font: &impl Font, letter: char) -> bool {
    font.glyph_id(letter).0 != 0
}

/// Fonts that between them have the `wanted` letters, each with its index in its file. Upright
/// faces of regular weight are tried first.
fn system_fonts_for(mut wanted: Vec<char>) -> Vec<(FontVec, u32)> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        (
            face.weight.0.abs_diff(400),
            face.style != fontdb::Style::Normal,
            face.monospaced,
            face.post_script_name.len(),
        )
    });

    let mut found = Vec::new();
    for face in faces {
        database.with_face_data(face.id, |bytes, index| {
            let Ok(font) = FontRef::try_from_slice_and_index(bytes, index) else {
                return;
            };
            let before = wanted.len();
            wanted.retain(|letter| {
                !has_glyph(&font, *letter) || font.outline(font.glyph_id(*letter)).is_none()
            });
            if wanted.len() < before {
                found.extend(
                    FontVec::try_from_vec_and_index(bytes.to_vec(), index)
                        .ok()
                        .map(|font| (font, index)),
                );
            }
        });
        if wanted.is_empty() {
            break;
        }
    }
    found
}
