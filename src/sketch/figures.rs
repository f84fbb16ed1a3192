//! Whole pictures, as SVG: a level with its route, and jumps side by side.

use super::Canvas;
use super::colour::{Colour, GREEN, INK, PENCIL, RED, SCARF, VIOLET};
use super::handwriting::width_of;
use super::hero::{Costume, draw_hero};
use super::marks::{self, highlight};
use super::page::{NoteStyle, Page, Snapshot};
use super::paper::PAPERS;
use super::pose::Figure;
use super::sheet::draw_ruling;
use super::svg::Svg;
use crate::analysis::camera::{MARGIN_BOTTOM_LEFT, MARGIN_TOP_RIGHT};
use crate::analysis::measure::Measurements;
use crate::file::{decimal, to_places};
use crate::geometry::{Bounds, point, vector};
use crate::sim::{Simulation, State};

/// The picture of a large level is scaled down to about this many pixels a side.
const LARGEST_PICTURE: f64 = 8000.0;

/// The level as SVG. `draw_marks` draws over it, no higher than `top_of_marks`.
pub fn level_picture(
    rules: &Simulation,
    start: &State,
    top_of_marks: f64,
    draw_marks: &dyn Fn(&mut dyn Canvas),
) -> String {
    let level = rules.level;
    let mut view = level.bounds();
    view.max.y = top_of_marks.clamp(view.max.y, view.max.y + 50.0).ceil() + 2.5;
    view.min -= MARGIN_BOTTOM_LEFT;
    view.max += MARGIN_TOP_RIGHT;
    view = view.grown(vector(((16.0 - view.size().x) / 2.0).max(0.0), 0.0));

    let page = Page::new(level);
    let mut svg = Svg::new(
        view,
        (LARGEST_PICTURE / view.size().amax()).min(24.0),
        page.paper,
    );
    let notes = NoteStyle {
        key_for: &str::to_uppercase,
        written: &[],
        zoom: 1.0,
    };
    page.draw_still(&mut svg, level);
    page.draw_moving(
        &mut svg,
        level,
        &Snapshot::still(start, rules.profile),
        &notes,
    );
    draw_marks(&mut svg);
    draw_hero(
        &mut svg,
        &Figure::standing(start.feet(), 1.0),
        Costume::of(rules, None, &page.paper.inks),
    );
    title(&mut svg, level.name(), 0.0, 0.9);
    svg.finish(level.name())
}

fn title(svg: &mut Svg, text: &str, left: f64, size: f64) {
    let at = point(left + 1.2 * size, svg.view().max.y - 1.5 * size);
    highlight(
        svg,
        at - vector(0.0, 0.35 * size),
        width_of(text) * size,
        0.22 * size,
    );
    svg.text(text, at, svg.inks().line.letters(size).bold());
}

/// The least round number, 1, 2 or 5 times a power of ten, that fits `span` into `squares`.
pub fn round_step(span: f64, squares: f64) -> f64 {
    let least = span / squares;
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

/// Height against time for each jump, held and tapped, with a dot for each tick.
pub fn jump_picture(jumps: &[Measurements]) -> String {
    /// The size of the plot, in squares of the paper.
    const WIDTH: f64 = 20.0;
    const HEIGHT: f64 = 10.0;
    const COLOURS: [Colour; 6] = [INK, SCARF, GREEN, VIOLET, RED, PENCIL];
    let most = |figure: fn(&Measurements) -> f64| jumps.iter().map(figure).fold(1e-3, f64::max);
    // What one square stands for on each axis.
    let seconds = round_step(most(|jump| f64::from(jump.air_ticks) / jump.hz), WIDTH);
    let tiles = round_step(most(|jump| jump.apex), HEIGHT);
    let legend = jumps.len() as f64 * 0.8 + 1.0;
    let view = Bounds {
        min: point(-2.5, -2.0 - legend),
        max: point(WIDTH + 1.5, HEIGHT + 2.5),
    };
    let mut svg = Svg::new(view, 40.0, &PAPERS[0]);
    draw_ruling(&mut svg, view);
    title(&mut svg, "Standing jumps", view.min.x, 0.65);

    let label = PENCIL.letters(0.38);
    let number = |value: f64| decimal(to_places(value, 6));
    svg.line(
        &[point(0.0, HEIGHT), point(0.0, 0.0), point(WIDTH, 0.0)],
        INK.pen(0.07),
    );
    for square in (0..=WIDTH as u32).step_by(2).map(f64::from) {
        svg.text(
            &number(square * seconds),
            point(square, -0.65),
            label.centred(),
        );
        if square <= HEIGHT {
            svg.text(
                &number(square * tiles),
                point(-0.3, square - 0.13),
                label.flush_right(),
            );
        }
    }
    svg.text("seconds", point(WIDTH, -1.3), label.flush_right());
    svg.text("tiles", point(0.3, HEIGHT + 0.1), label);

    for (index, (jump, colour)) in jumps.iter().zip(COLOURS.into_iter().cycle()).enumerate() {
        for (heights, colour) in [
            (&jump.tap_heights, colour.faded(0.35)),
            (&jump.heights, colour),
        ] {
            let ticks = heights.iter().enumerate().step_by(heights.len() / 2000 + 1);
            let arc: Vec<_> = ticks
                .map(|(tick, height)| point(tick as f64 / jump.hz / seconds, height / tiles))
                .collect();
            svg.line(&arc, colour.faded(0.5).pen(0.03));
            marks::dots(&mut svg, arc, 0.06, colour);
        }
        let at = point(0.0, -2.2 - index as f64 * 0.8);
        let Measurements {
            name,
            apex,
            rise_ticks,
            air_ticks,
            hz,
            ..
        } = jump;
        svg.dot(at + vector(0.1, 0.15), 0.13, colour);
        let summary = format!(
            "{name}: {apex:.2} tiles, {rise_ticks} ticks up, {air_ticks} in the air, at {hz} Hz"
        );
        svg.text(&summary, at + vector(0.5, 0.0), colour.letters(0.45));
    }
    svg.text(
        "A dot for each tick. The faint arcs are taps.",
        point(0.0, view.min.y + 0.6),
        label,
    );
    svg.finish("Standing jumps")
}
