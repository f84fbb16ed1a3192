//! Guarantees 1 and 7, and pencil ground's part of 10: each leg of the path against each surface.

use jumpnote::Event;

use super::geometry::{Point, Polygon, centre, lerp};
use super::judge::{Fault, Verdict, require};
use super::world::{Floor, FloorKind, World, height_at, is_standing_on, spans};

/// The least clearance that is no overlap, in radii. The body rests at 1.001.
const CLEAR: f64 = 1.0;
/// A platform moves up to 0.1 tile into the body before it pushes it. That leaves this clearance.
const CLEAR_OF_A_PUSH: f64 = 0.7;
/// Feet no further under a floor's line than this are over it, in tiles.
const OVER: f64 = 1.5e-6;
/// A drop through a floor starts with a step down of this many tiles.
const FIRST_DROP: f64 = 0.0201;
/// Feet this far under a floor's line are under it, in tiles.
const UNDER: f64 = 1e-4;

pub fn judge_solids(world: &World) -> Verdict {
    let tick = world.tick;
    let ends = [tick.path.first(), tick.path.last()].map(|corner| corner.map(|corner| corner.feet));
    require(
        ends == [Some(tick.before.feet), Some(tick.after.feet)],
        Fault::Teleported,
    )?;

    for solid in &world.fixed {
        require(
            solid.clearance(centre(tick.after.feet)) >= CLEAR,
            Fault::InsideASolid,
        )?;
        for (leg, _) in world.legs() {
            require(
                solid.clearance_along(leg.map(centre)) >= CLEAR,
                Fault::ThroughASolid,
            )?;
        }
    }
    judge_platforms(world)
}

/// Platforms and the body take turns to move. Neither may get through the other.
fn judge_platforms(world: &World) -> Verdict {
    let after = &world.tick.after;
    for platform in world.solid_platforms() {
        let judge_its_move = |feet: Point, from: f64, to: f64| {
            let samples = ((to - from) * platform.speed / 60.0 / 0.05).ceil();
            (1..=samples as u32).try_for_each(|sample| {
                let slab = platform.slab(from + (to - from) * f64::from(sample) / samples);
                require(
                    slab.clearance(centre(feet)) >= CLEAR_OF_A_PUSH,
                    Fault::ThroughASolid,
                )
            })
        };
        let mut moved_until = world.start_time();
        for (leg, time) in world.legs() {
            judge_its_move(leg[0], moved_until, time)?;
            moved_until = time;
            // A leg may start in a platform that has just moved, but may go no deeper.
            let slab = platform.slab(time);
            let least = CLEAR.min(slab.clearance(centre(leg[0])) - 1e-4);
            require(
                slab.clearance_along(leg.map(centre)) >= least,
                Fault::ThroughASolid,
            )?;
        }
        // A crushed body stays in the platform that killed it.
        if !after.is_dead {
            judge_its_move(after.feet, moved_until, world.end_time())?;
            let clearance = platform
                .slab(world.end_time())
                .clearance(centre(after.feet));
            require(clearance >= CLEAR, Fault::InsideASolid)?;
        }
    }
    Ok(())
}

/// With `may_drop`, the player has asked to drop through the thin floor underfoot.
pub fn judge_floors(world: &World, may_drop: bool) -> Verdict {
    let tick = world.tick;
    for floor in &world.floors {
        match floor.kind {
            FloorKind::Thin => judge_floor(floor, world, may_drop)?,
            // Pads act as one: while the body bounces on one, it sinks past the others.
            FloorKind::Pad if is_on_another_pad(floor, world) => {}
            FloorKind::Pad => judge_floor(floor, world, false)?,
        }
    }
    if tick.events.contains(Event::Bump) {
        let is_overhead = |normal: &Point| normal[1] < 0.0;
        require(
            world.normals_on_the_way().iter().any(is_overhead),
            Fault::BumpedOnNothing,
        )?;
    }
    Ok(())
}

fn is_on_another_pad(pad: &Floor, world: &World) -> bool {
    let (before, after) = (&world.tick.before, &world.tick.after);
    let mut others = world
        .floors
        .iter()
        .filter(|other| other.kind == FloorKind::Pad && !std::ptr::eq(*other, pad));
    others.any(|other| {
        is_standing_on(other.at_start, before.feet) || is_standing_on(other.at_end, after.feet)
    })
}

/// Whether a straight move goes down through a floor that is still.
pub fn crosses(ends: [Point; 2], [from, to]: [Point; 2]) -> bool {
    let [high, low] = [from, to].map(|feet| height_over(ends, feet));
    let crossing = lerp(from, to, (high / (high - low)).max(0.0));
    high >= -OVER && low < -UNDER && spans(ends, crossing[0])
}

pub fn goes_through_a_thin_floor(world: &World) -> bool {
    let mut floors = world
        .floors
        .iter()
        .filter(|floor| floor.kind == FloorKind::Thin);
    floors.any(|floor| {
        world
            .legs()
            .any(|(leg, time)| comes_down_through(floor, world, leg, time))
    })
}

