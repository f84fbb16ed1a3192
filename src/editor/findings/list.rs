//! Puts the reader's diagnostics, the search's results and the author's deaths into words.

use super::Evidence;
use crate::analysis::death::Cause;
use crate::editor::preview::Preview;
use crate::geometry::Point;
use crate::search::playtest::{NoRating, format_deaths};
use crate::search::{Answered, Findings, Verdict};

const MOST_DEADLY_PLACES: usize = 5;
/// The author's deaths within so many tiles of one another are at one place.
const PLACE_RADIUS: f64 = 3.0;

/// The worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    NoRoute,
    Trap,
    /// A star or a checkpoint that cannot be reached, or from which the goal cannot.
    Pickup,
    Blind,
    Deadly,
    OwnDeaths,
    Warning,
}

#[derive(Clone)]
pub struct Finding {
    pub severity: Severity,
    pub text: String,
    pub advice: String,
    pub at: Option<Point>,
    pub evidence: Option<Evidence>,
}

impl Finding {
    fn new(severity: Severity, text: impl Into<String>, advice: &str) -> Self {
        Self {
            severity,
            text: text.into(),
            advice: advice.into(),
            at: None,
            evidence: None,
        }
    }

    fn at(self, at: Option<Point>, evidence: fn(Point) -> Evidence) -> Self {
        Self {
            at,
            evidence: at.map(evidence),
            ..self
        }
    }
}

pub fn of(preview: &Preview, own_deaths: &[Point]) -> Vec<Finding> {
    let mut list = Vec::new();
    for (diagnostic, at) in &preview.built.diagnostics {
        let severity = if diagnostic.is_error() {
            Severity::Error
        } else {
            Severity::Warning
        };
        let finding = Finding::new(severity, diagnostic.message(), diagnostic.help());
        list.push(finding.at(*at, Evidence::TryFrom));
    }
    if let Some(findings) = preview.search.findings() {
        list.extend(no_route(findings));
        if preview.search.has_answered(Answered::Pickups) && findings.route.is_some() {
            list.extend(traps_and_pickups(findings, preview));
        }
        list.extend(from_playtest(findings));
    }
    list.extend(own_deadly_places(own_deaths));
    list.sort_by_key(|finding| finding.severity);
    list
}

fn no_route(findings: &Findings) -> Option<Finding> {
    let (text, advice) = match findings.verdict {
        Verdict::Found => return None,
        Verdict::NoGoal => ("There is no goal", "Put down the chequered flag."),
        Verdict::OutOfBudget => (
            "No way to the goal so far",
            "This is as far as the search has got.",
        ),
        Verdict::OutOfStates => ("No way to the goal", "This is where the way stops."),
    };
    Some(Finding::new(Severity::NoRoute, text, advice).at(findings.blocked, Evidence::TryFrom))
}

fn traps_and_pickups(findings: &Findings, preview: &Preview) -> Vec<Finding> {
    let mut list = Vec::new();
    let report = findings.trap_report();
    for trap in report.iter().flat_map(|report| report.traps()) {
        let advice = "From here a player can neither finish nor die. Add a way out, or spikes.";
        let finding = Finding::new(Severity::Trap, "A player can be trapped", advice);
        list.push(finding.at(Some(trap.at), Evidence::WayIn));
    }
    for (kind, at) in findings.dead_ends(preview.level()) {
        let advice = "It can be reached, but then the goal cannot.";
        let finding = Finding::new(Severity::Pickup, format!("A {kind} has no way on"), advice);
        list.push(finding.at(Some(at), Evidence::TryFrom));
    }
    for (kind, at) in findings.missed(preview.level()) {
        let advice = "The search found no way to it.";
        let finding = Finding::new(
            Severity::Pickup,
            format!("A {kind} is out of reach"),
            advice,
        );
        list.push(finding.at(Some(at), Evidence::RunPast));
    }
    if report.is_some_and(|report| report.stars_exclude_each_other()) {
        let advice = "Each star can be had, but taking one rules out another.";
        list.push(Finding::new(
            Severity::Pickup,
            "No run takes every star",
            advice,
        ));
    }
    list
}

/// Deaths are not quoted until the level has a rating, as the simulated players die far more while
/// they are still learning the level.
fn from_playtest(findings: &Findings) -> Vec<Finding> {
    let Some(playtest) = &findings.playtest else {
        return Vec::new();
    };
    let mut list = Vec::new();
    if let Some(difficulty) = findings.difficulty() {
        for at in &difficulty.blind {
            let advice = "The player is committed before the camera shows the landing.";
            let finding = Finding::new(Severity::Blind, "A blind drop", advice);
            list.push(finding.at(Some(*at), Evidence::RunPast));
        }
    }
    for place in playtest.worst_places().take(MOST_DEADLY_PLACES) {
        let cause = match place.cause {
            Cause::Fall => "A fall",
            Cause::Spikes => "Spikes",
            Cause::Pendulum => "A pendulum",
            Cause::Eraser => "An eraser",
            Cause::Crushed => "A squeeze",
        };
        let count = match playtest.rating {
            Ok(_) => format!("{} deaths for each novice", format_deaths(place.deaths)),
            Err(NoRating::StillLearning) => "still counting".into(),
            Err(_) => "no figure".into(),
        };
        let text = format!("{cause} at {}: {count}", place_text(place.at));
        let advice = "Simulated novices die here. A checkpoint just before it makes a miss cheap.";
        list.push(Finding::new(Severity::Deadly, text, advice).at(Some(place.at), Evidence::Death));
    }
    list
}

/// A fall ends below the map, and is reported at height 0.
fn place_text(at: Point) -> String {
    format!("{:.0}, {:.0}", at.x, at.y.max(0.0))
}

fn own_deadly_places(deaths: &[Point]) -> Vec<Finding> {
    let mut places = Vec::<(Point, usize)>::new();
    for death in deaths {
        let place = places
            .iter_mut()
            .find(|(at, _)| (at - death).norm() <= PLACE_RADIUS);
        match place {
            Some((_, count)) => *count += 1,
            None => places.push((*death, 1)),
        }
    }
    places.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    places.truncate(MOST_DEADLY_PLACES);
    let mut list = Vec::new();
    for (at, count) in places {
        let times = match count {
            1 => "once".into(),
            _ => format!("{count} times"),
        };
        let text = format!("You died {times} at {}", place_text(at));
        let advice = "Your trails are orange, with a mark at each press of jump.";
        list.push(Finding::new(Severity::OwnDeaths, text, advice).at(Some(at), Evidence::RunPast));
    }
    list
}
