//! Menus and cards, worked by keyboard, mouse or gamepad alike. Lengths are squares of the page.

use std::hash::BuildHasher;

use super::input::{Input, Press};
use super::paint::{Painter, Viewport};
use super::screen::Context;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::host::{Key, MouseButton};
use crate::save::bindings::Control;
use crate::sketch::colour::{BLACK, INK, PENCIL, hex};
use crate::sketch::marks::highlight;
use crate::sketch::paper::PAPERS;
use crate::sketch::{Align, Canvas, Lettering, sheet};

/// A menu's sheet has its margin at this x, and is so wide.
pub const MARGIN: f64 = -13.4;
const SHEET_WIDTH: f64 = 28.3;

/// An arrow key goes to the nearest item that way. Distance to the side counts this many times
/// over, so that it keeps to its row or column.
const SIDEWAYS_COST: f64 = 3.0;

#[derive(Default)]
pub struct Menu {
    pub selected: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    None,
    Choose(usize),
    /// Left or right on an item with no neighbour that way: -1 or 1.
    Adjust(usize, i32),
    Back,
}

/// The control that a press stands for in a menu, where Jump chooses and Pause goes back. The
/// arrows, Enter and Esc always work, so that no binding can lock a player out.
fn meaning(input: &Input, press: &Press) -> Option<Control> {
    match press.key {
        Key::Left | Key::PadLeft => Some(Control::Left),
        Key::Right | Key::PadRight => Some(Control::Right),
        Key::Up | Key::PadUp => Some(Control::Up),
        Key::Down | Key::PadDown => Some(Control::Down),
        Key::Enter | Key::KpEnter | Key::PadSouth => Some(Control::Jump),
        Key::Escape | Key::PadEast => Some(Control::Pause),
        _ => input.control_for(press),
    }
}

impl Menu {
    /// `areas` are where the items are.
    pub fn update(&mut self, areas: &[Bounds], cx: &Context) -> Action {
        self.selected = self.selected.min(areas.len() - 1);
        let before = self.selected;
        let action = self
            .follow_mouse(areas, cx)
            .or_else(|| self.follow_keys(areas, &cx.input))
            .unwrap_or(Action::None);
        if matches!(action, Action::Choose(_)) {
            cx.sound.effect("choose");
        } else if self.selected != before {
            cx.sound.effect("select");
        }
        action
    }

    fn follow_mouse(&mut self, areas: &[Bounds], cx: &Context) -> Option<Action> {
        let under = |pixel: Vector| {
            areas
                .iter()
                .position(|area| area.contains(Viewport::page(cx.window).to_plane(pixel)))
        };
        if cx.input.mouse.has_moved
            && let Some(hovered) = under(cx.input.mouse.at)
        {
            self.selected = hovered;
        }
        let click = cx
            .input
            .mouse
            .clicks
            .iter()
            .find(|click| click.button == MouseButton::Left && click.is_down)?;
        self.selected = under(click.at)?;
        Some(Action::Choose(self.selected))
    }

    fn follow_keys(&mut self, areas: &[Bounds], input: &Input) -> Option<Action> {
        for press in &input.presses {
            let way = match meaning(input, press) {
                Some(Control::Left) => vector(-1.0, 0.0),
                Some(Control::Right) => vector(1.0, 0.0),
                Some(Control::Up) => vector(0.0, 1.0),
                Some(Control::Down) => vector(0.0, -1.0),
                Some(Control::Jump) if !press.is_repeat => {
                    return Some(Action::Choose(self.selected));
                }
                Some(Control::Pause) if !press.is_repeat => return Some(Action::Back),
                _ => continue,
            };
            let offset = |index: usize| areas[index].centre() - areas[self.selected].centre();
            let cost = |index: &usize| {
                offset(*index).dot(&way) + SIDEWAYS_COST * offset(*index).perp(&way).abs()
            };
            let ahead = (0..areas.len()).filter(|&index| offset(index).dot(&way) > 0.5);
            // Past the last row it wraps round to the first.
            let wrapped = (0..areas.len())
                .filter(|_| way.y != 0.0)
                .min_by(|a, b| cost(a).total_cmp(&cost(b)));
            match ahead.min_by(|a, b| cost(a).total_cmp(&cost(b))).or(wrapped) {
                Some(next) => self.selected = next,
                None => return Some(Action::Adjust(self.selected, way.x as i32)),
            }
        }
        None
    }

    /// Draws a column of plain choices, with highlighter over the selected one.
    pub fn draw_choices(
        &self,
        painter: &mut Painter,
        areas: &[Bounds],
        labels: &[impl AsRef<str>],
        lettering: Lettering,
    ) {
        for (index, (area, label)) in areas.iter().zip(labels).enumerate() {
            let label = label.as_ref();
            let middle = area.centre().y;
            let width = painter.width_of(label, lettering).min(area.size().x);
            let left = if lettering.align == Align::Centre {
                area.centre().x - width / 2.0
            } else {
                area.min.x
            };
            if index == self.selected {
                highlight(
                    painter,
                    point(left - 0.05, middle),
                    width + 0.1,
                    lettering.size * 1.15,
                );
                pointer(painter, point(left - 0.75, middle));
            }
            let x = if lettering.align == Align::Centre {
                area.centre().x
            } else {
                left
            };
            painter.text_fitted(
                label,
                point(x, middle - lettering.size * 0.3),
                lettering,
                area.size().x,
            );
        }
    }

