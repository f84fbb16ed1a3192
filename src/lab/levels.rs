//! The Levels tab: how each level plays with its own jump, and with the current one.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Layout, RichText, Ui};

use super::level_trials::{Outcome, Trial, Trials};
use crate::file::{Error, resolve};
use crate::host::latest::Latest;
use crate::import::is_map;
use crate::level::campaign::CAMPAIGN;
use crate::profile::Profile;
use crate::save::user_files::{FolderEntry, LevelSource, levels_in};
use crate::save::{Folder, Store};
use crate::search::Findings;
use crate::sketch::colour::{Colour, GREEN, PENCIL, RED};
use crate::stage::StageFile;
use crate::ui::panels::{ink, pencil};
use crate::ui::screen::LabLevel;

struct Row {
    title: String,
    source: LevelSource,
    /// Indexed by [`Trial`].
    outcomes: [Option<Result<Outcome, Error>>; 3],
}

pub struct Levels {
    rows: Vec<Row>,
    /// The jump that the rows' outcomes are for.
    current: Profile,
    trials: Latest<Trials>,
}

pub enum Request {
    Play(LevelSource),
    /// The level at this path is to have the current jump.
    Give(PathBuf),
}

fn file_name(file: &StageFile) -> String {
    file.path
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string()
}

impl Levels {
    /// The level that the lab was opened on comes first, then the player's, then the campaign. One
    /// that is in the editor is left out, as its file may be behind.
    pub fn new(open: &LabLevel, store: &Store) -> Self {
        let mut files = Vec::new();
        for entry in levels_in(&store.folder(Folder::Levels)) {
            match entry {
                FolderEntry::Level(file) => files.push((file_name(&file), file)),
                FolderEntry::Pack(pack) => {
                    for name in &pack.levels {
                        let title = format!("{} / {name}", pack.name);
                        files.push((title, StageFile::of_pack(&pack, name)));
                    }
                }
                FolderEntry::Unreadable(..) => {}
            }
        }
        if let LabLevel::File(StageFile { path, .. }) | LabLevel::InEditor(path, _) = open {
            files.retain(|(_, file)| resolve(&file.path) != resolve(path));
        }
        if let LabLevel::File(file) = open {
            let with_own_jump = StageFile {
                jump: None,
                ..file.clone()
            };
            files.insert(0, (format!("{} (open)", file_name(file)), with_own_jump));
        }
        let mut rows = Vec::new();
        for (title, file) in files {
            rows.push(Row::new(title, LevelSource::File(file)));
        }
        for entry in CAMPAIGN.iter() {
            rows.push(Row::new(entry.title().into(), LevelSource::BuiltIn(entry)));
        }
        Self {
            rows,
            current: Profile::default(),
            trials: Latest::default(),
        }
    }

    /// Has the player's levels searched again. Call it when a level or a jump has been written.
    pub fn forget_own_levels(&mut self) {
        for row in &mut self.rows {
            if matches!(row.source, LevelSource::File(_)) {
                row.outcomes = Default::default();
            }
        }
        self.trials.withdraw();
    }

    /// The tab's label, which says how many levels have a route with the current jump.
    pub fn label(&self) -> String {
        let outcomes = || self.rows.iter().filter_map(Row::current);
        let found = outcomes()
            .flatten()
            .filter(|outcome| outcome.has_route)
            .count();
        let more = if outcomes().count() < self.rows.len() {
            "…"
        } else {
            ""
        };
        format!("Levels {found}/{}{more}", self.rows.len())
    }

    /// Levels are rated only while the tab `is_shown`. When it is hidden they are only searched for
    /// a route, and not even that while the lab `is_busy` rating its own level.
    pub fn update(&mut self, current: &Profile, is_shown: bool, is_busy: bool, seconds: f64) {
        if !self.current.moves_like(current) {
            self.current = current.clone();
            for row in &mut self.rows {
                row.outcomes[Trial::Route as usize] = None;
                row.outcomes[Trial::Current as usize] = None;
            }
        }
        if is_busy && !is_shown {
            return self.trials.withdraw();
        }
        self.trials.ask(self.waiting_trials(is_shown));
        if let Some((row, trial, outcome)) = self.trials.update(seconds) {
            self.rows[*row].outcomes[*trial as usize] = Some(outcome.clone());
        }
    }

