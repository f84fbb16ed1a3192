//! What workers find out about a jump: its numbers, and how hard the open level is with it.

use std::sync::Arc;

use egui::Ui;

use crate::analysis::figures::FIGURES;
use crate::analysis::measure::Measurements;
use crate::file::Error;
use crate::host::latest::{Latest, Question};
use crate::profile::Profile;
use crate::search::{CancelToken, Findings, Search};
use crate::sim::Simulation;
use crate::sketch::colour::{INK, RED, VIOLET};
use crate::ui::level_page::LevelPage;
use crate::ui::panels::{ink, pencil};

/// A level is rated once the jump has been left alone for this many seconds.
const RATING_DELAY: f64 = 0.25;

#[derive(Clone, PartialEq)]
struct Measure(Profile);

impl Question for Measure {
    type Answer = Result<Measurements, Error>;

    const IS_INTERRUPTED: bool = false;

    fn answer(self, _: &CancelToken, send: &dyn Fn(Self::Answer)) {
        send(Measurements::of(&self.0));
    }
}

#[derive(Clone)]
struct Rate {
    level_page: Arc<LevelPage>,
    profile: Profile,
    /// The checkpoint that it is rated from, if not its start.
    from: Option<u16>,
}

impl PartialEq for Rate {
    /// Only the profile is compared, as the lab's level never changes.
    fn eq(&self, other: &Self) -> bool {
        self.profile.moves_like(&other.profile)
    }
}

impl Question for Rate {
    type Answer = Findings;

    fn delay(&self) -> f64 {
        RATING_DELAY
    }

    fn answer(self, token: &CancelToken, send: &dyn Fn(Findings)) {
        let rules = Simulation::new(&self.level_page.level, &self.profile);
        let start = match self.from {
            Some(checkpoint) => rules.start_at_checkpoint(checkpoint, None),
            None => rules.start(),
        };
        let search = Search::default().for_the_goal_alone().with_difficulty();
        send(search.run_watched(&rules, &start, token));
    }
}

/// One jump's measurements and rating. While a slider is dragged, they are a moment behind it.
#[derive(Default)]
pub struct Figures {
    measured: Latest<Measure>,
    rated: Latest<Rate>,
}

impl Figures {
    pub fn update(
        &mut self,
        profile: &Profile,
        level_page: &Arc<LevelPage>,
        from: Option<u16>,
        seconds: f64,
    ) {
        self.measured.ask(Measure(profile.clone()));
        self.measured.update(seconds);
        self.rated.ask(Rate {
            level_page: Arc::clone(level_page),
            profile: profile.clone(),
            from,
        });
        self.rated.update(seconds);
    }

    pub fn measurements(&self) -> Option<&Measurements> {
        self.measured.answer()?.as_ref().ok()
    }

    pub fn is_rating(&self) -> bool {
        self.rated.is_busy()
    }

    /// The tightest window and the deaths.
    fn rating_in_short(&self) -> [String; 2] {
        let Some(findings) = self.rated.answer() else {
            let waiting = if self.is_rating() { "…" } else { "" };
            return [waiting.into(), waiting.into()];
        };
        let [route, _, tightest, deaths, _] = findings.summary();
        let tightest = match (findings.difficulty(), findings.route()) {
            (Some(_), _) => tightest,
            (None, Some(_)) => "not rated".into(),
            (None, None) => route,
        };
        [tightest, deaths]
    }
}

/// An old rating stays up, faintly, until there is a new one.
pub fn show_ratings(ui: &mut Ui, current: &Figures, pinned: &Figures) {
    egui::Grid::new("difficulty")
        .min_col_width(48.0)
        .show(ui, |ui| {
            for (row, label) in ["tightest", "deaths"].into_iter().enumerate() {
                ui.label(pencil(label));
                for (figures, colour) in [(current, INK), (pinned, VIOLET)] {
                    let opacity = if figures.is_rating() { 0.35 } else { 1.0 };
                    ui.colored_label(ink(colour.faded(opacity)), &figures.rating_in_short()[row]);
                }
                ui.end_row();
            }
        });
    ui.label(pencil(
        "On this level, for simulated novices / regulars / experts.",
    ));
}

pub fn show_numbers(ui: &mut Ui, current: &Figures, pinned: &Figures) {
    if let Some(Err(error)) = current.measured.answer() {
        ui.colored_label(ink(RED), error.summary());
    }
    egui::Grid::new("numbers")
        .striped(true)
        .min_col_width(44.0)
        .show(ui, |ui| {
            for figure in &FIGURES {
                ui.label(figure.label);
                for (figures, colour) in [(current, INK), (pinned, VIOLET)] {
                    let shown = figures.measurements().map(|jump| figure.shown(jump));
                    ui.colored_label(ink(colour), shown.unwrap_or_default());
                }
                ui.label(pencil(figure.unit));
                ui.end_row();
            }
        });
    ui.label(pencil(
        "Each is measured by running the simulation. \
         The gap and the ledge include the assists and any air jumps.",
    ));
}
