//! A search's answers, as they are pencilled over its level.

use super::colour::{Colour, GREEN, PENCIL, RED};
use super::{Canvas, ellipse, marks};
use crate::analysis::trace::replay;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, vector};
use crate::level::tiles::{cell_at, corner_of};
use crate::search::grid::Grid;
use crate::search::{Findings, Visit};
use crate::sim::{Inputs, Simulation, State};

/// Of the way into a trap, this many ticks are drawn.
const WAY_IN_TICKS: usize = 150;

/// It needs no level to be drawn, so it can stay up, marked as stale, after an edit.
#[derive(Default)]
pub struct Markup {
    shading: Option<(Grid<bool>, Colour)>,
    trails: Vec<(Vec<Point>, Colour)>,
    rings: Vec<(Point, &'static str)>,
    crosses: Vec<(Point, &'static str)>,
}

fn trail(rules: &Simulation, start: &State, inputs: &Inputs) -> Vec<Point> {
    let mut trail = Vec::new();
    replay(&rules.unwatched(), start.clone(), inputs, |state, _| {
        trail.push(centre_of(state.feet()))
    });
    trail
}

fn middle_of_pickup((kind, at): (&str, Point)) -> Point {
    if kind == "star" { at } else { at + vector(0.2, 0.7) }
}

impl Markup {
    /// The route, or where the way stops.
    pub fn route(rules: &Simulation, start: &State, findings: &Findings) -> Self {
        let trails = findings.route.iter().map(|route| (trail(rules, start, route), PENCIL));
        let crosses = findings.blocked.map(|feet| (centre_of(feet), "blocked"));
        Self { trails: trails.collect(), crosses: crosses.into_iter().collect(), ..Self::default() }
    }

    /// Rings what was not reached, and if it `shades`, shades where the body has been.
    pub fn reach(rules: &Simulation, findings: &Findings, shades: bool) -> Self {
        let goals = rules.level.goals.iter().filter(|_| findings.route.is_none());
        let missed = findings.missed(rules.level).map(middle_of_pickup);
        let rings = missed.chain(goals.map(|foot| foot + vector(0.3, 1.0)));
        Self {
            shading: shades
                .then(|| (findings.visits.map(|visit| *visit != Visit::Never), GREEN.faded(0.13))),
            rings: rings.map(|at| (at, "not reached")).collect(),
            ..Self::default()
        }
    }

    pub fn traps(rules: &Simulation, start: &State, findings: &Findings) -> Self {
        let traps = findings.traps.as_ref().map_or(&[][..], |report| &report.traps);
        let way_in = |inputs| {
            let mut trail = trail(rules, start, inputs);
            (trail.split_off(trail.len().saturating_sub(WAY_IN_TICKS)), RED)
        };
        let lost_stars = findings.dead_ends(rules.level).filter(|(kind, _)| *kind == "star");
        Self {
            shading: findings.traps.as_ref().map(|report| (report.area.clone(), RED.faded(0.22))),
            trails: traps.iter().map(|trap| way_in(&trap.way_in)).collect(),
            rings: lost_stars.map(|(_, at)| (at, "no way on")).collect(),
            crosses: traps.iter().map(|trap| (centre_of(trap.at), "trap")).collect(),
        }
    }

    /// The highest point of its trails.
    pub fn top(&self) -> f64 {
        self.trails.iter().flat_map(|(trail, _)| trail).map(|at| at.y).fold(0.0, f64::max)
    }

    /// What is stale is drawn in faint pencil.
    pub fn draw(&self, canvas: &mut dyn Canvas, is_stale: bool) {
        let ink = |colour: Colour| if is_stale { PENCIL.faded(0.4) } else { colour };
        if let Some((cells, colour)) = &self.shading {
            shade(canvas, cells, if is_stale { PENCIL.faded(0.06) } else { *colour });
        }
        for (trail, colour) in &self.trails {
            marks::dots(canvas, trail.iter().copied().step_by(2), 0.065, ink(*colour).faded(0.85));
        }
        let view = canvas.view().padded(2.0);
        let label = |canvas: &mut dyn Canvas, text: &str, at| {
            let text = if is_stale { format!("{text}?") } else { text.into() };
            let size = (12.0 / canvas.scale()).clamp(0.45, 2.0);
            canvas.text(&text, at, ink(RED).letters(size).bold().centred());
        };
        for &(centre, text) in self.rings.iter().filter(|(centre, _)| view.contains(*centre)) {
            canvas.outline(&ellipse(centre, vector(0.85, 0.9), canvas.scale()), ink(RED).pen(0.07));
            label(canvas, text, centre + vector(0.0, 1.15));
        }
        for &(centre, text) in self.crosses.iter().filter(|(centre, _)| view.contains(*centre)) {
            for arm in [vector(0.33, 0.33), vector(0.33, -0.33)] {
                canvas.line(&[centre - arm, centre + arm], ink(RED).pen(0.13));
            }
            label(canvas, text, centre + vector(0.0, 0.65));
        }
    }
}

fn shade(canvas: &mut dyn Canvas, cells: &Grid<bool>, colour: Colour) {
    let [(left, bottom), (right, top)] =
        [canvas.view().min, canvas.view().max].map(|corner| cells.clamped(cell_at(corner)));
    for y in bottom..=top {
        let mut start = None;
        for x in left..=right + 1 {
            match (start, x <= right && cells[(x, y)]) {
                (None, true) => start = Some(x),
                (Some(from), false) => {
                    canvas
                        .wash(Bounds::between(corner_of((from, y)), corner_of((x, y + 1))), colour);
                    start = None;
                }
                _ => {}
            }
        }
    }
}
