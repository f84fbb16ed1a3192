//! Guarantees 2, 3, 5 and 6, and a platform's part of 8: standing, walking and being carried.

use jumpnote::{Buttons, Event};

use super::geometry::{GROUND_NORMAL, NORMAL_ERROR, Point, RADII, centre, length, minus};
use super::judge::{Fault, Verdict, require};
use super::world::{FloorKind, LEDGE_GRIP, World, is_standing_on};

pub fn judge(world: &World) -> Verdict {
    let tick = world.tick;
    if tick.after.is_grounded {
        require(
            support(world, tick.after.feet, world.end_time()) != Support::None,
            Fault::StandingOnNothing,
        )?;
    }
    if tick.before.is_grounded && tick.after.is_grounded {
        judge_stop(world)?;
    }
    if tick.before.is_grounded
        && !tick.events.contains(Event::Jump)
        && !tick.held.holds(Buttons::DOWN)
        && !is_blown(world)
    {
        judge_standing(world)?;
        judge_ledge(world)?;
    }
    Ok(())
}

fn steering(buttons: Buttons) -> f64 {
    f64::from(i8::from(buttons.holds(Buttons::RIGHT)) - i8::from(buttons.holds(Buttons::LEFT)))
}

fn is_blown(world: &World) -> bool {
    let path = &world.tick.path;
    let mut fields = world.scenario.fields.iter();
    fields.any(|field| {
        path.iter()
            .any(|corner| field.clearance(centre(corner.feet)) < 0.01)
    })
}

#[derive(PartialEq)]
enum Support {
    None,
    /// Past a ledge's grip. The body is held there only while there is a step to let it down on.
    TipOfALedge,
    /// Ground, two walls, a one-way floor or a ledge's grip.
    Firm,
}

fn support(world: &World, feet: Point, time: f64) -> Support {
    let normals = world.contact_normals(feet, time);
    let is_on_ground = normals
        .iter()
        .any(|normal| normal[1] > GROUND_NORMAL - NORMAL_ERROR);
    let is_wedged = normals.iter().any(|normal| normal[0] < 0.0)
        && normals.iter().any(|normal| normal[0] > 0.0);
    let is_on_a_floor = world.floors.iter().any(|floor| {
        let ends = if time == world.start_time() {
            floor.at_start
        } else {
            floor.at_end
        };
        is_standing_on(ends, feet)
    });
    let slabs: Vec<_> = world
        .solid_platforms()
        .map(|platform| platform.slab(time))
        .collect();
    let corners = world
        .fixed
        .iter()
        .copied()
        .chain(&slabs)
        .flat_map(|solid| &solid.corners);
    let level_corners = corners.filter(|corner| (corner[1] - feet[1]).abs() < 1e-4);
    let past_a_ledge = level_corners
        .map(|corner| (corner[0] - feet[0]).abs())
        .fold(f64::MAX, f64::min);
    if is_on_ground || is_wedged || is_on_a_floor || past_a_ledge <= LEDGE_GRIP {
        Support::Firm
    } else if past_a_ledge < RADII[0] + 0.002 {
        Support::TipOfALedge
    } else {
        Support::None
    }
}

/// A run on the ground is stopped only by a wall or a ceiling: never by a joint or by a slope.
fn judge_stop(world: &World) -> Verdict {
    let tick = world.tick;
    let side = steering(tick.held);
    if side == 0.0
        || tick.before.run * side < 0.0
        || tick.before.drift != 0.0
        || tick.after.run != 0.0
    {
        return Ok(());
    }
    let slabs: Vec<_> = world
        .solid_platforms()
        .map(|platform| platform.slab(world.end_time()))
        .collect();
    let solids = || world.fixed.iter().copied().chain(&slabs);
    let has_met_a_wall = tick.path.iter().any(|corner| {
        let mut walls = solids().flat_map(|solid| solid.steep_sides_touched(centre(corner.feet)));
        // A side that lies against other ground is a joint.
        walls.any(|outside| !solids().any(|solid| solid.encloses(outside)))
    });
    require(has_met_a_wall, Fault::StoppedByNothing)
}

