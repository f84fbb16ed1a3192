//! Every font for text that is not handwritten, on the page and in the panels. DejaVu is built in.
//! For a letter that it lacks, such as a Korean one, a worker searches the system's fonts.
//!
//! egui rasterises the panels' text. It has no public way to rasterise one glyph without shaping
//! it as a line of text, so the painter reads the same bytes with ab_glyph.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use ab_glyph::{Font, FontRef};
use egui::epaint::text::FallbackRequest;
use egui::{FontData, FontDefinitions, FontFamily};

use crate::host::job::Job;
use crate::sketch::Face;

/// The family of the panels' headings.
pub fn heading_family() -> FontFamily {
    FontFamily::Name("heading".into())
}

/// The family for letters on the page that the handwriting lacks.
fn page_family() -> FontFamily {
    FontFamily::Name("page".into())
}

pub struct Fonts {
    /// The fonts, and for each family the order in which they are tried.
    definitions: FontDefinitions,
    /// The panels' context, which has to be told of each new font.
    panels: Option<egui::Context>,
    /// The painter and the panels both send the letters that they have no font for down this channel.
    report_missing: Sender<char>,
    missing: Receiver<char>,
    /// Every letter that has been reported, so that each is searched for only once.
    reported: HashSet<char>,
    /// The letters that the next search will look for.
    wanted: Vec<char>,
    search: Option<Job<Vec<FontData>>>,
}

impl Fonts {
    pub fn new() -> Self {
        let (report_missing, missing) = mpsc::channel();
        let mut fonts = Self {
            definitions: FontDefinitions::empty(),
            panels: None,
            report_missing,
            missing,
            reported: HashSet::new(),
            wanted: Vec::new(),
            search: None,
        };
        for (family, bytes) in [
            (FontFamily::Proportional, dejavu::serif::regular()),
            (FontFamily::Monospace, dejavu::sans_mono::regular()),
            (heading_family(), dejavu::serif::bold_italic()),
        ] {
            fonts.add(FontData::from_static(bytes), vec![family]);
        }
        // Sans has the most letters, so every family falls back on it. The page has no other.
        fonts.definitions.families.insert(page_family(), Vec::new());
        fonts.add_fallback(FontData::from_static(dejavu::sans::regular()));
        fonts
    }

    /// Makes these the panels' fonts, now and whenever more are found.
    pub fn share_with(&mut self, panels: &egui::Context) {
        panels.set_fonts(self.definitions.clone());
        let report_missing = self.report_missing.clone();
        panels.add_font_provider(Arc::new(move |request: &FallbackRequest<'_>| {
            for letter in request.cluster.chars() {
                let _ = report_missing.send(letter);
            }
            // The search takes too long to wait for, so its font comes in a later frame.
            None
        }));
        self.panels = Some(panels.clone());
    }

    /// The font for the painter to draw `letter` with. If none has it yet, it is reported missing,
    /// and the family's first font draws a box.
    pub fn for_letter(&self, letter: char, face: Face) -> FontRef<'_> {
        let family = match face {
            Face::Monospace => FontFamily::Monospace,
            _ => page_family(),
        };
        let names = &self.definitions.families[&family];
        for name in names {
            let font = parse(&self.definitions.font_data[name]);
            if has_glyph(&font, letter) {
                return font;
            }
        }
        let _ = self.report_missing.send(letter);
        parse(&self.definitions.font_data[&names[0]])
    }

    /// Takes in the fonts of a finished search, and starts the next one. Call it on every frame.
    /// Returns whether fonts have arrived.
    pub fn update(&mut self) -> bool {
        for letter in self.missing.try_iter() {
            if self.reported.insert(letter) {
                self.wanted.push(letter);
            }
        }
        let found = Job::take_if_done(&mut self.search).unwrap_or_default();
        let has_arrived = !found.is_empty();
        for data in found {
            let font = parse(&data);
            self.wanted.retain(|letter| !has_glyph(&font, *letter));
            self.add_fallback(data);
        }
        if has_arrived && let Some(panels) = &self.panels {
            panels.set_fonts(self.definitions.clone());
        }
        if self.search.is_none() && !self.wanted.is_empty() {
            let wanted = std::mem::take(&mut self.wanted);
            self.search = Some(Job::spawn(move |_| system_fonts_for(wanted)));
        }
        has_arrived
    }

    /// Puts `font` last in each of the `families`.
    fn add(&mut self, font: FontData, families: Vec<FontFamily>) {
        let definitions = &mut self.definitions;
        let name = definitions.font_data.len().to_string();
        for family in families {
            let names = definitions.families.entry(family).or_default();
            names.push(name.clone());
        }
        definitions.font_data.insert(name, Arc::new(font));
    }

    /// Puts `font` last in every family.
    fn add_fallback(&mut self, font: FontData) {
        let families = self.definitions.families.keys().cloned().collect();
        self.add(font, families);
    }
}

fn parse(font: &FontData) -> FontRef<'_> {
    FontRef::try_from_slice_and_index(font.bytes(), font.index)
        .expect("a font is built in, or was parsed when it was found")
}

/// Glyph 0 is the box that a font shows for a character that it lacks.
fn has_glyph(font: &FontRef, letter: char) -> bool {
    font.glyph_id(letter).0 != 0
}

/// A font of bitmaps, as for colour emoji, has glyphs but no outlines, and so is of no use.
fn has_outline(font: &FontRef, letter: char) -> bool {
    has_glyph(font, letter) && font.outline(font.glyph_id(letter)).is_some()
}

/// Fonts that between them have the `wanted` letters. Upright faces of regular weight are tried
/// first.
fn system_fonts_for(mut wanted: Vec<char>) -> Vec<FontData> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        (
            face.weight.0.abs_diff(fontdb::Weight::NORMAL.0),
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
            let wanted_before = wanted.len();
            wanted.retain(|letter| !has_outline(&font, *letter));
            if wanted.len() < wanted_before {
                found.push(FontData::from_blob(Arc::new(bytes.to_vec()), index));
            }
        });
        if wanted.is_empty() {
            break;
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_and_the_panels_report_what_the_built_in_fonts_lack() {
        let mut fonts = Fonts::new();
        let panels = egui::Context::default();
        fonts.share_with(&panels);

        for face in [Face::Hand, Face::Monospace] {
            assert!(has_glyph(&fonts.for_letter('λ', face), 'λ'));
        }
        fonts.for_letter('점', Face::Hand);
        let mut output = panels.run_ui(egui::RawInput::default(), |ui| {
            ui.label("λ 프");
        });
        output.textures_delta.clear();

        let missing: HashSet<_> = fonts.missing.try_iter().collect();
        assert!(missing.contains(&'점') && missing.contains(&'프'));
        assert!(!missing.contains(&'λ'));
    }
}
