//! The turn of a page from one screen to the next.
//!
//! The old page is rolled over a cylinder that lies at a slant, as when it is lifted by its lower
//! corner, and the cylinder travels to the binding.

use std::f64::consts::{FRAC_PI_2, PI};

use super::paint::Painter;
use crate::geometry::{Bounds, Point, Vector, heading, point, sides};
use crate::sketch::Canvas;
use crate::sketch::colour::{BLACK, Colour, WHITE};

const SECONDS: f64 = 0.65;
/// The half turn round the cylinder is made of so many flat strips.
const STRIPS: u32 = 20;
const SHADOW_WIDTH: f64 = 2.5;

pub struct PageTurn {
    /// The colour of the back of the old page.
    pub back: Colour,
    pub started: f64,
}

/// The cylinder, at one moment.
struct Curl {
    page: Bounds,
    /// The unit vector at right angles to its axis, towards the corner that is lifted.
    way: Vector,
    /// How far along `way` it touches the page.
    touches: f64,
    radius: f64,
}

impl PageTurn {
    /// How far through the turn it is, from 0 to 1.
    fn progress(&self, clock: f64) -> f64 {
        (clock - self.started) / SECONDS
    }

    pub fn is_over(&self, clock: f64) -> bool {
        self.progress(clock) >= 1.0
    }

    pub fn draw(&self, painter: &mut Painter, clock: f64) {
        let share = self.progress(clock);
        let curl = Curl::new(painter.view(), share);
        let shadow = curl.strip(0.0, curl.radius + SHADOW_WIDTH);
        let darkness = |at: Point| 0.75 * (1.0 - curl.past(at) / (curl.radius + SHADOW_WIDTH));
        painter.gradient(
            &shadow
                .iter()
                .map(|at| (*at, BLACK.faded(darkness(*at))))
                .collect::<Vec<_>>(),
        );

        // From the part that still lies flat, round the cylinder, to the part that has gone over.
        let half_turn = PI * curl.radius;
        let mut borders = vec![-1e3];
        borders.extend((0..=STRIPS).map(|strip| half_turn * f64::from(strip) / f64::from(STRIPS)));
        borders.push(1e3);
        for &[near, far] in borders.array_windows() {
            let strip = curl.strip(near, far);
            if (near + far) / 2.0 < FRAC_PI_2 * curl.radius {
                let shown = |at: &Point| {
                    (
                        curl.lifted(*at),
                        curl.share_of_page(*at),
                        curl.lit(*at, WHITE),
                    )
                };
                painter.copy_last_page(&strip.iter().map(shown).collect::<Vec<_>>());
            } else {
                let shown = |at: &Point| (curl.lifted(*at), curl.lit(*at, self.back));
                painter.gradient(&strip.iter().map(shown).collect::<Vec<_>>());
            }
        }
        curl.draw_edge(painter);
    }
}

impl Curl {
    /// `share` of the way through the turn.
    fn new(page: Bounds, share: f64) -> Self {
        let eased = share * share * (3.0 - 2.0 * share);
        let way = heading(-0.55 * (1.0 - eased));
        let radius = 1.2 + 1.6 * (share * PI).sin();
        let start = point(page.max.x, page.min.y).coords.dot(&way);
        let end = page.min.x - radius - SHADOW_WIDTH;
        Self {
            page,
            way,
            touches: start + (end - start) * eased,
            radius,
        }
    }

    /// How far a point of the flat page lies past the line where the cylinder touches it.
    fn past(&self, at: Point) -> f64 {
        at.coords.dot(&self.way) - self.touches
    }

    /// How far round the cylinder that point has gone, in radians.
    fn angle(&self, at: Point) -> f64 {
        (self.past(at) / self.radius).clamp(0.0, PI)
    }

    /// Where it is seen now.
    fn lifted(&self, at: Point) -> Point {
        let past = self.past(at).max(0.0);
        let gone_over = (past - PI * self.radius).max(0.0);
        at + self.way * (self.radius * self.angle(at).sin() - gone_over - past)
    }

    /// The page is darkest where it is seen edge on.
    fn lit(&self, at: Point, colour: Colour) -> Colour {
        colour.mixed(BLACK, 0.4 * self.angle(at).sin().powi(3))
    }

    fn share_of_page(&self, at: Point) -> Point {
        let size = self.page.size();
        point(
            (at.x - self.page.min.x) / size.x,
            (self.page.max.y - at.y) / size.y,
        )
    }

    /// The part of the flat page that is from `near` to `far` past the line. Sutherland-Hodgman clipping.
    fn strip(&self, near: f64, far: f64) -> Vec<Point> {
        let mut shape = self.page.corners().to_vec();
        for (limit, sign) in [(near, 1.0), (far, -1.0)] {
            let mut kept = Vec::new();
            for [from, to] in sides(&shape) {
                let [a, b] = [from, to].map(|at| (self.past(at) - limit) * sign);
                if a >= 0.0 {
                    kept.push(from);
                }
                if a * b < 0.0 {
                    kept.push(from.lerp(&to, a / (a - b)));
                }
            }
            shape = kept;
        }
        shape
    }

    /// The rim of the lifted part, and its soft shadow on the part below.
    fn draw_edge(&self, painter: &mut Painter) {
        for [from, to] in sides(&self.page.corners()) {
            let along = (0..=120).map(|step| from.lerp(&to, f64::from(step) / 120.0));
            let rim: Vec<_> = along
                .filter(|at| self.angle(*at) >= FRAC_PI_2)
                .map(|at| self.lifted(at))
                .collect();
            for (width, opacity) in [(0.4, 0.04), (0.18, 0.06), (0.04, 0.4)] {
                painter.line(&rim, BLACK.faded(opacity).pen(width));
            }
        }
    }
}
