//! A search's findings, drawn over its level: the route, traps, deaths and what was not reached.

use crate::analysis::trace::replay;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, vector};
use crate::level::tiles::{cell_at, corner_of};
use crate::search::grid::Grid;
use crate::search::playtest::{DeadlyPlace, Grade, Playtest, Skill, format_deaths};
use crate::search::{Difficulty, Findings, Visit};
use crate::sim::{Inputs, Simulation, State};
use crate::sketch::colour::{Colour, GREEN, OCHRE, PENCIL, RED, SCARF, VIOLET};
use crate::sketch::figures::level_picture;
use crate::sketch::paper::Inks;
use crate::sketch::{Canvas, ellipse, marks};
use crate::tick::milliseconds;

/// Of the way into a trap, this many ticks are drawn.
const WAY_IN_TICKS: usize = 150;
/// A timed jump colours the route for this many ticks before it, and this many after.
const COLOURED_TICKS_BEFORE: usize = 6;
const COLOURED_TICKS_AFTER: usize = 30;
const MOST_DEATHS_DRAWN: usize = 1500;
/// How many of the deadliest places are ringed and labelled.
const NAMED_PLACES: usize = 3;
const BLOCKED: &str = "blocked";

/// Marks to draw. They hold no reference to the level, so they can stay on show, as stale, after an edit.
#[derive(Default)]
pub struct Markup {
    shading: Option<(Grid<bool>, Colour)>,
    trails: Vec<(Vec<Point>, Colour)>,
    rings: Vec<(Point, &'static str)>,
    crosses: Vec<(Point, &'static str)>,
    /// Each jump that needs timing, with its grade and its window in ticks. The tightest is first.
    moments: Vec<(Point, Grade, u32)>,
    /// Where the player has to jump before the landing is in view.
    blind_jumps: Vec<Point>,
    /// Where simulated novices died.
    deaths: Vec<Point>,
    /// The worst places, each with its deaths for each novice if the level has a rating.
    deadliest_places: Vec<(Point, Option<f64>)>,
}

/// How marks are coloured and labelled on one canvas.
#[derive(Clone, Copy)]
struct Style {
    inks: &'static Inks,
    is_stale: bool,
    /// The size of labels, in tiles.
    text_size: f64,
    /// Marks whose centres are outside this are left out.
    view: Bounds,
}

impl Style {
    /// The paper's own ink for a mark's colour.
    fn ink(self, colour: Colour) -> Colour {
        match colour {
            _ if self.is_stale => self.inks.pencil.faded(0.4),
            PENCIL => self.inks.pencil,
            RED => self.inks.danger,
            GREEN => self.inks.mover,
            VIOLET => self.inks.compare,
            _ => colour,
        }
    }

    fn label(self, canvas: &mut dyn Canvas, text: &str, at: Point, colour: Colour) {
        let doubt = if self.is_stale { "?" } else { "" };
        let lettering = self.ink(colour).letters(self.text_size).bold().centred();
        canvas.text(&format!("{text}{doubt}"), at, lettering);
    }
}

fn colour_of(grade: Grade) -> Colour {
    match grade {
        Grade::Easy => GREEN,
        Grade::Fair => OCHRE,
        Grade::Tight => SCARF,
        Grade::Hard | Grade::Brutal => RED,
    }
}

/// The body's centre on each tick of a run.
fn trail(rules: &Simulation, start: &State, inputs: &Inputs) -> Vec<Point> {
    let mut trail = Vec::new();
    replay(
        &rules.with_lazy_ropes(),
        start.clone(),
        inputs,
        |state, _| trail.push(centre_of(state.feet())),
    );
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
        // The moments belong to a simulated player's run. With medals the route is the par run, which
        // they do not fit.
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

    /// The route, coloured round each timed jump by that jump's grade.
    fn rated(trail: &[Point], difficulty: &Difficulty) -> Self {
        let mut moments: Vec<_> = difficulty.moments().iter().collect();
        moments.sort_by_key(|moment| moment.window());
        let mut markup = Self {
            blind_jumps: difficulty.blind.iter().copied().map(centre_of).collect(),
            ..Self::default()
        };
        let mut grades = vec![None; trail.len()];
        for moment in moments {
            let tick = moment.tick() as usize;
            let first = tick.saturating_sub(COLOURED_TICKS_BEFORE);
            let end = trail.len().min(tick + COLOURED_TICKS_AFTER);
            // Where two overlap, the tighter one came first and keeps its colour.
            for grade in &mut grades[first..end] {
                grade.get_or_insert(moment.grade());
            }
            markup
                .moments
                .push((centre_of(moment.feet), moment.grade(), moment.window()));
        }
        let graded: Vec<_> = trail.iter().copied().zip(grades).collect();
        for stretch in graded.chunk_by(|(_, a), (_, b)| a == b) {
            let (_, grade) = stretch[0];
            let points = stretch.iter().map(|&(at, _)| at).collect();
            markup
                .trails
                .push((points, grade.map_or(PENCIL, colour_of)));
        }
        markup
    }

    /// The death map.
    pub fn deaths(playtest: &Playtest) -> Self {
        let deaths = playtest.attempts[Skill::Novice as usize]
            .iter()
            .flat_map(|attempt| &attempt.deaths);
        let mut jitter = fastrand::Rng::with_seed(0);
        // Many die on the very same spot, which would look like one.
        let mut offset = || vector(jitter.f64() - 0.5, jitter.f64() - 0.5) * 0.7;
        let is_rated = playtest.rating.is_ok();
        let ring = |place: DeadlyPlace| (place.at, is_rated.then_some(place.deaths));
        Self {
            deaths: deaths
                .take(MOST_DEATHS_DRAWN)
                .map(|death| centre_of(death.feet) + offset())
                .collect(),
            deadliest_places: playtest
                .worst_places()
                .take(NAMED_PLACES)
                .map(ring)
                .collect(),
            ..Self::default()
        }
    }

    /// Rings what was not reached. With `shades`, it also shades every cell that the search visited.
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
        let style = Style {
            inks: canvas.inks(),
            is_stale,
            text_size: (12.0 / canvas.scale()).clamp(0.5, 2.0),
            view: canvas.view().padded(2.0),
        };
        if let Some((cells, colour)) = &self.shading {
            let colour = if is_stale {
                PENCIL.faded(0.06)
            } else {
                *colour
            };
            shade(canvas, cells, colour);
        }
        for (trail, colour) in &self.trails {
            let colour = style.ink(*colour).faded(0.85);
            marks::dots(canvas, trail.iter().copied().step_by(2), 0.065, colour);
        }
        self.draw_deaths(canvas, style);
        self.draw_rings_and_crosses(canvas, style);
        self.draw_moments(canvas, style);
        self.draw_blind_jumps(canvas, style);
    }

    fn draw_deaths(&self, canvas: &mut dyn Canvas, style: Style) {
        let Style {
            view, text_size, ..
        } = style;
        for &centre in self.deaths.iter().filter(|at| view.contains(**at)) {
            canvas.dot(centre, 0.17, style.ink(VIOLET).faded(0.3));
        }
        let mut ringed = Vec::<Point>::new();
        let is_in_view = |(at, _): &&(Point, Option<f64>)| view.contains(*at);
        for &(at, deaths) in self.deadliest_places.iter().filter(is_in_view) {
            let centre = centre_of(at);
            let ring = ellipse(centre, vector(1.5, 1.1), canvas.scale());
            canvas.outline(&ring, style.ink(VIOLET).pen(0.07));
            let Some(deaths) = deaths else { continue };
            // The moments' labels are over the route, so these go under it, and under one another.
            let neighbours = ringed
                .iter()
                .filter(|other| (*other - centre).norm() < 8.0 * text_size)
                .count();
            let stacked = 1.2 * text_size * neighbours as f64;
            let mut label = centre - vector(0.0, 1.2 + text_size + stacked);
            if label.y < 0.0 {
                // Under the map is the desk, where ink cannot be read. Over the ring it could meet a
                // moment's label, so it goes inside, just above the dots.
                label = centre + vector(0.0, 0.45 + stacked);
            }
            let text = format!("{} deaths each", format_deaths(deaths));
            style.label(canvas, &text, label, VIOLET);
            ringed.push(centre);
        }
    }

    fn draw_rings_and_crosses(&self, canvas: &mut dyn Canvas, style: Style) {
        let is_in_view = |(centre, _): &&(Point, &str)| style.view.contains(*centre);
        for &(centre, text) in self.rings.iter().filter(is_in_view) {
            let ring = ellipse(centre, vector(0.85, 0.9), canvas.scale());
            canvas.outline(&ring, style.ink(RED).pen(0.07));
            style.label(canvas, text, centre + vector(0.0, 1.15), RED);
        }
        for &(centre, text) in self.crosses.iter().filter(is_in_view) {
            for arm in [vector(0.33, 0.33), vector(0.33, -0.33)] {
                canvas.line(&[centre - arm, centre + arm], style.ink(RED).pen(0.13));
            }
            // The way is often blocked just where a trap is, so one label goes below and one above.
            let lift = if text == BLOCKED {
                -0.5 - style.text_size
            } else {
                0.65
            };
            style.label(canvas, text, centre + vector(0.0, lift), RED);
        }
    }

    /// Labels the tightest moment, and each other one that is not easy, where there is room.
    fn draw_moments(&self, canvas: &mut dyn Canvas, style: Style) {
        let mut labelled = Vec::<Point>::new();
        for (rank, &(centre, grade, window)) in self.moments.iter().enumerate() {
            if !style.view.contains(centre) {
                continue;
            }
            // A tighter moment has a larger dot, so that colour is not the only sign.
            let radius = 0.13 + 0.045 * f64::from(grade as u8);
            canvas.dot(centre, radius, style.ink(colour_of(grade)));
            let is_clear = |other: &Point| {
                (other.x - centre.x).abs() > 4.5 * style.text_size
                    || (other.y - centre.y).abs() > 1.3 * style.text_size
            };
            if (rank == 0 || grade > Grade::Easy) && labelled.iter().all(is_clear) {
                let text = format!("{} ms", milliseconds(window));
                style.label(canvas, &text, centre + vector(0.0, 0.6), colour_of(grade));
                labelled.push(centre);
            }
        }
    }

    /// Draws a crossed-out eye over each.
    fn draw_blind_jumps(&self, canvas: &mut dyn Canvas, style: Style) {
        let pen = style.ink(VIOLET).pen(0.07);
        for &centre in self
            .blind_jumps
            .iter()
            .filter(|at| style.view.contains(**at))
        {
            let eye = centre + vector(0.0, 1.7);
            canvas.outline(&ellipse(eye, vector(0.5, 0.26), canvas.scale()), pen);
            canvas.dot(eye, 0.13, pen.colour);
            canvas.line(&[eye - vector(0.5, 0.4), eye + vector(0.5, 0.4)], pen);
            style.label(canvas, "blind", eye + vector(0.0, 0.6), VIOLET);
        }
    }
}

/// Fills the marked cells that are in view, with one box for each unbroken run in a row.
fn shade(canvas: &mut dyn Canvas, cells: &Grid<bool>, colour: Colour) {
    let [(left, bottom), (right, top)] =
        [canvas.view().min, canvas.view().max].map(|corner| cells.clamped(cell_at(corner)));
    for y in bottom..=top {
        let mut start = None;
        for x in left..=right + 1 {
            match (start, x <= right && cells[(x, y)]) {
                (None, true) => start = Some(x),
                (Some(from), false) => {
                    canvas.fill_box(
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
