//! Writing a pack's zip, once its levels have been searched.

use std::path::PathBuf;

use egui::RichText;

use crate::editor::widgets::button_row;
use crate::file::Error;
use crate::host::job::Job;
use crate::pack::Pack;
use crate::search::{CancelToken, Search};
use crate::sim::Simulation;
use crate::sketch::colour::RED;
use crate::ui::panels::{Answer, ink, modal, title};
use crate::ui::screen::Context;

pub struct Export {
    pub pack: Pack,
    pub to: PathBuf,
    /// What is wrong with each level that has been searched so far.
    warnings: Vec<Option<String>>,
    search: Job<Option<String>>,
}

fn fault_in(pack: &Pack, name: &str, token: &CancelToken) -> Result<Option<String>, Error> {
    let level = pack.level(name)?;
    let profile = level.profile()?;
    let rules = Simulation::new(&level, &profile);
    let findings =
        Search::default()
            .with_traps_but_no_star_runs()
            .run_watched(&rules, &rules.start(), token);
    let report = findings.trap_report();
    Ok(if findings.route().is_none() {
        Some("no route was found".into())
    } else if let Some(trap) = report.and_then(|report| report.traps().first()) {
        Some(format!(
            "a player can be trapped at {:.1}, {:.1}",
            trap.at.x, trap.at.y
        ))
    } else if report.is_some_and(|report| !report.is_complete()) {
        Some("it is too large to be searched for traps".into())
    } else {
        None
    })
}

impl Export {
    pub fn start(pack: Pack, to: PathBuf) -> Self {
        let searched = pack.clone();
        let search = Job::stream(move |token, send| {
            for name in searched.levels.iter().take_while(|_| !token.is_cancelled()) {
                let fault = fault_in(&searched, name, token)
                    .unwrap_or_else(|error| Some(error.first_fault()));
                send(fault.map(|fault| format!("{name}: {fault}")));
            }
        });
        Self {
            pack,
            to,
            warnings: Vec::new(),
            search,
        }
    }

    /// Returns whether to write the zip, once that is decided. With no warnings, it does not ask.
    pub fn show(&mut self, egui: &egui::Context, cx: &mut Context) -> Option<Answer> {
        self.warnings.extend(self.search.poll());
        let done = self.warnings.len();
        let all = self.pack.levels.len();
        let mut warnings: Vec<_> = self.warnings.iter().flatten().cloned().collect();
        if self.to.exists() {
            warnings.push(format!(
                "{} exists, and will be replaced",
                self.to.display()
            ));
        }
        let mut clicked = None;
        let keys = modal(egui, cx, |ui| {
            ui.label(title("Export"));
            ui.label(format!(
                "{done} of {all} levels searched for a route and for traps"
            ));
            egui::ScrollArea::vertical()
                .max_height(300.0)
                .show(ui, |ui| {
                    for warning in &warnings {
                        ui.label(RichText::new(warning).color(ink(RED)));
                    }
                });
            clicked = button_row(
                ui,
                [("Export anyway", Answer::Yes), ("Cancel", Answer::Cancel)],
            );
        });
        match clicked {
            None if done == all && warnings.is_empty() => Some(Answer::Yes),
            None if keys.escape => Some(Answer::Cancel),
            _ => clicked,
        }
    }
}
