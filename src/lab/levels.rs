//! The Levels tab: each level with its own jump, and with the one in hand.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Layout, RichText, Ui};

use crate::file::{Error, resolve};
use crate::host::latest::{Latest, Question};
use crate::import::is_map;
use crate::level::campaign::CAMPAIGN;
use crate::profile::Profile;
use crate::save::user_files::{FolderEntry, LevelSource, levels_in};
use crate::save::{Folder, Store};
use crate::search::{CancelToken, Findings, Search};
use crate::sim::Simulation;
use crate::sketch::colour::{Colour, GREEN, PENCIL, RED};
use crate::stage::StageFile;
use crate::ui::panels::{ink, pencil};
use crate::ui::screen::LabLevel;

/// The levels are searched once the tuning has been left alone for this many seconds.
const DELAY: f64 = 0.4;
/// The work that the quick look for a route may do, in ordinary ticks.
const ROUTE_BUDGET: u64 = 8_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Trial {
    /// Whether the jump in hand has a route, which is quick.
    Route,
    InHand,
    Own,
}

#[derive(Clone)]
struct Outcome {
    /// The name of the level's own jump, and its file.
    own_jump: String,
    own_jump_file: Option<PathBuf>,
    has_route: bool,
    figures: [String; 5],
}

struct Row {
    title: String,
    home: LevelSource,
    /// One for each kind of trial.
    outcomes: [Option<Result<Outcome, Error>>; 3],
}

/// Those that are still to be run, each with its row.
#[derive(Clone)]
struct Trials {
    in_hand: Profile,
    includes_ratings: bool,
    waiting: Vec<(usize, Trial, LevelSource)>,
}

impl PartialEq for Trials {
    /// The list gets shorter as they are run, which is no reason to start again.
    fn eq(&self, other: &Self) -> bool {
        self.in_hand.moves_like(&other.in_hand) && self.includes_ratings == other.includes_ratings
    }
}

impl Question for Trials {
    type Answer = (usize, Trial, Result<Outcome, Error>);

    fn delay(&self) -> f64 {
        DELAY
    }

    fn answer(self, token: &CancelToken, send: &dyn Fn(Self::Answer)) {
        for (row, trial, home) in self.waiting.iter().take_while(|_| !token.is_cancelled()) {
            send((*row, *trial, trial.run(home, &self.in_hand, token)));
        }
    }
}

impl Trial {
    fn run(
        self,
        home: &LevelSource,
        in_hand: &Profile,
        token: &CancelToken,
    ) -> Result<Outcome, Error> {
        let stage = home.load()?;
        let (search, profile) = match self {
            Self::Route => (
                Search::default()
                    .for_the_goal_alone()
                    .with_budget(ROUTE_BUDGET),
                in_hand,
            ),
            Self::InHand => (Search::default().with_difficulty(), in_hand),
            Self::Own => (Search::default().with_difficulty(), &stage.profile),
        };
        let rules = Simulation::new(&stage.level, profile);
        let findings = search.run_watched(&rules, &rules.start(), token);
        Ok(Outcome {
            own_jump: stage.profile.name.clone(),
            own_jump_file: match home {
                LevelSource::File(file) => {
                    file.profile_file(&stage.level).map(|path| resolve(&path))
                }
                LevelSource::BuiltIn(_) => None,
            },
            has_route: findings.route().is_some(),
            figures: findings.summary(),
        })
    }
}

pub struct Levels {
    rows: Vec<Row>,
    /// The jump that the rows' outcomes are for.
    in_hand: Profile,
    trials: Latest<Trials>,
}

