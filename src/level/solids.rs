//! The terrain and the platforms at one moment, as the body meets them.

use std::sync::LazyLock;

use super::Level;
use super::machines::Platform;
use super::meter::Meter;
use crate::collision::{
    Body, EPSILON, Edge, EdgeKind, Hit, Obstacles, Owner, Path, Sweep, centre_of,
};
use crate::geometry::{Bounds, Point, point, vector};

/// A body that drops through a one-way floor starts this far below it.
pub const DROP_THROUGH: f64 = 0.02;
/// What the meter is charged for a block of pencil ground, and for each edge of a platform.
const BLOCK_WORK: u32 = 6;
const PLATFORM_EDGE_WORK: u32 = 3;

pub struct Solids<'a> {
    pub level: &'a Level,
    /// In ticks since the last respawn.
    pub time: f64,
    /// The time when this tick began.
    pub time_before: f64,
    /// Where the feet were when this tick began.
    feet_before: Point,
    pub is_dropping_through: bool,
    /// A platform to leave out, while it carries the body.
    pub except: Option<Owner>,
    pub active_machines: ActiveMachines,
    pub meter: Meter,
}

/// Which of the machines that move by the clock take part. Play has them all. The search leaves
/// some out, to see where a move would go if they were not in its way.
#[derive(Clone, Copy, PartialEq)]
pub enum ActiveMachines {
    All,
    /// Every platform, but no hazard that moves.
    Platforms,
    /// No hazard that moves, and no moving platform other than this one.
    Only(Option<u16>),
}

impl<'a> Solids<'a> {
    /// At the start of a tick, for a body whose feet are at `feet`.
    pub fn new(level: &'a Level, clock: u32, feet: Point) -> Self {
        let time = f64::from(clock);
        Self {
            level,
            time,
            time_before: time,
            feet_before: feet,
            is_dropping_through: false,
            except: None,
            active_machines: ActiveMachines::All,
            meter: Meter::default(),
        }
    }

    /// Visits the platforms that ever come into `area`.
    #[inline]
    pub fn each_platform(&self, area: &Bounds, mut visit: impl FnMut(u16, &'a Platform)) {
        self.meter
            .each_near(&self.level.platforms, area, |index, platform| {
                let index = index as u16;
                let moves = platform.track.moves();
                if moves {
                    self.meter.note_clock();
                }
                let is_left_out =
                    matches!(self.active_machines, ActiveMachines::Only(only) if only != Some(index));
                if !moves || !is_left_out {
                    visit(index, platform);
                }
            });
    }

    /// Whether a pad at that height was at or under the feet when this tick began.
    pub fn began_over_pad(&self, height: f64) -> bool {
        height <= self.feet_before.y + 2.0 * EPSILON
    }

    /// Whether a one-way floor at that height was at or under the feet when this tick began, and is
    /// not being dropped through.
    fn began_over_floor(&self, height: f64) -> bool {
        let dropped = if self.is_dropping_through {
            DROP_THROUGH
        } else {
            0.0
        };
        self.began_over_pad(height + dropped)
    }

    /// Whether a pad that goes from the height `before` to `now` during this tick can stop the
    /// body. A sweep passes through a pad that is overhead anyway. But one that began overhead and
    /// is sinking may be below the feet by now, and must not catch them.
    pub fn is_pad_solid(&self, before: f64, now: f64) -> bool {
        self.began_over_pad(before) || now >= before
    }

    /// Like [`Self::is_pad_solid`], for a one-way platform, which may turn round during the tick.
    fn is_one_way_platform_solid(&self, platform: &Platform) -> bool {
        let height_at = |time| platform.top_at(time).y;
        let is_sinking = || height_at(self.time) < height_at(self.time - 0.01);
        self.began_over_floor(height_at(self.time_before))
            || !(self.is_dropping_through || is_sinking())
    }
}

/// The edges of the cell at the origin.
static BLOCK: LazyLock<Vec<Edge>> =
    LazyLock::new(|| Edge::around(&Bounds::between(Point::origin(), point(1.0, 1.0)).corners()));

impl Obstacles for Solids<'_> {
    fn each_edge(&self, area: &Bounds, visit: impl FnMut(&Edge, Owner)) {
        self.each_edge_except_gone(area, |_| false, visit);
    }
}

impl Solids<'_> {
    /// Leaves out the pencil ground that `is_gone`.
    #[inline]
    pub fn each_edge_except_gone(
        &self,
        area: &Bounds,
        is_gone: impl Fn(u16) -> bool,
        mut visit: impl FnMut(&Edge, Owner),
    ) {
        let terrain = &self.level.terrain;
        terrain.each_part(area, |edges| {
            self.meter.each_near(edges, area, |_, edge| {
                let is_dropped_through = self.is_dropping_through
                    && edge.kind == EdgeKind::OneWay
                    && !self.began_over_floor(edge.rest_height(self.feet_before.x));
                if !is_dropped_through {
                    visit(edge, Owner::Terrain);
                }
            })
        });
        for side in terrain.sides_near(area) {
            visit(side, Owner::Terrain);
        }
        self.meter
            .each_near(&self.level.pencil, area, |index, block| {
                if !is_gone(index as u16) {
                    self.meter.charge(BLOCK_WORK);
                    let edges = BLOCK.iter().map(|edge| edge.moved(block.min.coords));
                    for edge in edges.filter(|edge| edge.bounds().overlaps(area)) {
                        visit(&edge, Owner::Pencil(index as u16));
                    }
                }
            });
        self.each_platform(area, |index, platform| {
            let owner = Owner::Platform(index);
            let top = platform.top_at(self.time);
            if platform.extent(top).overlaps(area)
                && self.except != Some(owner)
                && (!platform.one_way || self.is_one_way_platform_solid(platform))
            {
                self.meter
                    .charge(PLATFORM_EDGE_WORK * platform.edges.len() as u32);
                for edge in &platform.edges {
                    visit(&edge.moved(top.coords), owner);
                }
            }
        });
    }
}

impl Level {
    /// What a body at `feet` would meet if it fell straight down.
    pub(crate) fn ground_below(&self, feet: Point, clock: u32) -> Option<Hit> {
        Sweep::new(feet, vector(0.0, -feet.y.max(0.0) - 1.0))
            .first_hit(&Solids::new(self, clock, feet))
    }

    /// Where a body put down at `feet` ends up once it is lifted out of any shallow overlap.
    /// `None` if it is deep in rock, or has no room.
    pub(crate) fn room_at(&self, feet: Point, clock: u32) -> Option<Point> {
        let centre = centre_of(feet);
        let mut is_buried = self.terrain.contains(centre);
        self.pencil.each_near(&Bounds::of([centre]), |_, block| {
            is_buried |= block.contains(centre)
        });
        self.platforms
            .each_near(&Bounds::of([centre]), |_, platform| {
                is_buried |= !platform.one_way
                    && platform
                        .slab(platform.top_at(f64::from(clock)))
                        .contains(centre);
            });
        if is_buried {
            return None;
        }
        let mut path = Path::new();
        let mut body = Body::new(Solids::new(self, clock, feet), feet, &mut path);
        // A centre that lay exactly on an edge may be pushed into the ground, so test it again.
        let has_room = body.depenetrate();
        (has_room && !self.terrain.contains(centre_of(body.feet()))).then(|| body.feet())
    }
}
