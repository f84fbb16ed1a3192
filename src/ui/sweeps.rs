//! The debug view of collision (F3): each sweep of the body's ellipse during a tick.

use crate::collision::{Hit, RADII, Surface, Sweep, centre_of};
use crate::geometry::{Point, point};
use crate::sketch::marks::arrow;
use crate::sketch::{Canvas, ellipse};

/// The body's ellipse, each sweep of the last tick with what it met, and the ground found below.
pub fn draw_sweeps(
    canvas: &mut dyn Canvas,
    feet: Point,
    log: &[(Sweep, Option<Hit>)],
    ground: Option<Hit>,
) {
    let inks = canvas.inks();
    let body = |canvas: &dyn Canvas, feet: Point| ellipse(centre_of(feet), RADII, canvas.scale());
    for (sweep, hit) in log {
        let stop = sweep.feet + sweep.motion * hit.map_or(1.0, |hit| hit.time);
        canvas.outline(&body(canvas, stop), inks.compare.faded(0.45).pen(0.025));
        arrow(canvas, centre_of(sweep.feet), sweep.motion, inks.compare);
        if let Some(hit) = hit {
            let colour = if hit.surface == Surface::Ground {
                inks.mover
            } else {
                inks.danger
            };
            canvas.dot(hit.contact, 0.07, colour);
            arrow(canvas, hit.contact, hit.normal * 1.3, colour);
        }
    }
    canvas.outline(&body(canvas, feet), inks.line.pen(0.03));
    if let Some(ground) = ground {
        let height = ground.contact.y;
        canvas.dashed([feet, point(feet.x, height)], 0.12, inks.mover.pen(0.03));
        canvas.line(
            &[point(feet.x - 0.8, height), point(feet.x + 0.8, height)],
            inks.mover.pen(0.05),
        );
        canvas.text(
            &format!("ground {height:.3}"),
            point(feet.x + 0.95, height + 0.12),
            inks.mover.letters(0.36),
        );
    }
}