pub enum Request {
    Play(LevelSource),
    /// The level at this path is to have the jump in hand.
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
                FolderEntry::Pack(pack) => files.extend(pack.levels.iter().map(|name| {
                    (
                        format!("{} / {name}", pack.name),
                        StageFile::of_pack(&pack, name),
                    )
                })),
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
        let own = files
            .into_iter()
            .map(|(title, file)| (title, LevelSource::File(file)));
        let campaign = CAMPAIGN
            .iter()
            .map(|entry| (entry.title().to_owned(), LevelSource::BuiltIn(entry)));
        let row = |(title, home)| Row {
            title,
            home,
            outcomes: Default::default(),
        };
        Self {
            rows: own.chain(campaign).map(row).collect(),
            in_hand: Profile::default(),
            trials: Latest::default(),
        }
    }

    /// A level or a jump has been written.
    pub fn forget_own_levels(&mut self) {
        for row in &mut self.rows {
            if matches!(row.home, LevelSource::File(_)) {
                row.outcomes = Default::default();
            }
        }
        self.trials.withdraw();
    }

    /// How many have a route with the jump in hand.
    pub fn label(&self) -> String {
        let outcomes = || self.rows.iter().filter_map(Row::in_hand);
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

    /// Levels are rated only while the tab `is_shown`. Otherwise it gives way while the lab `is_busy`.
    pub fn update(&mut self, in_hand: &Profile, is_shown: bool, is_busy: bool, seconds: f64) {
        if !self.in_hand.moves_like(in_hand) {
            self.in_hand = in_hand.clone();
            for row in &mut self.rows {
                row.outcomes[Trial::Route as usize] = None;
                row.outcomes[Trial::InHand as usize] = None;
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
            for trial in [Trial::Route, Trial::Own, Trial::InHand] {
                if (includes_ratings || trial == Trial::Route)
                    && row.outcomes[trial as usize].is_none()
                {
                    waiting.push((index, trial, row.home.clone()));
                }
            }
        }
        // The player's own levels are done before the campaign is begun, and routes before ratings.
        waiting.sort_by_key(|(_, trial, home)| {
            (
                matches!(home, LevelSource::BuiltIn(_)),
                *trial != Trial::Route,
            )
        });
        Trials {
            in_hand: self.in_hand.clone(),
            includes_ratings,
            waiting,
        }
    }

    /// `jump_file` is where the jump in hand is saved.
    pub fn show(&self, ui: &mut Ui, jump_file: &Path) -> Option<Request> {
        let mut request = None;
        let jump_file = resolve(jump_file);
        ui.label(pencil(
            "Each level with its own jump, and with the one in hand. Click its name to play it so.",
        ));
        ui.spacing_mut().interact_size.y = 12.0;
        line(
            ui,
            ["jump"].into_iter().chain(Findings::SUMMARY_HEADINGS),
            PENCIL,
        );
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
                    if ui
                        .add(Button::new(&row.title).frame(false).truncate())
                        .clicked()
                    {
                        request = Some(Request::Play(row.home.clone()));
                    }
                });
            });
            row.show_figures(ui);
        }
        request
    }
}

impl Row {
    fn in_hand(&self) -> Option<&Result<Outcome, Error>> {
        self.outcomes[Trial::InHand as usize]
            .as_ref()
            .or(self.outcomes[Trial::Route as usize].as_ref())
    }

    fn has_jump_file(&self, file: &Path) -> bool {
        let mut outcomes = self.outcomes.iter().flatten().flatten();
        outcomes.any(|outcome| outcome.own_jump_file.as_deref() == Some(file))
    }

    fn writable_path(&self) -> Option<&Path> {
        match &self.home {
            LevelSource::File(file) if file.path.is_file() && !is_map(&file.path) => {
                Some(&file.path)
            }
            _ => None,
        }
    }

    fn show_figures(&self, ui: &mut Ui) {
        let own = self.outcomes[Trial::Own as usize].as_ref();
        if let Some(Err(error)) = own.or(self.in_hand()) {
            ui.label(RichText::new(error.first_fault()).small().color(ink(RED)));
            return;
        }
        let [own, in_hand] = [own, self.in_hand()].map(|outcome| outcome?.as_ref().ok());
        let is_rated = self.outcomes[Trial::InHand as usize].is_some();
        let colour = in_hand.map_or(
            PENCIL,
            |outcome| if outcome.has_route { GREEN } else { RED },
        );
        let own_name = own.map_or("its own", |outcome| &outcome.own_jump);
        for (name, outcome, colour, known) in [
            (own_name, own, PENCIL, 5),
            ("in hand", in_hand, colour, if is_rated { 5 } else { 1 }),
        ] {
            let figures = outcome
                .iter()
                .flat_map(|outcome| &outcome.figures[..known])
                .map(String::as_str);
            line(ui, [name].into_iter().chain(figures).chain(["…"]), colour);
        }
    }
}

fn line<'a>(ui: &mut Ui, cells: impl Iterator<Item = &'a str>, colour: Colour) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (cell, width) in cells.zip([52.0, 56.0, 44.0, 52.0, 92.0, 36.0]) {
            let label = egui::Label::new(RichText::new(cell).small().color(ink(colour))).truncate();
            ui.allocate_ui_with_layout(
                egui::vec2(width, 12.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(width);
                    ui.add(label)
                },
            );
        }
    });
}