    fn waiting_trials(&self, includes_ratings: bool) -> Trials {
        let mut waiting = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            for trial in [Trial::Route, Trial::Own, Trial::Current] {
                if (includes_ratings || trial == Trial::Route)
                    && row.outcomes[trial as usize].is_none()
                {
                    waiting.push((index, trial, row.source.clone()));
                }
            }
        }
        // The player's own levels are done before the campaign is begun, and routes before ratings.
        waiting.sort_by_key(|(_, trial, source)| {
            (
                matches!(source, LevelSource::BuiltIn(_)),
                *trial != Trial::Route,
            )
        });
        Trials {
            current: self.current.clone(),
            includes_ratings,
            waiting,
        }
    }

    /// `jump_file` is where the current jump is saved.
    pub fn show(&self, ui: &mut Ui, jump_file: &Path) -> Option<Request> {
        let mut request = None;
        let jump_file = resolve(jump_file);
        ui.label(pencil(
            "Each level with its own jump, and with the one in hand. Click its name to play it so.",
        ));
        ui.spacing_mut().interact_size.y = 12.0;
        table_row(ui, "jump", Findings::SUMMARY_HEADINGS, PENCIL);
        for row in &self.rows {
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if row.has_jump_file(&jump_file) {
                    ui.label(pencil("It has this jump"));
                } else if let Some(path) = row.writable_path()
                    && ui.button("Give it this jump").clicked()
                {
                    request = Some(Request::Give(path.into()));
                }
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    let button = Button::new(&row.title).frame(false).truncate();
                    if ui.add(button).clicked() {
                        request = Some(Request::Play(row.source.clone()));
                    }
                });
            });
            row.show_figures(ui);
        }
        request
    }
}

impl Row {
    fn new(title: String, source: LevelSource) -> Self {
        Self {
            title,
            source,
            outcomes: Default::default(),
        }
    }

    /// The outcome with the current jump: its rating if there is one yet, or else its route.
    fn current(&self) -> Option<&Result<Outcome, Error>> {
        self.outcomes[Trial::Current as usize]
            .as_ref()
            .or(self.outcomes[Trial::Route as usize].as_ref())
    }

    fn has_jump_file(&self, file: &Path) -> bool {
        let mut outcomes = self.outcomes.iter().flatten().flatten();
        outcomes.any(|outcome| outcome.own_jump_file.as_deref() == Some(file))
    }

    fn writable_path(&self) -> Option<&Path> {
        match &self.source {
            LevelSource::File(file) if file.path.is_file() && !is_map(&file.path) => {
                Some(&file.path)
            }
            _ => None,
        }
    }

    fn show_figures(&self, ui: &mut Ui) {
        let own = self.outcomes[Trial::Own as usize].as_ref();
        if let Some(Err(error)) = own.or(self.current()) {
            ui.label(RichText::new(error.first_fault()).small().color(ink(RED)));
            return;
        }
        match own {
            Some(Ok(own)) => table_row(ui, &own.own_jump, &own.figures, PENCIL),
            _ => table_row(ui, "its own", ["…"], PENCIL),
        }
        let Some(Ok(outcome)) = self.current() else {
            return table_row(ui, "in hand", ["…"], PENCIL);
        };
        let colour = if outcome.has_route { GREEN } else { RED };
        if self.outcomes[Trial::Current as usize].is_some() {
            table_row(ui, "in hand", &outcome.figures, colour);
        } else {
            // Only the first figure, the route's, is known before the level is rated.
            table_row(ui, "in hand", [&outcome.figures[0], "…"], colour);
        }
    }
}

fn table_row(
    ui: &mut Ui,
    jump: &str,
    figures: impl IntoIterator<Item: Into<String>>,
    colour: Colour,
) {
    let cells = [jump.into()]
        .into_iter()
        .chain(figures.into_iter().map(Into::<String>::into));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (cell, width) in cells.zip([52.0, 56.0, 44.0, 52.0, 92.0, 36.0]) {
            let label = egui::Label::new(RichText::new(cell).small().color(ink(colour))).truncate();
            let layout = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(egui::vec2(width, 12.0), layout, |ui| {
                ui.set_min_width(width);
                ui.add(label);
            });
        }
    });
}
