//! Copying and pasting, within a level and between levels and windows.

use super::draft::{Clipping, Draft};
use super::files::moved_jump;
use super::workspace::{NO_SELECTION, Workspace};
use crate::file::{Source, resolve};
use crate::geometry::Point;
use crate::level::jump_path;
use crate::level::tiles::cell_at;
use crate::profile::Profile;
use crate::ui::document::Content;

#[derive(Default)]
pub struct Clipboard {
    pub clipping: Option<Clipping>,
    /// Whether the system's clipboard has yet to be given the clipping.
    is_new: bool,
}

impl Clipboard {
    pub fn copy(&mut self, work: &mut Workspace) {
        let Some(mut clipping) = work.copy_of_selection() else {
            return work.notify(NO_SELECTION);
        };
        // It may be pasted into a level in another folder, so jump files need their whole paths.
        for jump in clipping.jumps() {
            if Profile::preset(jump).is_none() {
                let path = resolve(&jump_path(work.document.path(), jump));
                *jump = path.display().to_string();
            }
        }
        self.clipping = Some(clipping);
        self.is_new = true;
    }

    pub fn copy_to_system(&mut self, egui: &egui::Context) {
        if self.is_new
            && let Some(clipping) = &self.clipping
        {
            egui.copy_text(clipping.to_toml());
            self.is_new = false;
        }
    }

    /// Pastes the system's `text` if that is a level, or else the last thing copied here.
    pub fn paste(&self, text: Option<&str>, at: Point, work: &mut Workspace) {
        let level = text.and_then(|text| Draft::read(Source::new("", text)).ok());
        let from_system = level.map(|level| Clipping::of_level(&level.blueprint));
        let Some(mut clipping) = from_system.or(self.clipping.clone()) else {
            return;
        };
        let path = work.document.path();
        // Bring the pens' jump files to this level's folder.
        for jump in clipping.jumps() {
            if Profile::load(&*jump).is_ok()
                && let Ok(moved) = moved_jump(jump, path, path)
            {
                *jump = moved;
            }
        }
        work.paste(clipping, cell_at(at));
    }
}
