//! Keeping to the ground: slopes, steps, ledges and landings.

use super::body::strides;
use super::cast::{Feature, Purpose};
use super::{
    Body, EPSILON, EXTENT, Hit, Obstacles, Owner, STEEPEST_GROUND, STEP_HEIGHT, Stop, Surface,
    Sweep,
};
use crate::geometry::vector;

/// The most steps climbed, or sharp points tried, in one stride.
const MOST_STEPS: usize = 8;
/// The lowest step that is climbed. A sweep passes over anything lower as a graze, so no step can
/// block the body and yet be too low to climb.
const LEAST_STEP: f64 = EPSILON / 10.0;
/// A step onto a slope measures taller at the body's centre than at its edge, by up to the steepest
/// gradient times a little over the body's half width.
const MOST_SLOPE_ALLOWANCE: f64 = STEEPEST_GROUND * 0.36;

/// What the body stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// The gradient: the rise for each tile to the right.
    pub slope: f64,
    pub owner: Owner,
}

impl Footing {
    pub fn level(owner: Owner) -> Self {
        Self { slope: 0.0, owner }
    }

    fn on(ground: &Hit) -> Self {
        Self {
            slope: ground.slope(),
            owner: ground.owner,
        }
    }

    /// The tallest step from or onto this footing.
    fn step_height(&self) -> f64 {
        STEP_HEIGHT + self.slope.abs() * EXTENT.x + 4.0 * EPSILON
    }
}

impl From<Stop> for Footing {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Met(ground) => Self::on(&ground),
            // A platform carries only what stands on its top.
            Stop::Wedged(Hit {
                owner: Owner::Platform(_),
                ..
            }) => Self::level(Owner::Terrain),
            Stop::Wedged(wall) => Self::level(wall.owner),
        }
    }
}

/// How a walk ended.
pub struct Walk {
    /// `None` if the body walked off the ground.
    pub footing: Option<Footing>,
    pub blocked: bool,
}

impl<W: Obstacles> Body<'_, W> {
    /// Moves `dx` along x, following the ground.
    pub fn walk(&mut self, dx: f64, footing: Footing) -> Walk {
        let mut walk = Walk {
            footing: Some(footing),
            blocked: false,
        };
        for stride in strides(dx) {
            walk = match walk.footing {
                Some(footing) => self.stride(stride, footing),
                None => Walk {
                    footing: None,
                    blocked: self.fly_across(stride).blocked,
                },
            };
            if walk.blocked {
                break;
            }
        }
        walk
    }

    /// One short move along the ground. If it is blocked, it tries a step and then a sharp point.
    fn stride(&mut self, dx: f64, footing: Footing) -> Walk {
        let start = self.feet;
        let blocked = self.slide_across(dx, footing.slope).blocked;
        if blocked && let Some(walk) = self.climb_steps(start.x + dx, footing) {
            return walk;
        }
        if blocked && let Some(walk) = self.step_over_peak(dx.signum(), start.y) {
            return walk;
        }
        Walk {
            footing: self.follow_ground(self.feet.y - start.y),
            blocked,
        }
    }

    /// Goes up, across and down to reach `target_x`; or stays put, if that leads to no ground.
    fn climb_steps(&mut self, target_x: f64, footing: Footing) -> Option<Walk> {
        let start = self.save_point();
        let side = (target_x - start.feet.x).signum();
        let highest = start.feet.y + footing.step_height();
        let mut blocked = true;
        for _ in 0..MOST_STEPS {
            if !blocked || !self.mount_ledge(side, self.feet.y + LEAST_STEP..highest, EXTENT.x) {
                break;
            }
            let left = target_x - self.feet.x;
            blocked = left * side > 0.0 && self.slide_across(left, 0.0).blocked;
        }
        if self.feet != start.feet
            && let Some(footing) = self.follow_ground(self.feet.y - start.feet.y)
            && (self.feet.x - start.feet.x) * side > 0.0
        {
            return Some(Walk {
                footing: Some(footing),
                blocked,
            });
        }
        self.restore(start);
        None
    }

    /// Crosses a sharp point that is within a step of the height `floor`. It tries the lowest
    /// first, and moves on to the next if the body slides back. If none works, the body stays put.
    fn step_over_peak(&mut self, side: f64, floor: f64) -> Option<Walk> {
        let start = self.save_point();
        let mut heights = start.feet.y..floor + STEP_HEIGHT;
        for _ in 0..MOST_STEPS {
            let peak = self.lowest_peak(side, heights.clone())?;
            if self.cross_peak(peak, side) {
                let footing = self.follow_ground(self.feet.y - floor);
                if (self.feet.x - peak.x) * side > 0.0 {
                    return Some(Walk {
                        footing,
                        blocked: false,
                    });
                }
                self.restore(start);
            }
            heights.start = peak.y + EPSILON;
        }
        None
    }

    /// Snaps the body down to the ground, if that is within a step of its height before it `rose`
    /// during this stride. Otherwise it stays put.
    fn follow_ground(&mut self, rose: f64) -> Option<Footing> {
        let start = self.save_point();
        let step_top = start.feet.y - rose.max(0.0);
        let down = vector(0.0, -(rose.max(0.0) + STEP_HEIGHT + MOST_SLOPE_ALLOWANCE));
        let hit = Sweep {
            purpose: Purpose::FollowGround,
            ..Sweep::new(self.feet, down)
        }
        .first_hit(&self.world)?;
        self.shift(down * hit.time);

        let footing = match (hit.surface, hit.feature) {
            // The tip of a lip holds the body only where letting go would be a mere step down.
            (_, Feature::LipTip) => {
                let on_tip = self.save_point();
                let is_step = self.slide_to_rest(self.feet.y).is_some();
                self.restore(on_tip);
                is_step.then(|| Footing::on(&hit))
            }
            (Surface::Ground, _) => Some(Footing::on(&hit)),
            _ => self.slide_to_rest(step_top),
        };
        let footing = footing.filter(|footing| step_top - self.feet.y <= footing.step_height());
        if footing.is_none() {
            self.restore(start);
        }
        footing
    }

    /// Slides down walls, and gives the footing reached if that is within a step of `step_top`.
    fn slide_to_rest(&mut self, step_top: f64) -> Option<Footing> {
        let lowest = step_top - STEP_HEIGHT - MOST_SLOPE_ALLOWANCE;
        let footing = Footing::from(self.slide_vertically((lowest - self.feet.y).min(-EPSILON))?);
        (step_top - self.feet.y <= footing.step_height()).then_some(footing)
    }

    /// Lands on ground that is no further than `safe_height` below; or else falls by `drop`, and
    /// lands on any ground that stops it.
    pub fn fall(&mut self, drop: f64, safe_height: f64) -> Option<Footing> {
        let look = vector(0.0, -(drop.max(safe_height) + EPSILON));
        match self.probe(look) {
            None => {
                self.shift(vector(0.0, -drop));
                None
            }
            Some(ground) if ground.surface == Surface::Ground => {
                self.shift(look * ground.time);
                Some(Footing::on(&ground))
            }
            Some(_) => self.slide_vertically(-drop.max(EPSILON)).map(Footing::from),
        }
    }
}
