//! Help for a player who is stuck: the level's own demos, and a simulated player's way past a place
//! where they keep dying.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::analysis::trace::replay;
use crate::geometry::Point;
use crate::host::job::Job;
use crate::search::{Findings, Listener, Search};
use crate::sim::{Inputs, Simulation, State};
use crate::ui::demo::Demo;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::Context;

/// Help is offered after this many deaths within `SAME_PLACE_TILES` of the latest.
const DEATHS_TO_OFFER: usize = 3;
const SAME_PLACE_TILES: f64 = 4.0;
/// A run is only shown if it passes this near to where the player last stood.
const NEAR_ENOUGH_TILES: f64 = 6.0;
/// The clip that is shown starts at least this long before the player's take-off point.
const RUN_UP_TICKS: usize = 35;
/// Its landing is the first grounded tick that comes at least this long after the deadly place.
const CLEAR_OF_DEATH_TICKS: usize = 12;
const AFTER_LANDING_TICKS: usize = 10;
const LONGEST_TICKS: usize = 600;
/// One of the level's demos is removed once the hero stands this near to where it ends.
const LEARNED_WITHIN_TILES: f64 = 2.0;
/// Demos further than this from the hero are paused.
const DEMO_RANGE_TILES: f64 = 18.0;

/// A place where the player keeps dying.
#[derive(Clone, Copy)]
struct Trouble {
    /// Where they last stood before the death.
    footing: Point,
    death: Point,
}

#[derive(Default)]
pub struct Help {
    /// The level's own demos that the player has yet to copy.
    lessons: Vec<Demo>,
    /// Where the hero last had a footing.
    footing: Point,
    trouble: Option<Trouble>,
    /// A simulated player's run of the whole level.
    run: Option<Inputs>,
    finding_run: Option<Job<Inputs>>,
    /// The part of `run` that gets past the `trouble`.
    offer: Option<Demo>,
    is_showing: bool,
}

impl Help {
    /// `run` is a run of the whole level, if one is known. Otherwise one is searched for when
    /// needed.
    pub fn new(lessons: Vec<Demo>, run: Option<Inputs>) -> Self {
        Self {
            lessons,
            run,
            ..Self::default()
        }
    }

    /// Whether there is a stretch that it could show.
    pub fn has_offer(&self) -> bool {
        self.offer.is_some()
    }

    pub fn is_showing(&self) -> bool {
        self.is_showing
    }

    pub fn toggle(&mut self) {
        self.is_showing = !self.is_showing && self.has_offer();
    }

    /// The player has got past whatever the trouble was.
    pub fn note_progress(&mut self) {
        self.trouble = None;
        self.offer = None;
        self.is_showing = false;
    }

    /// `deaths` ends with the one that has just happened. Runs set out from `start`.
    pub fn note_death(&mut self, deaths: &VecDeque<Point>, field: &Playfield, start: State) {
        let death = field.state().feet();
        let is_here = |other: &Point| (other - death).norm() < SAME_PLACE_TILES;
        let is_known = self.trouble.is_some_and(|trouble| is_here(&trouble.death));
        if is_known || deaths.iter().filter(|other| is_here(other)).count() < DEATHS_TO_OFFER {
            return;
        }
        self.trouble = Some(Trouble {
            footing: self.footing,
            death,
        });
        if self.run.is_none() && self.finding_run.is_none() {
            self.finding_run = Some(find_a_run(field, start.clone()));
        }
        self.make_offer(field, start);
    }

    /// Returns whether a run has just been found.
    pub fn poll(&mut self) -> bool {
        let Some(run) = Job::take_if_done(&mut self.finding_run) else {
            return false;
        };
        self.run = Some(run);
        true
    }

    pub fn make_offer(&mut self, field: &Playfield, start: State) {
        let known = self.run.as_ref().zip(self.trouble);
        self.offer = known
            .and_then(|(run, trouble)| demo_past(&unassisted_rules(field), start, run, trouble));
        self.is_showing &= self.has_offer();
    }

    pub fn tick(&mut self, field: &Playfield) {
        let player = &field.state().core.player;
        if player.is_supported() && field.state().core.is_alive() {
            self.footing = player.feet;
            self.lessons
                .retain(|demo| (demo.end - player.feet).norm() > LEARNED_WITHIN_TILES);
        }
        let offer = self.offer.as_mut().filter(|_| self.is_showing);
        for demo in self.lessons.iter_mut().chain(offer) {
            if demo.area.padded(DEMO_RANGE_TILES).contains(player.feet) {
                demo.tick(&unassisted_rules(field));
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter, field: &Playfield, blend: f64, cx: &Context) {
        let shown = if self.is_showing {
            self.offer.as_slice()
        } else {
            &self.lessons
        };
        for demo in shown {
            demo.draw(painter, &unassisted_rules(field), blend, cx);
        }
    }
}

fn unassisted_rules(field: &Playfield) -> Simulation<'_> {
    Simulation::new(field.level(), &field.profile)
}

/// Gives the first run with no death that a simulated player makes, or else the search's own route.
fn find_a_run(field: &Playfield, start: State) -> Job<Inputs> {
    let level_page = Arc::clone(&field.level_page);
    let profile = field.profile.clone();
    Job::stream(move |token, send| {
        let tell = |findings: &Findings, _| {
            let mut attempts = findings
                .playtest
                .iter()
                .flat_map(|playtest| playtest.attempts.iter().flatten());
            if let Some(clean) = attempts.find(|attempt| attempt.is_clean()) {
                send(clean.inputs.clone());
            }
        };
        let listener = Listener {
            tell: Some(&tell),
            ..Listener::waiting(token)
        };
        let search = Search::default().for_the_goal_alone().with_difficulty();
        let findings = search.run_for(
            &Simulation::new(&level_page.level, &profile),
            &start,
            &listener,
        );
        if let Some(route) = findings.route {
            send(route);
        }
    })
}

/// The part of `run` from a little before the `footing` that the player keeps leaving, to safe
/// ground past their `death`.
fn demo_past(
    rules: &Simulation,
    start: State,
    run: &Inputs,
    Trouble { footing, death }: Trouble,
) -> Option<Demo> {
    // Both are indexed by tick.
    let mut feet = vec![start.feet()];
    let mut grounded = vec![true];
    replay(rules, start.clone(), run, |state, _| {
        feet.push(state.feet());
        grounded.push(state.is_grounded());
    });
    let distance = |tick: usize, to: Point| (feet[tick] - to).norm();
    let nearest = |ticks: std::ops::Range<usize>, to: Point| {
        ticks.min_by(|a, b| distance(*a, to).total_cmp(&distance(*b, to)))
    };
    let leaves = nearest(0..feet.len(), footing)
        .filter(|tick| distance(*tick, footing) < NEAR_ENOUGH_TILES)?;
    let passes = nearest(leaves..feet.len().min(leaves + LONGEST_TICKS / 2), death)?;

    let is_grounded = |tick: &usize| grounded[*tick];
    let earliest = leaves.saturating_sub(LONGEST_TICKS / 3);
    let first = (earliest..=leaves.saturating_sub(RUN_UP_TICKS))
        .rfind(is_grounded)
        .unwrap_or(earliest);
    let lands = (passes + CLEAR_OF_DEATH_TICKS..feet.len())
        .find(is_grounded)
        .unwrap_or(feet.len());
    let ticks = (lands + AFTER_LANDING_TICKS - first).min(LONGEST_TICKS);

    let from = replay(rules, start, &run.iter().take(first).collect(), |_, _| {});
    Some(Demo::new(
        rules,
        from,
        run.iter().skip(first).take(ticks).collect(),
    ))
}
