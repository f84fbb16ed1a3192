//! What is written over a level while it is played.

use super::tally::{star_slot, stopwatch};
use crate::file::Error;
use crate::geometry::{Bounds, point, vector};
use crate::sim::State;
use crate::sketch::colour::{BLACK, Colour, GREEN, INK, PENCIL, RED, hex};
use crate::sketch::{Canvas, Face};
use crate::tick::seconds;
use crate::ui::menu::card;
use crate::ui::paint::Painter;

/// A slip of paper behind writing, so that it can be read over the ground too.
fn backing(painter: &mut Painter, area: Bounds) {
    let corners = area.corners();
    painter.fill_convex(
        &corners.map(|corner| corner + vector(0.06, -0.08)),
        BLACK.faded(0.16),
    );
    painter.fill_convex(&corners, hex(0xfffbe0));
}

/// The areas of `page` that the title and the clock may cover, in that order.
pub fn corners(page: Bounds) -> [Bounds; 2] {
    let top_left = point(page.min.x, page.max.y);
    [
        Bounds::between(top_left, top_left + vector(10.5, -1.6)),
        Bounds::between(page.max, page.max - vector(3.8, 1.6)),
    ]
}

pub fn draw_title(painter: &mut Painter, title: &str, stars: usize, state: &State) {
    let view = painter.view();
    let corner = point(view.min.x + 0.65, view.max.y - 1.0);
    let lettering = INK.letters(0.62).bold();
    let width = painter.width_of(title, lettering).min(14.0);
    let tally_width = match stars {
        0 => 0.0,
        1..=5 => 0.2 + stars as f64 * 0.64,
        _ => 3.4,
    };
    let slip = Bounds::between(
        corner + vector(-0.3, 0.72),
        corner + vector(width + tally_width + 0.3, -0.32),
    );
    backing(painter, slip);
    painter.text_fitted(title, corner, lettering, 14.0);
    let first = corner + vector(width + 0.6, 0.2);
    if stars > 5 {
        star_slot(painter, first, 0.29, true);
        painter.text(
            &format!("{}/{stars}", state.stars_taken()),
            first + vector(0.45, -0.17),
            INK.letters(0.48),
        );
    } else {
        for star in 0..stars {
            let at = first + vector(star as f64 * 0.64, 0.0);
            star_slot(painter, at, 0.29, state.stars.contains(star));
        }
    }
}

/// Time gained in green and with a minus, or time lost in red and with a plus.
pub fn difference(ticks: i64) -> (String, Colour) {
    let (sign, colour) = if ticks <= 0 {
        ('−', GREEN)
    } else {
        ('+', RED)
    };
    (
        format!("{sign}{:.2}", seconds(ticks.unsigned_abs() as u32)),
        colour,
    )
}

pub fn draw_clock(painter: &mut Painter, ticks: u32, split: Option<i64>) {
    let corner = painter.view().max - vector(0.65, 1.0);
    let lettering = INK.letters(0.62).flush_right();
    let time = stopwatch(ticks);
    let width = painter.width_of(&time, lettering);
    backing(
        painter,
        Bounds::between(
            corner + vector(0.3, 0.72),
            corner - vector(width + 0.3, if split.is_some() { 0.95 } else { 0.32 }),
        ),
    );
    painter.text(&time, corner, lettering);
    if let Some((text, colour)) = split.map(difference) {
        painter.text(
            &text,
            corner - vector(0.0, 0.7),
            colour.letters(0.48).flush_right(),
        );
    }
}

/// Lines of pencil under the clock, where they hide no floor.
pub fn draw_remarks(painter: &mut Painter, remarks: &[(String, Colour)]) {
    let room = painter.view().size().x - 2.0;
    for (line, (text, colour)) in remarks.iter().enumerate() {
        let at = painter.view().max - vector(0.65, 2.7 + line as f64 * 0.85);
        let lettering = colour.letters(0.5).flush_right();
        let width = painter.width_of(text, lettering).min(room);
        backing(
            painter,
            Bounds::between(at - vector(width + 0.2, 0.22), at + vector(0.3, 0.54)),
        );
        painter.text_fitted(text, at, lettering, room);
    }
}

/// The errors in a level file that failed to reload, as the command line would print them.
pub fn draw_error(painter: &mut Painter, error: &Error) {
    const MOST_LINES: usize = 13;
    const COLUMNS: usize = 104;
    let text = error.to_string();
    let broken = |line: &str| {
        line.chars()
            .collect::<Vec<_>>()
            .chunks(COLUMNS)
            .map(String::from_iter)
            .collect::<Vec<_>>()
    };
    let mut lines: Vec<_> = text.lines().flat_map(broken).take(MOST_LINES + 1).collect();
    if let Some(last) = lines.get_mut(MOST_LINES) {
        *last = "… `jumpnote check` shows the rest".into();
    }
    let top = painter.view().max.y - 2.9;
    card(
        painter,
        Bounds::between(
            point(-14.4, top),
            point(14.4, top - 1.5 - lines.len() as f64 * 0.56),
        ),
    );
    painter.text(
        "The file has an error, so this is its last good version.",
        point(-13.9, top - 0.75),
        PENCIL.letters(0.46),
    );
    for (index, line) in lines.iter().enumerate() {
        let colour = if line.starts_with("error") || line.trim_matches([' ', '|', '^']).is_empty() {
            RED
        } else {
            INK
        };
        painter.text(
            line,
            point(-13.9, top - 1.5 - index as f64 * 0.56),
            colour.letters(0.42).face(Face::Monospace),
        );
    }
}