/// A body at rest that nothing else touches moves exactly as what it stands on does.
fn judge_standing(world: &World) -> Verdict {
    let tick = world.tick;
    let is_at_rest =
        tick.before.run == 0.0 && tick.before.drift == 0.0 && steering(tick.held) == 0.0;
    if !is_at_rest || world.began_on(FloorKind::Pad) || world.ended_on_a_pad() {
        return Ok(());
    }
    let moved = minus(tick.after.feet, tick.before.feet);
    let platforms = world.scenario.platforms.iter();
    let near: Vec<_> = platforms
        .filter(|platform| world.is_near(platform))
        .collect();
    match near[..] {
        _ if tick.events.contains(Event::RubOut) => Ok(()),
        [] if support(world, tick.before.feet, world.start_time()) == Support::TipOfALedge => {
            Ok(())
        }
        [] => require(length(moved) < 1e-5, Fault::Creeping),
        [platform] if is_standing_on(platform.deck(world.start_time()), tick.before.feet) => {
            let carried = minus(
                platform.top(world.end_time()),
                platform.top(world.start_time()),
            );
            require(
                length(minus(moved, carried)) < 1e-5 || meets_anything_fixed(world),
                Fault::NotCarried,
            )
        }
        _ => Ok(()),
    }
}

fn meets_anything_fixed(world: &World) -> bool {
    world.tick.path.iter().any(|corner| {
        let mut fixed_floors = world.floors.iter().filter(|floor| floor.platform.is_none());
        world
            .fixed
            .iter()
            .any(|solid| solid.clearance(centre(corner.feet)) < 1.5)
            || fixed_floors.any(|floor| is_standing_on(floor.at_end, corner.feet))
    })
}

/// A body on a level ledge stays at its height while its centre is within the ledge's grip.
fn judge_ledge(world: &World) -> Verdict {
    let tick = world.tick;
    let [from, to] = [tick.before.feet, tick.after.feet];
    let is_pushed = world
        .solid_platforms()
        .any(|platform| world.is_near(platform));
    if to[1] > from[1] - 1e-4 || is_pushed || world.began_on(FloorKind::Pad) {
        return Ok(());
    }
    for solid in &world.fixed {
        let [_, _, right, left] = solid.corners[..] else {
            continue;
        };
        let is_level_top =
            left[1] == right[1] && left[0] < right[0] && (from[1] - left[1]).abs() < 1e-6;
        let grip = left[0] - LEDGE_GRIP + 1e-4..right[0] + LEDGE_GRIP - 1e-4;
        if is_level_top
            && tick
                .path
                .iter()
                .all(|corner| grip.contains(&corner.feet[0]))
        {
            // Where other ground joins on, as a slope may, the corner is no ledge.
            let corner = if to[0] < left[0] { left } else { right };
            let joins = world
                .fixed
                .iter()
                .filter(|other| other.clearance(corner) < 0.01)
                .count()
                > 1;
            require(joins, Fault::LedgeLetGo)?;
        }
    }
    Ok(())
}

/// A body that is held still has landed, unless a rope or a field holds it.
#[derive(Clone, Default)]
pub struct HangingJudge {
    ticks: u32,
}

impl HangingJudge {
    pub fn judge(&mut self, world: &World) -> Verdict {
        let (before, after) = (&world.tick.before, &world.tick.after);
        let is_still = length(minus(after.feet, before.feet)) < 1e-8;
        let is_hanging = is_still && !after.is_grounded && !after.is_on_rope && !is_blown(world);
        self.ticks = if is_hanging { self.ticks + 1 } else { 0 };
        require(self.ticks <= 20, Fault::HangingInTheAir)
    }
}
