//! Collide and slide, in a sideways pass and a vertical one.

use smallvec::SmallVec;

use super::cast::Feature;
use super::{EPSILON, EXTENT, Edge, Hit, Owner, Surface, Sweep};
use crate::geometry::{Bounds, Point, Vector, vector};

/// The most planes that one pass slides along. Only a finely faceted curve comes near it.
const MOST_SLIDES: usize = 32;
/// Sideways moves are cut into strides no longer than this, so that they follow the ground.
const LONGEST_STRIDE: f64 = 0.25;
/// A corner turns a fall aside by at most this many times the fall's own length.
const MOST_DEFLECTION: f64 = 2.0;

/// Everything that the body can run into.
pub trait Obstacles {
    /// Visits at least the edges that reach into `area`.
    fn each_edge(&self, area: &Bounds, visit: impl FnMut(&Edge, Owner));

    /// How far the moving obstacles have got, in ticks.
    fn time(&self) -> f64 {
        0.0
    }

    /// Is told of each sweep, for the view that shows them.
    fn log_sweep(&self, _sweep: &Sweep, _hit: Option<&Hit>) {}
}

/// A corner of the way that the feet went.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub feet: Point,
    /// The obstacles' time during the move that led here.
    pub time: f64,
}

/// The way that the feet went, for finding what they touched on it. Only a tick at hundreds of
/// tiles a second has enough corners to allocate.
pub type Path = SmallVec<[Waypoint; 96]>;

/// The ellipse, on the move through a world.
pub struct Body<'a, W> {
    pub world: W,
    pub(super) feet: Point,
    path: &'a mut Path,
}

/// A place to go back to when a trial move comes to nothing.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub feet: Point,
    path_length: usize,
}

/// What ended a vertical pass early.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// Ground on the way down, or a ceiling on the way up.
    Met(Hit),
    /// Two walls with no way between them.
    Wedged(Hit),
}

/// What a sideways pass met.
#[derive(Clone, Copy, Default)]
pub struct Across {
    pub blocked: bool,
    pub met_ground: bool,
}

impl<'a, W: Obstacles> Body<'a, W> {
    pub fn new(world: W, feet: Point, path: &'a mut Path) -> Self {
        path.push(Waypoint {
            feet,
            time: world.time(),
        });
        Self { world, feet, path }
    }

    pub fn feet(&self) -> Point {
        self.feet
    }

    pub fn path(&self) -> &[Waypoint] {
        self.path
    }

    /// Looks along `motion` without moving.
    pub fn probe(&self, motion: Vector) -> Option<Hit> {
        Sweep::new(self.feet, motion).first_hit(&self.world)
    }

    /// Moves in a straight line, as far as is free.
    pub fn advance(&mut self, motion: Vector) -> Option<Hit> {
        let hit = self.probe(motion);
        self.shift(motion * hit.map_or(1.0, |hit| hit.time));
        hit
    }

