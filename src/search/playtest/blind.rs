//! Leaps of faith: where the body is committed before the camera shows where it will land.

use super::floor::can_walk;
use super::recording::Recording;
use crate::analysis::camera::{Camera, WIDE_VIEW};
use crate::geometry::{Bounds, Point, vector};
use crate::search::budget::{Budget, step};
use crate::sim::{Buttons, Simulation, State};

/// What was on screen this many ticks before a take-off is remembered.
const MEMORY: usize = 300;
/// A hazard within this many tiles of a landing has to be seen as well.
const BESIDE: f64 = 2.0;
/// Until the landing shows, it is checked every so many ticks that the player could still retreat:
/// come down somewhere else that they have seen.
const LOOK_EVERY: usize = 15;
/// A retreat takes at most this many ticks.
const LONGEST_RETREAT: u32 = 600;
/// A retreat steers for one of these counts of ticks, and then lets the body drop.
const STEERED_TICKS: [u32; 4] = [LONGEST_RETREAT, 15, 30, 60];

/// Where the feet leave the ground, for each leap of faith in `run`.
pub fn blind_take_offs(rules: &Simulation, run: &Recording, budget: Budget) -> Vec<Point> {
    let mut work = 0;
    let mut camera = Camera::default();
    let mut views = Vec::new();
    for state in &run.states {
        camera.follow(&state.unpacked(), WIDE_VIEW, &rules.level.bounds());
        views.push(Bounds::around(camera.centre(1.0), WIDE_VIEW / 2.0));
    }
    let is_held = |tick: &usize| {
        let core = &run.states[*tick].core;
        core.player.is_supported() || core.player.wall.is_some() || core.is_finished()
    };
    let held: Vec<_> = (0..run.states.len()).filter(is_held).collect();

    let mut take_offs = Vec::new();
    for flight in held.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
        let (take_off, landing) = (flight[0], flight[1]);
        let remembered = take_off.saturating_sub(MEMORY);
        let first_shown = |at: Point| {
            (remembered..landing)
                .find(|tick| views[*tick].contains(at))
                .unwrap_or(landing - 1)
        };
        let sights = must_be_seen(rules, run.states[landing].feet());
        let all_shown = sights.into_iter().map(first_shown).max().unwrap_or(0);
        let is_committed = |tick: usize| {
            let seen = &views[remembered..=tick];
            !can_come_down(rules, &run.states[tick].unpacked(), seen, &mut work)
        };
        let mut looks = (take_off + 1..=all_shown).rev().step_by(LOOK_EVERY);
        let from = rules.start_from(run.states[take_off].feet());
        let to = run.states[landing].unpacked();
        // A hop down a hill is no leap of faith, as one could have stayed on the hill.
        if looks.any(is_committed) && !can_walk(rules, from, &to, &mut work) {
            take_offs.push(run.states[take_off].feet());
        }
    }
    budget.charge(work);
    take_offs
}

/// A landing, and the hazards beside it.
fn must_be_seen(rules: &Simulation, feet: Point) -> Vec<Point> {
    let mut sights = vec![feet + vector(0.0, 0.1)];
    let beside = Bounds::around(feet, vector(BESIDE, 0.5));
    rules.level.each_hazard(&beside, |hazard| {
        let middle = hazard.bounds.centre();
        // A polygon may be far larger than the view.
        let nearest = middle.sup(&beside.min).inf(&beside.max);
        sights.push(if hazard.triangle.is_some() {
            nearest
        } else {
            middle
        });
    });
    sights
}

/// Whether some way of steering brings the body down alive, within one of the views `seen`.
fn can_come_down(rules: &Simulation, from: &State, seen: &[Bounds], work: &mut u64) -> bool {
    let comes_down = |(steering, steered_ticks): (Buttons, u32)| {
        let mut state = from.clone();
        for tick in 0..LONGEST_RETREAT {
            let buttons = if tick < steered_ticks {
                steering
            } else {
                Buttons::DOWN
            };
            step(rules, &mut state, buttons, work);
            if state.core.player.is_supported() || !state.core.is_alive() {
                let feet = state.feet() + vector(0.0, 0.1);
                return !state.is_dead() && seen.iter().any(|view| view.contains(feet));
            }
        }
        false
    };
    let steerings = [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE];
    steerings
        .into_iter()
        .flat_map(|steering| [steering, steering | Buttons::DOWN])
        .flat_map(|steering| STEERED_TICKS.map(|ticks| (steering, ticks)))
        .any(comes_down)
}
