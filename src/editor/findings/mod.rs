//! The list of what is wrong with the level, worst first. A click on a finding moves the view to
//! it, and a second click replays it.

mod evidence;
mod list;

use egui::{Button, RichText, Ui};
pub use evidence::Evidence;
use list::{Finding, Severity};

use super::command::Command;
use super::preview::Preview;
use crate::geometry::{Point, Vector};
use crate::search::Answered;
use crate::sketch::colour::{GREEN, INK, RED, VIOLET, YELLOW};
use crate::sketch::{Canvas, ellipse};
use crate::ui::paint::Painter;
use crate::ui::panels::{ink, pencil, title};

const MOST_SHOWN: usize = 30;
/// A deadly place drifts as the players learn. Within so many tiles, it is still the same finding.
const SAME_PLACE: f64 = 1.5;

#[derive(Default)]
pub struct FindingList {
    chosen: Option<Finding>,
}

fn is_same(a: &Finding, b: &Finding) -> bool {
    match a.at.zip(b.at) {
        Some((a_at, b_at)) => a.severity == b.severity && (a_at - b_at).norm() < SAME_PLACE,
        None => a.text == b.text,
    }
}

impl FindingList {
    /// `own_deaths` are where the author has died.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        preview: &Preview,
        own_deaths: &[Point],
    ) -> Option<Command> {
        let findings = list::of(preview, own_deaths);
        // The list is made anew on every frame, so the chosen finding has to be found in it again.
        let chosen = self
            .chosen
            .as_ref()
            .and_then(|chosen| findings.iter().position(|finding| is_same(finding, chosen)));
        self.chosen = chosen.map(|index| findings[index].clone());

        ui.label(title("Findings"));
        let mut command = None;
        for (index, finding) in findings.iter().enumerate().take(MOST_SHOWN) {
            let is_chosen = chosen == Some(index);
            if row(ui, finding, is_chosen) {
                command = match is_chosen {
                    true => finding.evidence.map(Command::Watch),
                    false => finding.at.map(Command::GoTo),
                };
                self.chosen = Some(finding.clone());
            }
        }
        if findings.len() > MOST_SHOWN {
            ui.label(pencil(format!("and {} more", findings.len() - MOST_SHOWN)));
        }
        if preview.has_errors() {
            ui.label(pencil("It is searched once its errors are mended."));
        } else if !preview.search.has_answered(Answered::All) {
            ui.label(pencil("Still looking…"));
        } else if findings.is_empty() {
            ui.colored_label(ink(GREEN), "Nothing is wrong, and hardly anyone dies.");
        }
        command
    }

    /// Rings the chosen one on the page.
    pub fn draw(&self, painter: &mut Painter) {
        if let Some(at) = self.chosen.as_ref().and_then(|finding| finding.at) {
            let ring = ellipse(at, Vector::repeat(2.2), painter.scale());
            painter.outline(&ring, YELLOW.faded(0.8).pen(0.3));
        }
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, finding: &Finding, is_chosen: bool) -> bool {
    let colour = match finding.severity {
        Severity::Error | Severity::NoRoute | Severity::Trap | Severity::Pickup => RED,
        Severity::Blind | Severity::Deadly | Severity::OwnDeaths => VIOLET,
        Severity::Warning => INK,
    };
    let text = RichText::new(&finding.text).size(12.5).color(ink(colour));
    let width = egui::vec2(ui.available_width(), 0.0);
    let button = Button::selectable(is_chosen, text)
        .right_text("")
        .wrap()
        .min_size(width);
    let mut is_clicked = ui.add(button).clicked();
    if is_chosen {
        ui.label(pencil(&finding.advice));
        if let Some(evidence) = finding.evidence {
            is_clicked |= ui.button(evidence.label()).clicked();
        }
    }
    is_clicked
}
