//! The route search, run behind the window and cancelled by the next edit.

use std::sync::Arc;

use super::crowd::Crowd;
use super::level_page::LevelPage;
use super::paint::Painter;
use crate::host::job::Job;
use crate::profile::Profile;
use crate::search::playtest::{NoRating, Playtest, in_short};
use crate::search::{Answered, Findings, Listener, Search, Skill, Verdict};
use crate::sim::{Inputs, Simulation};
use crate::sketch::colour::{Colour, GREEN, PENCIL, RED};
use crate::sketch::markup::Markup;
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
    layers: Vec<(Layer, Markup)>,
    crowd: Option<Crowd>,
}

#[derive(Default)]
pub struct LiveSearch {
    job: Option<Job<Answer>>,
    /// For the level as it is now.
    latest: Option<(Findings, Answered)>,
    crowd: Option<Crowd>,
    /// The last route found, for this level or for an earlier state of it.
    last_route: Option<Inputs>,
    /// Each stays up until there is a new one, so that nothing flickers; and whether it is stale.
    layers: [(Markup, bool); 4],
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
            layers,
            crowd,
        }
    }
}

fn counted(count: usize, thing: &str, rest: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {thing}{}{rest}", if count == 1 { "" } else { "s" }))
}

fn rating(playtest: &Playtest) -> String {
    match &playtest.rating {
        Ok(rated) => {
            let deaths = Skill::ALL
                .map(|skill| in_short(rated.deaths(skill)))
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
    /// The level or the jump has changed.
    pub fn cancel(&mut self) {
        self.job = None;
        self.latest = None;
        self.crowd = None;
        self.layers
            .iter_mut()
            .for_each(|(_, is_stale)| *is_stale = true);
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none()
    }

    pub fn start(&mut self, level_page: Arc<LevelPage>, profile: Profile) {
        self.cancel();
        let last_route = self.last_route.clone();
        self.job = Some(Job::stream(move |token, send| {
            let rules = Simulation::new(&level_page.level, &profile);
            let tell =
                |findings: &Findings, answered| send(Answer::new(&rules, findings, answered));
            let listener = Listener {
                token,
                last_route: last_route.as_ref(),
                tell: Some(&tell),
            };
            let search = Search::default()
                .with_traps()
                .with_reach()
                .with_difficulty();
            tell(
                &search.run_for(&rules, &rules.start(), &listener),
                Answered::All,
            );
        }));
    }

    pub fn poll(&mut self) {
        while let Some(Answer {
            findings,
            answered,
            layers,
            crowd,
        }) = self.job.as_ref().and_then(Job::poll)
        {
            for (layer, markup) in layers {
                self.layers[layer as usize] = (markup, false);
            }
            self.last_route = findings.route.clone().or(self.last_route.take());
            self.latest = Some((findings, answered));
            self.crowd = crowd;
        }
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.latest.as_ref().map(|(findings, _)| findings)
    }

    pub fn crowd(&self) -> Option<&Crowd> {
        self.crowd.as_ref()
    }

    /// A line on what is known, in a colour that says whether it is good news.
    pub fn status(&self) -> (String, Colour) {
        let Some((findings, answered)) = &self.latest else {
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
            reached
                .iter()
                .filter(|reached| !**reached && answered >= Answered::Pickups)
                .count()
        };
        let report = findings.traps.as_ref().filter(|_| findings.route.is_some());
        let lost = report.map_or(0, |report| {
            let stars = findings.stars.iter().zip(&report.stars);
            stars.filter(|star| *star == (&true, &Some(false))).count()
        });
        let stars_clash = report
            .is_some_and(|it| it.all_stars == Some(false) && !it.stars.contains(&Some(false)));
        [
            counted(report.map_or(0, |report| report.traps.len()), "trap", ""),
            counted(missed(&findings.stars), "star", " not reached"),
            counted(missed(&findings.checkpoints), "checkpoint", " not reached"),
            counted(lost, "star", " with no way on"),
            counted(
                findings.difficulty().map_or(0, |it| it.blind.len()),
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
        self.layers
            .iter()
            .for_each(|(markup, is_stale)| markup.draw(painter, *is_stale));
    }
}
