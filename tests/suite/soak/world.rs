//! The level during one tick, as the judge sees it.

use jumpnote::internals::{Observation, PathPoint};
use jumpnote::{Buttons, Events};

use super::geometry::{Point, Polygon, centre};
use super::scenario::{Platform, Scenario};

/// How far past a ledge or the end of a floor the body's centre is held.
pub const LEDGE_GRIP: f64 = 0.25;

/// All that the game says of one tick.
#[derive(Clone, Debug)]
pub struct TickRecord {
    pub before: Observation,
    pub after: Observation,
    pub path: Vec<PathPoint>,
    pub held_before: Buttons,
    pub held: Buttons,
    pub events: Events,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FloorKind {
    /// A one-way tile, slope or platform.
    Thin,
    Pad,
}

/// A one-way floor. It may move during the tick.
pub struct Floor<'a> {
    pub kind: FloorKind,
    /// Its left and right ends, when the tick begins and when it is over.
    pub at_start: [Point; 2],
    pub at_end: [Point; 2],
    pub platform: Option<&'a Platform>,
    /// How far down a platform can press it, if it is a pad.
    pub pressed_flat: Option<f64>,
}

impl Floor<'_> {
    /// A pad makes its whole move as the tick begins.
    pub fn ends_at(&self, time: f64) -> [Point; 2] {
        self.platform
            .map_or(self.at_end, |platform| platform.deck(time))
    }

    pub fn is_sinking(&self, time: f64) -> bool {
        let earlier = self
            .platform
            .map_or(self.at_start, |platform| platform.deck(time - 0.01));
        self.ends_at(time)[0][1] < earlier[0][1]
    }

    /// Times up to `to` that are close enough together to follow its move. There is at least one.
    pub fn moments_between(&self, from: f64, to: f64) -> impl Iterator<Item = f64> + use<> {
        let distance = self
            .platform
            .map_or(0.0, |platform| (to - from) * platform.speed / 60.0);
        let count = (distance / 0.05) as u32 + 1;
        (1..=count).map(move |step| from + (to - from) * f64::from(step) / f64::from(count))
    }
}

/// The height at `x` of the line through a floor's ends.
pub fn height_at([left, right]: [Point; 2], x: f64) -> f64 {
    left[1] + (x - left[0]) * (right[1] - left[1]) / (right[0] - left[0])
}

pub fn spans([left, right]: [Point; 2], x: f64) -> bool {
    (left[0]..=right[0]).contains(&x)
}

pub fn is_standing_on(ends: [Point; 2], [x, y]: Point) -> bool {
    let is_between_ends = spans(ends, x - 2e-4) || spans(ends, x + 2e-4);
    is_between_ends && (y - height_at(ends, x)).abs() < 1e-4
}

/// A level floor's ends, as far out as it holds the body.
pub fn level_floor([x, y]: Point, width: f64) -> [Point; 2] {
    [-1.0, 1.0].map(|side| [x + side * (width / 2.0 + LEDGE_GRIP), y])
}

pub struct World<'a> {
    pub scenario: &'a Scenario,
    pub tick: &'a TickRecord,
    /// The ground and the whole pencil ground that is near the body's path.
    pub fixed: Vec<&'a Polygon>,
    pub floors: Vec<Floor<'a>>,
}

impl<'a> World<'a> {
    pub fn new(scenario: &'a Scenario, tick: &'a TickRecord) -> Self {
        let centres = || tick.path.iter().map(|corner| centre(corner.feet));
        let area = [f64::min, f64::max].map(|pick| {
            centres().fold(centre(tick.after.feet), |a, b| {
                [pick(a[0], b[0]), pick(a[1], b[1])]
            })
        });
        // The fastest platform would lift the body this far.
        let area = [area[0], [area[1][0], area[1][1] + 4.0]];
        let is_whole = |block: &&Polygon| !tick.after.rubbed_out.contains(&block.corners[0]);
        let fixed = scenario
            .solids
            .iter()
            .chain(scenario.pencil.iter().filter(is_whole));
        let mut world = Self {
            scenario,
            tick,
            fixed: fixed.filter(|solid| solid.is_near(area)).collect(),
            floors: Vec::new(),
        };
        world.add_floors();
        world
    }

