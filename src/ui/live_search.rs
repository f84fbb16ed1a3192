//! The route search, run behind the window and cancelled by the next edit.

use std::sync::Arc;

use super::crowd::Crowd;
use super::level_page::LevelPage;
use super::paint::Painter;
use crate::host::latest::{Latest, Question};
use crate::markup::Markup;
use crate::profile::Profile;
use crate::search::playtest::{NoRating, Playtest, format_deaths};
use crate::search::{Answered, CancelToken, Findings, Listener, Search, Skill, Verdict};
use crate::sim::{Inputs, Simulation};
use crate::sketch::colour::{Colour, GREEN, PENCIL, RED};
use crate::tick::{milliseconds, seconds};

/// The parts of the markup, in the order in which they are drawn.
#[derive(Clone, Copy)]
enum Layer {
    Reach,
    Deaths,
    Route,
    Traps,
}

struct Answer {
    findings: Findings,
    answered: Answered,
    layers: Vec<(Layer, Arc<Markup>)>,
    crowd: Option<Crowd>,
}

#[derive(Clone)]
struct SearchQuestion {
    level_page: Arc<LevelPage>,
    profile: Profile,
    /// It is tried first, as most edits leave it whole.
    last_route: Option<Arc<Inputs>>,
}

impl PartialEq for SearchQuestion {
    fn eq(&self, other: &Self) -> bool {
        self.profile.moves_like(&other.profile) && self.level_page.plays_like(&other.level_page)
    }
}

impl Question for SearchQuestion {
    type Answer = Answer;

    fn delay(&self) -> f64 {
        self.level_page.pause_between_builds()
    }

    fn answer(self, token: &CancelToken, send: &dyn Fn(Answer)) {
        let rules = Simulation::new(&self.level_page.level, &self.profile);
        let tell = |findings: &Findings, answered| send(Answer::new(&rules, findings, answered));
        let listener = Listener {
            last_route: self.last_route.as_deref(),
            tell: Some(&tell),
            ..Listener::waiting(token)
        };
        let search = Search::default()
            .with_traps()
            .with_reach()
            .with_difficulty();
        tell(
            &search.run_for(&rules, &rules.start(), &listener),
            Answered::All,
        );
    }
}

#[derive(Default)]
pub struct LiveSearch {
    latest: Latest<SearchQuestion>,
    /// The last route found, for this level or for an earlier state of it.
    last_route: Option<Arc<Inputs>>,
    layers: [ShownLayer; 4],
}

/// A layer's latest markup. After an edit it is marked stale but still drawn until the search
/// replaces it, so that nothing flickers.
#[derive(Default)]
struct ShownLayer {
    markup: Arc<Markup>,
    is_stale: bool,
}

impl Answer {
    fn new(rules: &Simulation, findings: &Findings, answered: Answered) -> Self {
        let start = rules.start();
        let playtest = findings.playtest.as_deref();
        let mut layers = vec![(Layer::Route, Markup::route(rules, &start, findings))];
        if playtest.is_some() || answered >= Answered::Pickups {
            layers.push((
                Layer::Deaths,
                playtest.map(Markup::deaths).unwrap_or_default(),
            ));
        }
        if findings.traps.is_some() {
            layers.push((Layer::Traps, Markup::traps(rules, &start, findings)));
        }
        if answered >= Answered::Reach {
            layers.push((Layer::Reach, Markup::reach(rules, findings, true)));
        }
        let crowd = playtest.map(|playtest| Crowd::new(rules, playtest));
        Self {
            findings: findings.clone(),
            answered,
            layers: layers
                .into_iter()
                .map(|(layer, markup)| (layer, markup.into()))
                .collect(),
            crowd,
        }
    }
}

/// A phrase such as "2 stars not reached", or `None` if `count` is 0.
fn counted(count: usize, thing: &str, rest: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {thing}{}{rest}", if count == 1 { "" } else { "s" }))
}

fn rating(playtest: &Playtest) -> String {
    match &playtest.rating {
        Ok(rated) => {
            let deaths = Skill::ALL
                .map(|skill| format_deaths(rated.deaths(skill)))
                .join(" / ");
            let tightest = rated
                .tightest()
                .map(|moment| format!(" Tightest {} ms.", milliseconds(moment.window())));
            format!(
                " Deaths, novice to expert: {deaths}.{}",
                tightest.unwrap_or_default()
            )
        }
        Err(NoRating::StillLearning) => String::new(),
        Err(cause) => format!(" Not rated: {}.", cause.reason()),
    }
}

