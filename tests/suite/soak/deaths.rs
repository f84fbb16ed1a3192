//! Guarantees 8 and 10: every hazard on the way kills, and nothing else does but a lack of room.

use jumpnote::Buttons;

use super::geometry::{Point, Polygon, RADII, centre, distance_to, lerp, minus};
use super::judge::{Fault, Verdict, require};
use super::surfaces::crosses;
use super::world::World;

/// Feet below this height have fallen out of the map.
const ABYSS: f64 = -1.0;
const PENDULUM_TIP_RADIUS: f64 = 0.35;

pub fn judge(world: &World) -> Verdict {
    let tick = world.tick;
    let nearest = nearest_hazard(world);
    if !tick.after.is_dead {
        return require(nearest > 0.99, Fault::AliveInAHazard);
    }
    let has_a_cause = nearest < 1.01
        || tick.after.feet[1] < ABYSS
        || tick.held.holds(Buttons::BACK)
        || is_crushed(world);
    require(has_a_cause, Fault::KilledByNothing)
}

/// How near any hazard came, where 1 is a touch.
fn nearest_hazard(world: &World) -> f64 {
    let tick = world.tick;
    let hurt_size = 1.0 - tick.before.hazard_margin;
    let way = [tick.before.feet, tick.after.feet].map(centre);
    let mut nearest = f64::MAX;
    for hazard in &world.scenario.hazards {
        for leg in world
            .legs()
            .map(|(leg, _)| leg.map(centre))
            .chain([[way[1]; 2]])
        {
            nearest = nearest.min(hazard.clearance_along(leg) / hurt_size);
        }
    }

    // Against what moves, the body is taken to cross the tick at an even speed.
    let block = Polygon::rectangle([-0.75, 0.0], [0.75, 1.0]);
    for eraser in &world.scenario.erasers {
        let steps = (eraser.speed / 60.0 / 0.01).ceil();
        let seen_from_it = |step: u32| {
            let share = f64::from(step) / steps;
            minus(
                lerp(way[0], way[1], share),
                eraser.top(world.start_time() + share),
            )
        };
        for step in 0..steps as u32 {
            let leg = [step, step + 1].map(seen_from_it);
            nearest = nearest.min(block.clearance_along(leg) / hurt_size);
        }
    }
    for (&from, &to) in tick
        .before
        .pendulum_tips
        .iter()
        .zip(&tick.after.pendulum_tips)
    {
        let squashed = |offset: Point| {
            [0, 1].map(|axis| {
                offset[axis] * RADII[axis] / (RADII[axis] * hurt_size + PENDULUM_TIP_RADIUS)
            })
        };
        let leg = [minus(way[0], from), minus(way[1], to)].map(squashed);
        nearest = nearest.min(distance_to(leg, [0.0; 2]));
    }
    nearest
}

/// Whether at some moment of the tick a platform was in the body, with no room close by.
fn is_crushed(world: &World) -> bool {
    let feet = world.tick.after.feet;
    let since = world
        .tick
        .path
        .last()
        .map_or(world.start_time(), |corner| corner.time);
    // The fastest platform moves 0.002 tile, or 0.006 of a radius, from one of these to the next.
    let fastest = world
        .solid_platforms()
        .map(|platform| platform.speed)
        .fold(0.0, f64::max);
    let steps = (fastest / 60.0 / 0.002).ceil();
    let mut times =
        (0..=steps as u32).map(|step| since + (world.end_time() - since) * f64::from(step) / steps);
    times.any(|time| world.clearance(feet, time) < 1.007 && !can_be_pushed_free(world, feet, time))
}

/// Whether a push could free the body. It is followed in small steps, each in the direction that
/// gains most clearance. So room that lies along a flat roof, or past a pinch, is out of reach.
fn can_be_pushed_free(world: &World, mut feet: Point, time: f64) -> bool {
    for _ in 0..100 {
        let steps = (0..32).map(|direction| {
            let (sin, cos) = (f64::from(direction) * std::f64::consts::TAU / 32.0).sin_cos();
            [feet[0] + cos * 0.002, feet[1] + sin * 0.002]
        });
        let is_through_a_floor = |next: Point| {
            world.floors.iter().any(|floor| {
                // A pad gives way until it is flat.
                let ends = floor
                    .ends_at(time)
                    .map(|[x, y]| [x, floor.pressed_flat.unwrap_or(y)]);
                // From a little higher too, so that no run of small steps can sink through it.
                let froms = [feet, [feet[0], feet[1] + 0.001]];
                froms.into_iter().any(|from| crosses(ends, [from, next]))
            })
        };
        let open = steps.filter(|&next| !is_through_a_floor(next));
        let best = open
            .map(|next| (world.clearance(next, time), next))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        match best {
            Some((clearance, _)) if clearance > 1.01 => return true,
            Some((clearance, next)) if clearance > world.clearance(feet, time) + 5e-4 => {
                feet = next
            }
            _ => return false,
        }
    }
    false
}