    fn add_floors(&mut self) {
        for &ends in &self.scenario.one_way_floors {
            self.floors.push(Floor {
                kind: FloorKind::Thin,
                at_start: ends,
                at_end: ends,
                platform: None,
                pressed_flat: None,
            });
        }
        for platform in self
            .scenario
            .platforms
            .iter()
            .filter(|platform| platform.one_way)
        {
            self.floors.push(Floor {
                kind: FloorKind::Thin,
                at_start: platform.deck(self.start_time()),
                at_end: platform.deck(self.end_time()),
                platform: Some(platform),
                pressed_flat: None,
            });
        }
        for (index, &[x, base]) in self.scenario.springs.iter().enumerate() {
            let pad = |state: &Observation| level_floor([x, state.pad_heights[index]], 2.0);
            self.floors.push(Floor {
                kind: FloorKind::Pad,
                at_start: pad(&self.tick.before),
                at_end: pad(&self.tick.after),
                platform: None,
                pressed_flat: Some(base + 0.15),
            });
        }
    }

    pub fn start_time(&self) -> f64 {
        self.tick.before.clock.into()
    }

    pub fn end_time(&self) -> f64 {
        self.start_time() + 1.0
    }

    /// Each straight leg that the feet went, and the platforms' time during it.
    pub fn legs(&self) -> impl Iterator<Item = ([Point; 2], f64)> {
        self.tick
            .path
            .windows(2)
            .map(|leg| ([leg[0].feet, leg[1].feet], leg[1].time))
    }

    pub fn solid_platforms(&self) -> impl Iterator<Item = &'a Platform> {
        self.scenario
            .platforms
            .iter()
            .filter(|platform| !platform.one_way)
    }

    pub fn is_near(&self, platform: &Platform) -> bool {
        let mut corners = self.tick.path.iter();
        corners.any(|corner| platform.comes_near(corner.feet, self.start_time()))
    }

    /// How far a body at `feet` is from everything solid, in its radii. Below 1 is overlap.
    pub fn clearance(&self, feet: Point, time: f64) -> f64 {
        let fixed = self.fixed.iter().map(|solid| solid.clearance(centre(feet)));
        let slabs = self
            .solid_platforms()
            .map(|platform| platform.slab(time).clearance(centre(feet)));
        fixed.chain(slabs).fold(f64::MAX, f64::min)
    }

    /// The normals of all the solids that a body at `feet` touches.
    pub fn contact_normals(&self, feet: Point, time: f64) -> Vec<Point> {
        let mut normals = Vec::new();
        for solid in &self.fixed {
            normals.extend(solid.contact_normals(centre(feet)));
        }
        for platform in self.solid_platforms() {
            normals.extend(platform.slab(time).contact_normals(centre(feet)));
        }
        normals
    }

    /// The normals of what the body touched at each corner of its way.
    pub fn normals_on_the_way(&self) -> Vec<Point> {
        let mut normals = Vec::new();
        for corner in &self.tick.path {
            normals.extend(self.contact_normals(corner.feet, corner.time));
            normals.extend(self.contact_normals(corner.feet, self.end_time()));
        }
        normals
    }

    /// Whether the body began the tick on a floor of that kind.
    pub fn began_on(&self, kind: FloorKind) -> bool {
        let before = &self.tick.before;
        let mut floors = self.floors.iter().filter(|floor| floor.kind == kind);
        before.is_grounded && floors.any(|floor| is_standing_on(floor.at_start, before.feet))
    }

    pub fn ended_on_a_pad(&self) -> bool {
        let after = &self.tick.after;
        let mut pads = self
            .floors
            .iter()
            .filter(|floor| floor.kind == FloorKind::Pad);
        after.is_grounded && pads.any(|pad| is_standing_on(pad.at_end, after.feet))
    }
}
