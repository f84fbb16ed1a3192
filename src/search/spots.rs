//! Where the search for traps puts bodies down.

use super::budget::Budget;
use super::class::nearest;
use super::closed::riding;
use super::problem::Problem;
use crate::collision::{EdgeKind, RADII};
use crate::geometry::{Point, point, vector};
use crate::level::Level;
use crate::level::tiles::cell_at;
use crate::sim::Simulation;
use crate::sim::state::Core;

/// Bodies are put down this many tiles apart. It is less than a body's width, so no wall fits
/// between.
pub const SPACING: f64 = 0.5;

/// A place, rounded to [`SPACING`], and the jump that the body has there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot<'a> {
    x: i32,
    y: i32,
    jump: Option<&'a str>,
}

impl<'a> Spot<'a> {
    /// The spot where the body stands. `None` if it is in the air, dead, or on a platform that
    /// moves.
    pub fn standing(rules: &Simulation<'a>, core: &Core) -> Option<Self> {
        let stands =
            core.is_alive() && core.player.footing().is_some() && riding(rules, core).is_none();
        stands.then(|| Self::at(rules, core))
    }

    pub fn at(rules: &Simulation<'a>, core: &Core) -> Self {
        let feet = core.player.feet / SPACING;
        Self {
            x: nearest(feet.x),
            y: nearest(feet.y),
            jump: rules.jump_name(core.pen),
        }
    }
}

/// Every place with room for the body that is not walled off from `start`.
///
/// Those nearest to the goal come first, so that each finds free ground close by. A body on a steep
/// slope or in the air goes last, as by then the ground that it falls to is known.
pub fn places_to_try(problem: &Problem, start: Point, budget: Budget) -> Vec<Point> {
    let rules = &problem.rules;
    let is_open = problem.heuristic.open_to(start, budget);
    let mut places: Vec<_> = over_surfaces(rules.level)
        .into_iter()
        .filter(|feet| *is_open.at(*feet) && is_open.contains(cell_at(*feet)))
        .filter_map(|feet| rules.level.room_at(feet, 0))
        .collect();
    let to_goal = problem.to_goal(budget);
    places.sort_by_cached_key(|feet| {
        let stands = Spot::standing(rules, &rules.start_from(*feet).core).is_some();
        (!stands, to_goal.distance(*feet).to_bits())
    });
    places
}

/// Feet just over each surface that faces upward, and wherever a machine can hold the body.
fn over_surfaces(level: &Level) -> Vec<Point> {
    let mut surfaces = Vec::new();
    for edge in level.terrain.all_edges() {
        if edge.kind != EdgeKind::Lip && edge.normal.y > 0.0 {
            // Steep slopes count too, as two can wedge the body between them. It touches a slope
            // with its side, so its feet are offset from the edge.
            let lift = edge.normal.component_mul(&RADII) - vector(0.0, RADII.y - 0.002);
            surfaces.push([edge.from + lift, edge.to + lift]);
        }
    }
    surfaces.extend(
        level
            .pencil
            .iter()
            .map(|block| [point(block.min.x, block.max.y), block.max]),
    );
    for machine in level.machines() {
        surfaces.extend(machine.footholds().iter().map(|foothold| foothold.ends));
    }
    let along = |[from, to]: [Point; 2]| {
        let count = ((to - from).amax() / SPACING).ceil().max(1.0);
        (0..count as u32).map(move |step| from.lerp(&to, (f64::from(step) + 0.5) / count))
    };
    surfaces.into_iter().flat_map(along).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Profile;
    use crate::search::CancelToken;

    #[test]
    fn floors_are_tried_back_from_the_goal_and_then_steep_slopes() {
        let text = "map = '''\nP.......G...\n############'''
            polygon = { points = [[10, 1], [12, 1], [12, 7]] }";
        let level = Level::parse("", text).unwrap();
        let profile = Profile::default();
        let token = CancelToken::default();
        let budget = Budget::new(&token, u64::MAX);
        let problem = Problem::new(&Simulation::new(&level, &profile), budget);
        let places = places_to_try(&problem, level.start, budget);

        let on_floor = places.iter().take_while(|feet| feet.y < 1.01).count();
        assert!((places[0].x - 8.5).abs() < 0.5);
        assert!(places[on_floor - 1].x < 0.5);
        assert!(places[on_floor..].iter().any(|feet| feet.y > 3.0));
    }
}