    /// Marks the selected item of a grid or a table.
    pub fn draw_selection(&self, painter: &mut Painter, areas: &[Bounds]) {
        if let Some(area) = areas.get(self.selected) {
            let thickness = area.size().y * 0.85;
            let left = point(area.min.x + thickness / 2.0, area.centre().y);
            highlight(painter, left, area.size().x - thickness, thickness);
        }
    }
}

fn pointer(painter: &mut Painter, tip: Point) {
    painter.line(
        &[tip + vector(-0.2, 0.18), tip, tip + vector(-0.2, -0.18)],
        INK.pen(0.07),
    );
}

/// `count` rows of this `size`, from the middle of the first one's top edge down.
pub fn rows(top: Point, size: Vector, count: usize) -> Vec<Bounds> {
    (0..count)
        .map(|row| {
            Bounds::around(top - vector(0.0, (row as f64 + 0.5) * size.y), size / 2.0)
                .grown(vector(0.0, -0.02))
        })
        .collect()
}

/// Starts the frame on a clean sheet, with a heading.
pub fn sheet(painter: &mut Painter, title: &str) {
    sheet_with(painter, title, &|_| {});
}

/// Like [`sheet`], plus what `draw` paints. It is cached by `title`, so `draw` must always paint
/// the same for the same title.
pub fn sheet_with(painter: &mut Painter, title: &str, draw: &dyn Fn(&mut Painter)) {
    let viewport = Viewport::page(painter.window);
    let page = rustc_hash::FxBuildHasher.hash_one(title);
    painter.start_page(&PAPERS[0], viewport, page, &|painter| {
        let view = painter.view();
        sheet::draw_ruling(painter, view);
        painter.fill_box(view, painter.inks().paper.faded(0.45));
        draw(painter);
        // `draw_margins` works in a level's coordinates. Shift the view so that x = 0 falls on
        // `MARGIN`, and 100 tiles up so that the bottom of the level's page is out of sight.
        let corner = point(view.min.x - MARGIN, view.max.y + 100.0);
        painter.use_viewport(Viewport::new(corner, Vector::zeros(), viewport.scale));
        sheet::draw_margins(painter, SHEET_WIDTH);
    });
    heading(painter, title, point(MARGIN + 0.7, 7.35), 1.2, 13.0);
}

/// Bold writing over a stroke of highlighter.
pub fn heading(painter: &mut Painter, text: &str, at: Point, size: f64, room: f64) {
    let lettering = INK.letters(size).bold();
    let width = painter.width_of(text, lettering).min(room);
    highlight(
        painter,
        at + vector(0.1, 0.06) * size,
        width - 0.1 * size,
        size * 0.42,
    );
    painter.text_fitted(text, at, lettering, room);
}

/// An index card, taped to the page.
pub fn card(painter: &mut Painter, area: Bounds) {
    for spread in [0.06, 0.14] {
        let shadow = area
            .padded(spread)
            .corners()
            .map(|corner| corner + vector(0.08, -0.12));
        painter.fill_convex(&shadow, BLACK.faded(0.1));
    }
    painter.fill_box(area, hex(0xfffef9));
    painter.outline(&area.corners(), BLACK.faded(0.25).pen(0.025));
    for (x, tilt) in [(area.min.x + 0.25, 0.6), (area.max.x - 0.25, -0.6)] {
        let along = crate::geometry::heading(tilt) * (area.size().y * 0.3).min(1.1);
        let across = vector(-along.y, along.x) * 0.32;
        let middle = point(x, area.max.y - 0.2);
        let tape = [
            -along - across,
            along - across,
            along + across,
            across - along,
        ];
        painter.fill(
            &tape.map(|corner| middle + corner),
            hex(0xe6d6a0).faded(0.7),
        );
    }
}

/// A line of pencil at the foot of the page.
pub fn footnote(painter: &mut Painter, text: &str) {
    let lettering = PENCIL.letters(0.5 * painter.text_zoom).centred();
    painter.text_fitted(text, point(0.75, -8.55), lettering, 27.5);
}

/// Breaks `text` into lines no wider than `room`: at spaces, or else anywhere.
pub fn wrapped(painter: &mut Painter, text: &str, lettering: Lettering, room: f64) -> Vec<String> {
    let mut lines = vec![String::new()];
    for letter in text.chars() {
        let last = lines.len() - 1;
        lines[last].push(letter);
        if painter.width_of(&lines[last], lettering) > room {
            let line = &mut lines[last];
            let cut = line
                .rfind([' ', '/'])
                .filter(|at| *at > line.len() / 3)
                .map_or(line.len() - letter.len_utf8(), |at| at + 1);
            let rest = line.split_off(cut);
            lines.push(rest);
        }
    }
    lines
}
