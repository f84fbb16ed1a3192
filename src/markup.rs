//! A search's answers, as they are pencilled over its level.

use crate::analysis::trace::replay;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, vector};
use crate::level::tiles::{cell_at, corner_of};
use crate::search::grid::Grid;
use crate::search::playtest::{DeadlyPlace, Grade, Playtest, Skill, in_short};
use crate::search::{Difficulty, Findings, Visit};
use crate::sim::{Inputs, Simulation, State};
use crate::sketch::colour::{Colour, GREEN, OCHRE, PENCIL, RED, SCARF, VIOLET};
use crate::sketch::figures::level_picture;
use crate::sketch::{Canvas, ellipse, marks};
use crate::tick::milliseconds;

/// Of the way into a trap, this many ticks are drawn.
const WAY_IN_TICKS: usize = 150;
/// A moment colours the route from this many ticks before it to this many after.
const COLOURED: (usize, usize) = (6, 30);
/// At most so many deaths are drawn, and so many of the worst places named.
const MOST_BLOTS: usize = 1500;
const NAMED_PLACES: usize = 3;
const BLOCKED: &str = "blocked";

/// It needs no level to be drawn, so it can stay up, marked as stale, after an edit.
#[derive(Default)]
pub struct Markup {
    shading: Option<(Grid<bool>, Colour)>,
    trails: Vec<(Vec<Point>, Colour)>,
    rings: Vec<(Point, &'static str)>,
    crosses: Vec<(Point, &'static str)>,
    /// Moments that need timing, with their windows, tightest first; and the take-offs that are blind.
    moments: Vec<(Point, Grade, u32)>,
    blind: Vec<Point>,
    /// Where novices died, and the worst of those places.
    blots: Vec<Point>,
    worst: Vec<DeadlyPlace>,
}

fn colour_of(grade: Grade) -> Colour {
    match grade {
        Grade::Easy => GREEN,
        Grade::Fair => OCHRE,
        Grade::Tight => SCARF,
        Grade::Hard | Grade::Brutal => RED,
    }
}

fn trail(rules: &Simulation, start: &State, inputs: &Inputs) -> Vec<Point> {
    let mut trail = Vec::new();
    replay(&rules.unwatched(), start.clone(), inputs, |state, _| {
        trail.push(centre_of(state.feet()))
    });
    trail
}

fn middle_of_pickup((kind, at): (&str, Point)) -> Point {
    if kind == "star" {
        at
    } else {
        at + vector(0.2, 0.7)
    }
}

/// The level as SVG, with the `findings` of a search from `start` over it. `has_been_everywhere` says
/// whether that search went on past the first route.
pub fn picture_with_findings(
    rules: &Simulation,
    start: &State,
    findings: Option<&Findings>,
    has_been_everywhere: bool,
) -> String {
    let mut markups = Vec::new();
    if let Some(findings) = findings {
        let shades = findings.route.is_none() || has_been_everywhere;
        markups.push(Markup::reach(rules, findings, shades));
        markups.push(Markup::route(rules, start, findings));
        markups.push(Markup::traps(rules, start, findings));
        markups.extend(findings.playtest.as_deref().map(Markup::deaths));
    }
    let top = markups.iter().map(Markup::top).fold(f64::MIN, f64::max);
    level_picture(rules, start, top, &|canvas| {
        for markup in &markups {
            markup.draw(canvas, false);
        }
    })
}

impl Markup {
    /// The route, or where the way stops.
    pub fn route(rules: &Simulation, start: &State, findings: &Findings) -> Self {
        // The moments are of a run of the players' own, and with medals the route is par instead.
        let rated = findings.difficulty().filter(|_| findings.medals.is_none());
        if let Some((route, difficulty)) = findings.route().zip(rated) {
            return Self::rated(&trail(rules, start, route), difficulty);
        }
        let trails = findings
            .route
            .iter()
            .map(|route| (trail(rules, start, route), PENCIL));
        let crosses = findings.blocked.map(|feet| (centre_of(feet), BLOCKED));
        Self {
            trails: trails.collect(),
            crosses: crosses.into_iter().collect(),
            ..Self::default()
        }
    }

    fn rated(trail: &[Point], difficulty: &Difficulty) -> Self {
        let mut moments: Vec<_> = difficulty.moments().iter().collect();
        moments.sort_by_key(|moment| moment.window());
        let (mut markup, mut grades) = (Self::default(), vec![None; trail.len()]);
        for moment in moments {
            let (tick, grade, at) = (
                moment.tick() as usize,
                moment.grade(),
                centre_of(moment.feet),
            );
            let near =
                &mut grades[tick.saturating_sub(COLOURED.0)..trail.len().min(tick + COLOURED.1)];
            near.iter_mut()
                .for_each(|slot| *slot = slot.or(Some(grade)));
            markup.moments.push((at, grade, moment.window()));
        }
        let graded: Vec<_> = trail.iter().zip(grades).collect();
        let stretches = graded.chunk_by(|a, b| a.1 == b.1);
        markup.trails = stretches
            .map(|stretch| {
                (
                    stretch.iter().map(|graded| *graded.0).collect(),
                    stretch[0].1.map_or(PENCIL, colour_of),
                )
            })
            .collect();
        Self {
            blind: difficulty.blind.iter().copied().map(centre_of).collect(),
            ..markup
        }
    }

    /// The death map.
    pub fn deaths(playtest: &Playtest) -> Self {
        let deaths = playtest.attempts[Skill::Novice as usize]
            .iter()
            .flat_map(|attempt| &attempt.deaths);
        let mut jitter = fastrand::Rng::with_seed(0);
        // Many die on the very same spot, which would look like one.
        let mut scatter = || vector(jitter.f64() - 0.5, jitter.f64() - 0.5) * 0.7;
        Self {
            blots: deaths
                .take(MOST_BLOTS)
                .map(|death| centre_of(death.feet) + scatter())
                .collect(),
            worst: playtest.worst_places().take(NAMED_PLACES).collect(),
            ..Self::default()
        }
    }

    /// Rings what was not reached, and if it `shades`, shades where the body has been.
    pub fn reach(rules: &Simulation, findings: &Findings, shades: bool) -> Self {
        let goals = rules
            .level
            .goals
            .iter()
            .filter(|_| findings.route.is_none());
        let missed = findings.missed(rules.level).map(middle_of_pickup);
        let rings = missed.chain(goals.map(|foot| foot + vector(0.3, 1.0)));
        Self {
            shading: shades.then(|| {
                (
                    findings.visits.map(|visit| *visit != Visit::Never),
                    GREEN.faded(0.13),
                )
            }),
            rings: rings.map(|at| (at, "not reached")).collect(),
            ..Self::default()
        }
    }

    pub fn traps(rules: &Simulation, start: &State, findings: &Findings) -> Self {
        let traps = findings
            .traps
            .as_ref()
            .map_or(&[][..], |report| &report.traps);
        let way_in = |inputs| {
            let mut trail = trail(rules, start, inputs);
            (
                trail.split_off(trail.len().saturating_sub(WAY_IN_TICKS)),
                RED,
            )
        };
        let lost_stars = findings
            .dead_ends(rules.level)
            .filter(|(kind, _)| *kind == "star");
        Self {
            shading: findings
                .traps
                .as_ref()
                .map(|report| (report.area.clone(), RED.faded(0.22))),
            trails: traps.iter().map(|trap| way_in(&trap.way_in)).collect(),
            rings: lost_stars.map(|(_, at)| (at, "no way on")).collect(),
            crosses: traps
                .iter()
                .map(|trap| (centre_of(trap.at), "trap"))
                .collect(),
            ..Self::default()
        }
    }

    /// The highest point of its trails.
    pub fn top(&self) -> f64 {
        self.trails
            .iter()
            .flat_map(|(trail, _)| trail)
            .map(|at| at.y)
            .fold(0.0, f64::max)
    }

    /// What is stale is drawn in faint pencil.
    pub fn draw(&self, canvas: &mut dyn Canvas, is_stale: bool) {
        let inks = canvas.inks();
        let ink = |colour: Colour| match colour {
            _ if is_stale => inks.pencil.faded(0.4),
            PENCIL => inks.pencil,
            RED => inks.danger,
            GREEN => inks.mover,
            VIOLET => inks.compare,
            _ => colour,
        };
        if let Some((cells, colour)) = &self.shading {
            shade(
                canvas,
                cells,
                if is_stale {
                    PENCIL.faded(0.06)
                } else {
                    *colour
                },
            );
        }
        for (trail, colour) in &self.trails {
            marks::dots(
                canvas,
                trail.iter().copied().step_by(2),
                0.065,
                ink(*colour).faded(0.85),
            );
        }
        let (view, size) = (
            canvas.view().padded(2.0),
            (12.0 / canvas.scale()).clamp(0.5, 2.0),
        );
        let label = |canvas: &mut dyn Canvas, text: &str, at, colour| {
            let text = if is_stale {
                format!("{text}?")
            } else {
                text.into()
            };
            canvas.text(&text, at, ink(colour).letters(size).bold().centred());
        };
        for &centre in self.blots.iter().filter(|centre| view.contains(**centre)) {
            canvas.dot(centre, 0.17, ink(VIOLET).faded(0.3));
        }
        let mut ringed = Vec::<Point>::new();
        for place in self.worst.iter().filter(|place| view.contains(place.at)) {
            let centre = centre_of(place.at);
            // The windows' labels are over the route, so these go under it, and under one another.
            let crowding = ringed
                .iter()
                .filter(|other| (*other - centre).norm() < 8.0 * size)
                .count();
            ringed.push(centre);
            canvas.outline(
                &ellipse(centre, vector(1.5, 1.1), canvas.scale()),
                ink(VIOLET).pen(0.07),
            );
            let text = format!("{} deaths each", in_short(place.deaths));
            label(
                canvas,
                &text,
                centre - vector(0.0, 1.2 + size * (1.0 + 1.2 * crowding as f64)),
                VIOLET,
            );
        }
        for &(centre, text) in self
            .rings
            .iter()
            .filter(|(centre, _)| view.contains(*centre))
        {
            canvas.outline(
                &ellipse(centre, vector(0.85, 0.9), canvas.scale()),
                ink(RED).pen(0.07),
            );
            label(canvas, text, centre + vector(0.0, 1.15), RED);
        }
        for &(centre, text) in self
            .crosses
            .iter()
            .filter(|(centre, _)| view.contains(*centre))
        {
            for arm in [vector(0.33, 0.33), vector(0.33, -0.33)] {
                canvas.line(&[centre - arm, centre + arm], ink(RED).pen(0.13));
            }
            // The way is often blocked just where a trap is.
            let lift = if text == BLOCKED { -0.5 - size } else { 0.65 };
            label(canvas, text, centre + vector(0.0, lift), RED);
        }
        // The tighter, the larger, so that the colour is not all that says so.
        let mut labelled = Vec::<Point>::new();
        for (rank, &(centre, grade, window)) in self.moments.iter().enumerate() {
            let is_clear = |place: &Point| {
                (place.x - centre.x).abs() > 4.5 * size || (place.y - centre.y).abs() > 1.3 * size
            };
            if view.contains(centre) {
                canvas.dot(
                    centre,
                    0.13 + 0.045 * f64::from(grade as u8),
                    ink(colour_of(grade)),
                );
                if (rank == 0 || grade > Grade::Easy) && labelled.iter().all(is_clear) {
                    let text = format!("{} ms", milliseconds(window));
                    label(canvas, &text, centre + vector(0.0, 0.6), colour_of(grade));
                    labelled.push(centre);
                }
            }
        }
        for &centre in self.blind.iter().filter(|centre| view.contains(**centre)) {
            let (eye, pen) = (centre + vector(0.0, 1.7), ink(VIOLET).pen(0.07));
            canvas.outline(&ellipse(eye, vector(0.5, 0.26), canvas.scale()), pen);
            canvas.dot(eye, 0.13, ink(VIOLET));
            canvas.line(&[eye - vector(0.5, 0.4), eye + vector(0.5, 0.4)], pen);
            label(canvas, "blind", eye + vector(0.0, 0.6), VIOLET);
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
                    canvas.wash(
                        Bounds::between(corner_of((from, y)), corner_of((x, y + 1))),
                        colour,
                    );
                    start = None;
                }
                _ => {}
            }
        }
    }
}