fn comes_down_through(floor: &Floor, world: &World, leg: [Point; 2], time: f64) -> bool {
    // Seen from a floor that sinks past it, the body does not come down.
    let began_under = height_over(floor.at_start, world.tick.before.feet) < -OVER / 2.0;
    let sinks_past = began_under && floor.is_sinking(time);
    !sinks_past && crosses(floor.ends_at(time), leg)
}

fn height_over(ends: [Point; 2], [x, y]: Point) -> f64 {
    y - height_at(ends, x)
}

/// The floor and the body take turns to move. No leg may go down through the floor. A floor that
/// rises past the feet must lift them, unless there is no room on top.
fn judge_floor(floor: &Floor, world: &World, may_drop: bool) -> Verdict {
    let mut drops = may_drop && height_over(floor.at_start, world.tick.before.feet) <= FIRST_DROP;
    let mut ends = floor.at_start;
    let mut moved_until = world.start_time();
    // When the floor rose past the feet, where they were, and each place that they rose to after.
    let mut overtaken: Option<(f64, Vec<Point>)> = None;
    let standing_at_the_end = ([world.tick.after.feet; 2], world.end_time());
    let last = (!world.tick.after.is_dead).then_some(standing_at_the_end);
    for ([from, to], time) in world.legs().chain(last) {
        for moment in floor.moments_between(moved_until, time) {
            let before = std::mem::replace(&mut ends, floor.ends_at(moment));
            // Within a hop of its ends, a platform may be gone from under the feet by the hop's end.
            let is_under_feet = [-0.1, 0.1]
                .iter()
                .all(|margin| spans(ends, from[0] + margin));
            if is_under_feet
                && height_over(before, from) >= -OVER
                && height_over(ends, from) < -OVER
            {
                overtaken.get_or_insert((moment, vec![from]));
            }
        }
        moved_until = time;

        drops |= may_drop && height_over(ends, from) <= FIRST_DROP;
        require(
            drops || !comes_down_through(floor, world, [from, to], time),
            Fault::ThroughAFloor,
        )?;
        if height_over(ends, to) >= -UNDER {
            overtaken = None;
        }
        if let Some((_, places)) = &mut overtaken
            && to[1] > from[1]
        {
            places.push(to);
        }
    }
    let is_left_behind = overtaken.is_some_and(|(moment, places)| {
        places
            .iter()
            .all(|feet| has_room_on_top(floor, world, *feet, moment))
    });
    require(
        !is_left_behind || world.tick.after.is_dead,
        Fault::ThroughAFloor,
    )
}

/// Whether the body at `feet` could go up with the floor, from that moment to the end of the tick.
fn has_room_on_top(floor: &Floor, world: &World, feet: Point, moment: f64) -> bool {
    let mut moments = [moment]
        .into_iter()
        .chain(floor.moments_between(moment, world.end_time()).take(2));
    moments.all(|time| {
        let top = height_at(floor.ends_at(time), feet[0]);
        // A roof turns the body aside only the way that it slopes, and a level one not at all.
        let clearance_at = |aside: f64| world.clearance([feet[0] + aside, top], time);
        let is_turned = |step: &i32| {
            *step == 0 || clearance_at(f64::from(*step) * 1e-4) > clearance_at(0.0) + 1e-12
        };
        let mut sidesteps = (-5..=5)
            .filter(is_turned)
            .map(|step| feet[0] + f64::from(step) * 0.01);
        sidesteps.any(|x| {
            let mut way = (1..=10).map(|step| lerp(feet, [x, top], f64::from(step) / 10.0));
            let mut thin_floors = world
                .floors
                .iter()
                .filter(|other| other.kind == FloorKind::Thin);
            let goes_under_a_slope = thin_floors.any(|other| {
                !std::ptr::eq(other, floor) && crosses(other.ends_at(time), [feet, [x, top]])
            });
            !goes_under_a_slope && way.all(|place| world.clearance(place, time) > 1.0009)
        })
    })
}

/// Pencil ground stays for half a second after the body first comes against it.
#[derive(Clone, Default)]
pub struct PencilJudge {
    /// The corner of each block that the body has come near, and when it first did.
    touched: Vec<(Point, u32)>,
}

impl PencilJudge {
    pub fn judge(&mut self, world: &World) -> Verdict {
        let (before, after) = (&world.tick.before, &world.tick.after);
        let is_reached = |block: &&Polygon| block.is_near([before.feet, after.feet]);
        for block in world.scenario.pencil.iter().filter(is_reached) {
            if self.touched_at(block.corners[0]).is_none() {
                self.touched.push((block.corners[0], after.clock));
            }
        }
        let has_stayed = |&corner: &Point| {
            self.touched_at(corner)
                .is_some_and(|clock| after.clock >= clock + 30)
        };
        require(
            after.rubbed_out.iter().all(has_stayed),
            Fault::PencilGoneEarly,
        )
    }

    fn touched_at(&self, block: Point) -> Option<u32> {
        let found = self.touched.iter().find(|(corner, _)| *corner == block);
        found.map(|(_, clock)| *clock)
    }
}
