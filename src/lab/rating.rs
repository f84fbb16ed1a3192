//! What a jump buys the player: how hard the open level is with it, beside the pinned one.

use std::sync::Arc;

use egui::{self, Ui};

use crate::host::job::Job;
use crate::profile::Profile;
use crate::search::{Findings, Search};
use crate::sim::Simulation;
use crate::sketch::colour::{Colour, INK, VIOLET};
use crate::ui::level_page::LevelPage;
use crate::ui::panels::{ink, pencil};

/// A level is rated once the jump has been left alone for this many seconds.
const DELAY: f64 = 0.25;

#[derive(Default)]
pub struct Rated {
    /// It stays up, faintly, until there is a new one.
    latest: Option<Findings>,
    /// The jump that is to be rated, and since when.
    wanted: Option<(Profile, f64)>,
    job: Option<Job<Findings>>,
    is_stale: bool,
}

impl Rated {
    pub fn follow(
        &mut self,
        page: &Arc<LevelPage>,
        from: Option<u16>,
        profile: Option<&Profile>,
        clock: f64,
    ) {
        let Some(profile) = profile else {
            return *self = Self::default();
        };
        if !self
            .wanted
            .as_ref()
            .is_some_and(|(wanted, _)| wanted.moves_like(profile))
        {
            (self.wanted, self.job, self.is_stale) = (Some((profile.clone(), clock)), None, true);
        }
        let is_due = self
            .wanted
            .as_ref()
            .is_some_and(|(_, since)| clock > since + DELAY);
        if let Some(findings) = Job::take_if_done(&mut self.job) {
            (self.latest, self.is_stale) = (Some(findings), false);
        } else if self.is_stale && is_due && self.job.is_none() {
            let (page, profile) = (Arc::clone(page), profile.clone());
            self.job = Some(Job::spawn(move |token| {
                let rules = Simulation::new(&page.level, &profile);
                let search = Search::default().for_the_goal_alone().with_difficulty();
                let start = from.map_or_else(
                    || rules.start(),
                    |index| rules.start_at_checkpoint(index, None),
                );
                search.run_watched(&rules, &start, token)
            }));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_stale
    }

    fn show(&self, ui: &mut Ui, colour: Colour, text: Option<String>) {
        let text = text
            .or(self.is_stale.then(|| "…".into()))
            .unwrap_or_default();
        ui.colored_label(
            ink(if self.is_stale {
                colour.faded(0.35)
            } else {
                colour
            }),
            text,
        );
    }

    fn tightest(&self) -> Option<String> {
        let findings = self.latest.as_ref()?;
        let [route, _, tightest, ..] = findings.in_short();
        Some(match (findings.difficulty(), findings.route()) {
            (Some(_), _) => tightest,
            (None, Some(_)) => "not rated".into(),
            (None, None) => route,
        })
    }

    fn deaths(&self) -> Option<String> {
        let [_, _, _, deaths, _] = self.latest.as_ref()?.in_short();
        Some(deaths)
    }
}

pub fn side_by_side(ui: &mut Ui, own: &Rated, pinned: &Rated) {
    let rows: [(_, fn(&Rated) -> _); 2] =
        [("tightest", Rated::tightest), ("deaths", Rated::deaths)];
    egui::Grid::new("difficulty")
        .min_col_width(48.0)
        .show(ui, |ui| {
            for (label, figure) in rows {
                ui.label(pencil(label));
                own.show(ui, INK, figure(own));
                pinned.show(ui, VIOLET, figure(pinned));
                ui.end_row();
            }
        });
    ui.label(pencil(
        "On this level, for simulated novices / regulars / experts.",
    ));
}