    /// Moves by an offset that is known to be free.
    pub(super) fn shift(&mut self, by: Vector) {
        if by == Vector::zeros() {
            return;
        }
        let time = self.world.time();
        if let [.., before, last] = self.path[..] {
            let last_leg = last.feet - before.feet;
            let carries_straight_on = last_leg.perp(&by).abs() < 1e-12 && last_leg.dot(&by) > 0.0;
            if carries_straight_on && last.time == time {
                self.path.pop();
            }
        }
        self.feet += by;
        self.path.push(Waypoint {
            feet: self.feet,
            time,
        });
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            feet: self.feet,
            path_length: self.path.len(),
        }
    }

    pub(super) fn go_back(&mut self, mark: Mark) {
        self.feet = mark.feet;
        self.path.truncate(mark.path_length);
        self.path[mark.path_length - 1].feet = mark.feet;
    }

    /// Moves `dx` along x through the air, sliding along any ground or ceiling on the way.
    pub fn fly_across(&mut self, dx: f64) -> Across {
        let mut met_ground = false;
        for stride in strides(dx) {
            let across = self.slide_across(stride, 0.0);
            met_ground |= across.met_ground;
            if across.blocked {
                return Across {
                    blocked: true,
                    met_ground,
                };
            }
        }
        Across {
            blocked: false,
            met_ground,
        }
    }

    /// One stride along x, setting out at the gradient `slope`. A wall ends it, and gives no
    /// height.
    pub(super) fn slide_across(&mut self, dx: f64, mut slope: f64) -> Across {
        let target = self.feet.x + dx;
        let (mut left, mut stalls, mut met_ground) = (dx, 0, false);
        for _ in 0..MOST_SLIDES {
            let Some(hit) = self.advance(vector(left, left * slope)) else {
                return Across {
                    blocked: false,
                    met_ground,
                };
            };
            // Three contacts on one spot are a floor and a ceiling that close in.
            stalls = if (left * hit.time).abs() < EPSILON {
                stalls + 1
            } else {
                0
            };
            // A wall that faces the way the body is going was met only by following a slope.
            let is_wall = hit.surface == Surface::Wall;
            if (is_wall && hit.normal.x * dx <= 0.0) || stalls == 3 {
                break;
            }
            met_ground |= hit.surface == Surface::Ground;
            left = target - self.feet.x;
            slope = if is_wall { 0.0 } else { hit.slope() };
        }
        Across {
            blocked: true,
            met_ground,
        }
    }

    /// Moves `dy` along y. Walls turn the body aside, and take none of its vertical speed.
    pub fn slide_vertically(&mut self, dy: f64) -> Option<Stop> {
        let stopper = if dy < 0.0 {
            Surface::Ground
        } else {
            Surface::Ceiling
        };
        let target = self.feet.y + dy;
        let mut pinched_at = self.feet.y;
        let mut wall: Option<Hit> = None;
        let mut left = dy;
        for _ in 0..MOST_SLIDES {
            let (motion, goes_on) = match &wall {
                Some(wall) => self.along_wall(wall, left),
                None => (vector(0.0, left), false),
            };
            wall = match (self.advance(motion), wall) {
                (None, _) if goes_on => None,
                (None, _) => return None,
                (Some(hit), _) if hit.surface == stopper => return Some(Stop::Met(hit)),
                (Some(hit), Some(wall)) if hit.normal.x * side_of(&wall) < 0.0 => {
                    if (self.feet.y - pinched_at).abs() < EPSILON {
                        return Some(Stop::Wedged(hit));
                    }
                    pinched_at = self.feet.y;
                    None
                }
                (hit, _) => hit,
            };
            left = target - self.feet.y;
        }
        None
    }

    /// The slide along `wall` that goes `dy` along y, or less if it clears a corner sooner. With
    /// it comes whether the pass should then go on.
    fn along_wall(&self, wall: &Hit, dy: f64) -> (Vector, bool) {
        let (run, rise) = (wall.normal.y.abs(), wall.normal.x.abs());
        let side = side_of(wall);
        let to_clear = match wall.feature {
            Feature::Corner => EXTENT.x - (self.feet.x - wall.contact.x).abs() + EPSILON,
            _ => f64::INFINITY,
        };
        let widest = to_clear.min(dy.abs() * MOST_DEFLECTION);
        if dy.abs() * run <= widest * rise {
            (vector(side * dy.abs() * run / rise, dy), false)
        } else {
            (
                vector(side * widest, (widest * rise / run).copysign(dy)),
                widest == to_clear,
            )
        }
    }
}

/// Which way a wall turns the body. Dead on the tip of a peak, that is to the right.
fn side_of(wall: &Hit) -> f64 {
    if wall.normal.x < 0.0 { -1.0 } else { 1.0 }
}

/// `dx` in equal strides; one stride even for no distance.
pub(super) fn strides(dx: f64) -> impl ExactSizeIterator<Item = f64> {
    let count = (dx.abs() / LONGEST_STRIDE) as usize + 1;
    std::iter::repeat_n(dx / count as f64, count)
}