impl LiveSearch {
    /// Restarts the search, unless this level and jump play the same as those already being
    /// searched.
    pub fn follow(&mut self, level_page: &Arc<LevelPage>, profile: &Profile) {
        let is_new = self.latest.ask(SearchQuestion {
            level_page: Arc::clone(level_page),
            profile: profile.clone(),
            last_route: self.last_route.clone(),
        });
        if is_new {
            self.mark_stale();
        }
    }

    /// What has been found no longer holds.
    pub fn cancel(&mut self) {
        self.latest.withdraw();
        self.mark_stale();
    }

    fn mark_stale(&mut self) {
        for layer in &mut self.layers {
            layer.is_stale = true;
        }
    }

    pub fn update(&mut self, seconds: f64) {
        let Some(answer) = self.latest.update(seconds) else {
            return;
        };
        for (layer, markup) in &answer.layers {
            self.layers[*layer as usize] = ShownLayer {
                markup: Arc::clone(markup),
                is_stale: false,
            };
        }
        if let Some(route) = answer.findings.route() {
            self.last_route = Some(route.clone().into());
        }
    }

    pub fn findings(&self) -> Option<&Findings> {
        Some(&self.latest.current()?.findings)
    }

    /// Whether the search has got at least that far.
    pub fn has_answered(&self, wanted: Answered) -> bool {
        self.latest
            .current()
            .is_some_and(|answer| answer.answered >= wanted)
    }

    pub fn crowd(&self) -> Option<&Crowd> {
        self.latest.current()?.crowd.as_ref()
    }

    /// A line on what is known, in a colour that says whether it is good news.
    pub fn status(&self) -> (String, Colour) {
        let Some(Answer {
            findings, answered, ..
        }) = self.latest.current()
        else {
            return ("Looking for a route…".into(), PENCIL);
        };
        let blocked = findings
            .blocked
            .map(|at| format!(" Blocked at {:.1}, {:.1}.", at.x, at.y));
        let blocked = blocked.unwrap_or_default();
        let verdict = match (findings.route(), findings.verdict) {
            (Some(route), _) => {
                let rating = findings.playtest.as_deref().map(rating).unwrap_or_default();
                format!("Route found: {:.2} s.{rating}", seconds(route.ticks()))
            }
            (_, Verdict::NoGoal) => "The level has no goal.".into(),
            (_, Verdict::OutOfBudget) if *answered == Answered::Route => {
                return (
                    format!("No route so far; looking more closely…{blocked}"),
                    RED,
                );
            }
            (_, Verdict::OutOfBudget) => format!("No route found within the budget.{blocked}"),
            _ => format!("No route found.{blocked}"),
        };
        let faults = Self::faults(findings, *answered);
        let is_good = findings.route.is_some() && faults.is_empty();
        let faults: String = faults.iter().map(|fault| format!(" {fault}.")).collect();
        let traps = match &findings.traps {
            None => " Looking for traps…",
            Some(report) if !report.is_complete => " Too large to be sure of traps.",
            Some(report) if report.traps.is_empty() => " No traps.",
            Some(_) => "",
        };
        let is_playing =
            findings.playtest.is_some() && findings.traps.is_some() && *answered < Answered::All;
        let players = if is_playing {
            " The players are learning it…"
        } else {
            ""
        };
        (
            format!("{verdict}{faults}{traps}{players}"),
            if is_good { GREEN } else { RED },
        )
    }

    fn faults(findings: &Findings, answered: Answered) -> Vec<String> {
        let missed = |reached: &[bool]| {
            if answered < Answered::Pickups {
                return 0;
            }
            reached.iter().filter(|reached| !**reached).count()
        };
        let report = findings.traps.as_ref().filter(|_| findings.route.is_some());
        let lost = report.map_or(0, |report| {
            let stars = findings.stars.iter().zip(&report.stars);
            stars
                .filter(|(is_reached, has_way_on)| **is_reached && **has_way_on == Some(false))
                .count()
        });
        let stars_clash = report.is_some_and(|report| report.stars_exclude_each_other());
        [
            counted(report.map_or(0, |report| report.traps.len()), "trap", ""),
            counted(missed(&findings.stars), "star", " not reached"),
            counted(missed(&findings.checkpoints), "checkpoint", " not reached"),
            counted(lost, "star", " with no way on"),
            counted(
                findings
                    .difficulty()
                    .map_or(0, |difficulty| difficulty.blind.len()),
                "blind moment",
                "",
            ),
            stars_clash.then(|| "No run takes every star".into()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn draw(&self, painter: &mut Painter) {
        for layer in &self.layers {
            layer.markup.draw(painter, layer.is_stale);
        }
    }
}
