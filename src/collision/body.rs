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

    /// Called with each sweep and its result, for the debug view.
    fn log_sweep(&self, _sweep: &Sweep, _hit: Option<&Hit>) {}
}

/// A corner of the way that the feet went.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub feet: Point,
    /// The obstacles' time during the move that led here.
    pub time: f64,
}

/// The path of the feet during a tick, for finding what they touched on the way. It allocates only
/// at hundreds of tiles a second.
pub type Path = SmallVec<[Waypoint; 96]>;

/// The character controller: an ellipse that moves through `world` only by sweeps, and records its
/// path.
pub struct Body<'a, W> {
    pub world: W,
    pub(super) feet: Point,
    path: &'a mut Path,
}

/// A place to go back to when a trial move comes to nothing.
#[derive(Clone, Copy)]
pub(super) struct SavePoint {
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
    #[inline(always)]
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

    pub(super) fn save_point(&self) -> SavePoint {
        SavePoint {
            feet: self.feet,
            path_length: self.path.len(),
        }
    }

    pub(super) fn restore(&mut self, save_point: SavePoint) {
        self.feet = save_point.feet;
        self.path.truncate(save_point.path_length);
        self.path[save_point.path_length - 1].feet = save_point.feet;
    }

    /// Moves `dx` along x through the air, sliding along any ground or ceiling on the way.
    pub fn fly_across(&mut self, dx: f64) -> Across {
        let mut total = Across::default();
        for stride in strides(dx) {
            let across = self.slide_across(stride, 0.0);
            total.met_ground |= across.met_ground;
            if across.blocked {
                total.blocked = true;
                break;
            }
        }
        total
    }

    /// One stride along x, setting out at the gradient `slope`. A wall ends it, and gives no
    /// height.
    pub(super) fn slide_across(&mut self, dx: f64, mut slope: f64) -> Across {
        let target = self.feet.x + dx;
        let mut remaining = dx;
        let mut stalls = 0;
        let mut met_ground = false;
        for _ in 0..MOST_SLIDES {
            let Some(hit) = self.advance(vector(remaining, remaining * slope)) else {
                return Across {
                    blocked: false,
                    met_ground,
                };
            };
            // Three hits in a row with no progress mean that a floor and a ceiling have closed in.
            stalls = if (remaining * hit.time).abs() < EPSILON {
                stalls + 1
            } else {
                0
            };
            // A wall that faces against the motion blocks it. One that faces the same way was met
            // only by following a slope, so the stride goes on level.
            let is_wall = hit.surface == Surface::Wall;
            if (is_wall && hit.normal.x * dx <= 0.0) || stalls == 3 {
                break;
            }
            met_ground |= hit.surface == Surface::Ground;
            remaining = target - self.feet.x;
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
        let mut remaining = dy;
        for _ in 0..MOST_SLIDES {
            let (motion, clears_corner) = match &wall {
                Some(wall) => self.along_wall(wall, remaining),
                None => (vector(0.0, remaining), false),
            };
            wall = match (self.advance(motion), wall) {
                // Past the corner, so the rest of the move is straight again.
                (None, _) if clears_corner => None,
                (None, _) => return None,
                (Some(hit), _) if hit.surface == stopper => return Some(Stop::Met(hit)),
                // A second wall that faces the first. The body is wedged once it gets no further.
                (Some(hit), Some(wall)) if hit.normal.x * side_of(&wall) < 0.0 => {
                    if (self.feet.y - pinched_at).abs() < EPSILON {
                        return Some(Stop::Wedged(hit));
                    }
                    pinched_at = self.feet.y;
                    None
                }
                (Some(next_wall), _) => Some(next_wall),
            };
            remaining = target - self.feet.y;
        }
        None
    }

    /// The motion along `wall` that covers `dy`, and whether it ends just clear of a corner. It is
    /// cut short where it clears one, or at [`MOST_DEFLECTION`].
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

/// Which way a wall deflects the body: -1 or 1. Exactly on the tip of a peak, it is to the right.
fn side_of(wall: &Hit) -> f64 {
    if wall.normal.x < 0.0 { -1.0 } else { 1.0 }
}

/// `dx` in equal strides; one stride even for no distance.
pub(super) fn strides(dx: f64) -> impl ExactSizeIterator<Item = f64> {
    // Nearly every move is one stride, and every sweep would have to wait for the division.
    if dx.abs() < LONGEST_STRIDE {
        return std::iter::repeat_n(dx, 1);
    }
    let count = (dx.abs() / LONGEST_STRIDE) as usize + 1;
    std::iter::repeat_n(dx / count as f64, count)
}
