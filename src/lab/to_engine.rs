//! Writing the controller for another engine, wherever the user chooses.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::analysis::engines::{Engine, Export};
use crate::file::{Error, checksum, file_stem_for, write_making_folder};
use crate::profile::Profile;
use crate::save::{Folder, Store};
use crate::tick::TICK_RATE;
use crate::ui::file_chooser::{FileChooser, Outcome};
use crate::ui::panels::{Answer, ask_to_replace, pencil, title};
use crate::ui::screen::Context;

const BUTTONS: [(Engine, &str); 4] = [
    (Engine::GodotProject, "Godot 4 project…"),
    (Engine::Godot3Project, "Godot 3 project…"),
    (Engine::Godot, "GDScript class…"),
    (Engine::Csharp, "C# class…"),
];

#[derive(Default)]
pub struct Exporter {
    dialog: Option<(Engine, Dialog)>,
    /// The last export, which the next for that engine offers to bring up to date.
    last: Option<(Engine, PathBuf)>,
}

enum Dialog {
    Choosing(FileChooser),
    /// The class would replace a file that is not our own.
    Replace(PathBuf),
}

impl Exporter {
    pub fn show_buttons(&mut self, ui: &mut Ui, profile: &Profile, store: &Store) {
        ui.label(title("To my engine"));
        for row in BUTTONS.chunks(2) {
            ui.horizontal(|ui| {
                for &(engine, label) in row {
                    let button = ui.add_sized([150.0, 20.0], egui::Button::new(label));
                    if button.clicked() {
                        let chooser = self.chooser(engine, profile, store);
                        self.dialog = Some((engine, Dialog::Choosing(chooser)));
                    }
                }
            });
        }
        ui.label(pencil(
            "The whole controller: the jump, running, hills, walls and diving. A project opens and \
             plays as it is. The C# class starts with an example for Unity.",
        ));
    }

    fn chooser(&self, engine: Engine, profile: &Profile, store: &Store) -> FileChooser {
        let path = match &self.last {
            Some((last_engine, path)) if *last_engine == engine => path.clone(),
            _ => store.fresh_path(
                Folder::Exports,
                &file_stem_for(&profile.name),
                engine.ending().unwrap_or(""),
            ),
        };
        let heading = match engine.ending() {
            Some(_) => "Write the class to",
            None => "Name the project's folder",
        };
        FileChooser::new([heading, "Export"], engine.ending().as_slice(), &path)
    }

    pub fn show_dialog(
        &mut self,
        egui: &egui::Context,
        profile: &Profile,
        pixels_per_tile: f64,
        cx: &mut Context,
    ) {
        let Some((engine, dialog)) = &mut self.dialog else {
            return;
        };
        let engine = *engine;
        let path = match dialog {
            Dialog::Choosing(chooser) => match chooser.show(egui, cx) {
                None => return,
                Some(Outcome::Cancelled) => None,
                Some(Outcome::Chosen(path)) if checksum::may_replace(&engine.class_path(&path)) => {
                    Some(path)
                }
                Some(Outcome::Chosen(path)) => {
                    *dialog = Dialog::Replace(path);
                    return;
                }
            },
            Dialog::Replace(path) => match ask_to_replace(egui, cx, &engine.class_path(path)) {
                None => return,
                Some(answer) => (answer == Answer::Yes).then(|| path.clone()),
            },
        };
        self.dialog = None;
        let Some(path) = path else { return };
        let export = Export {
            engine,
            profile,
            hz: TICK_RATE.into(),
            pixels_per_tile,
        };
        let how = match engine.ending() {
            Some(_) => "",
            None => ". In Godot, import its project.godot.",
        };
        match write(&export, &path) {
            Ok(()) => cx.toast(format!("Wrote {}{how}", path.display())),
            Err(error) => cx.toast(error.summary()),
        }
        self.last = Some((engine, path));
    }
}

fn write(export: &Export, path: &Path) -> Result<(), Error> {
    for (file, text) in export.missing_project_files(path) {
        write_making_folder(&file, text.as_bytes())?;
    }
    write_making_folder(&export.engine.class_path(path), export.class().as_bytes())
}
