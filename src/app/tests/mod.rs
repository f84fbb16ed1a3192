//! The real screens, worked as a person works them, through the fake host.

mod documents;
mod editor;
mod editor_tools;
mod game;
mod help;
mod journeys;
mod keyboards;
mod lab;
mod page;
mod released;
mod returning;

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::geometry::{Vector, vector};
use crate::host::Key;
use crate::host::fake::FakeHost;
use crate::profile::Profile;
use crate::stage::StageFile;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{LabLevel, LevelToEdit};

/// Dropping one is a crash: nothing is asked, and nothing is tidied away.
type Window = FakeHost<Shell>;

const LEVEL: &str =
    "# Mine.\nmap = '''\n............\n............\n.P.^^.....G.\n############\n'''\n";

/// A folder for all of a player's files.
struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        crate::file::write_making_folder(&self.path(name), bytes.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn recovery_copies(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("recovery"))
            .into_iter()
            .flatten()
            .flatten();
        let copies = files
            .map(|entry| entry.path())
            .filter(|path| path.extension() == Some("toml".as_ref()));
        copies
            .filter_map(|path| fs::read_to_string(path).ok())
            .collect()
    }

    fn shell(&self, first: Destination) -> Shell {
        let store = Store::open(Folders::all_in(self.0.path()));
        Shell::new(first, screen_for, store, Sound::silent()).unwrap()
    }

    fn game(&self) -> Window {
        Window::new(self.shell(Destination::Title))
    }

    fn editor_on(&self, name: &str) -> Destination {
        let level = LevelToEdit::File(StageFile::new(&self.path(name)));
        Destination::Editor {
            level,
            centre: None,
        }
    }

    fn editor(&self, name: &str) -> Window {
        Window::new(self.shell(self.editor_on(name)))
    }

    fn lab(&self, jump: Option<&str>) -> Window {
        let profile_file = jump.map(|name| self.path(name));
        let profile = profile_file
            .iter()
            .map(|path| Profile::load(path).unwrap())
            .next();
        let field = Playfield::course(profile.unwrap_or_default());
        let mut window = Window::new(self.shell(Destination::Lab {
            field,
            profile_file,
            level: LabLevel::Course,
        }));
        window.wait_for("Time up");
        window
    }
}

impl Window {
    /// The middle of each of these cells of the editor's map, going by its status line.
    fn pixels_of(&mut self, cells: &[(i32, i32)]) -> Vec<Vector> {
        let [near, far] = [400.0, 900.0].map(|x| {
            self.point_at(vector(x, 300.0));
            let words: Vec<_> = self
                .line_with("  cell ")
                .unwrap()
                .split_whitespace()
                .collect();
            vector(words[1].parse().unwrap(), words[3].parse().unwrap())
        });
        let scale = 500.0 / (far.x - near.x);
        let offset =
            |&(x, y): &(i32, i32)| vector(f64::from(x) + 0.5 - near.x, near.y - f64::from(y) - 0.5);
        cells
            .iter()
            .map(|cell| vector(400.0, 300.0) + offset(cell) * scale)
            .collect()
    }

    fn drag_cells(&mut self, cells: &[(i32, i32)]) {
        let path = self.pixels_of(cells);
        self.drag(&path);
    }

    /// Presses Ctrl+S in the editor, and waits for the file.
    fn save_level(&mut self) {
        self.ctrl(Key::S);
        self.wait_until(|window| window.line_with("saved") == Some("saved"));
    }

    /// Types a value into the lab's field that shows `old`.
    #[track_caller]
    fn type_over(&mut self, old: &str, new: &str) {
        self.click_on(old);
        self.retype(new);
        self.press(Key::Enter);
    }

    fn choose_file(&mut self, heading: &str, name: &str) {
        self.wait_for(heading);
        self.frames(3);
        self.retype(name);
        self.press(Key::Enter);
    }

    fn wait_to_close(&mut self) {
        self.wait_until(|window| window.is_closed);
    }
}
