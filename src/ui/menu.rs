//! Menus and cards, worked by keyboard, mouse or gamepad alike. Lengths are squares of the page.

use super::input::{Input, Press};
use super::paint::{Painter, Viewport};
use super::screen::Context;
use crate::geometry::{Bounds, Point, Vector, point, sides, vector};
use crate::host::{Key, MouseButton};
use crate::save::bindings::Control;
use crate::sketch::colour::{INK, PENCIL, Tint, WHITE, YELLOW};
use crate::sketch::marks::highlight;
use crate::sketch::page::graph_paper;
use crate::sketch::things::freehand;
use crate::sketch::{Align, Canvas, Lettering};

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

/// The arrows, Enter and Esc always work, so that no binding can lock a player out.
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
        if let Some(hovered) = under(cx.input.mouse.at).filter(|_| cx.input.mouse.has_moved) {
            self.selected = hovered;
        }
        let click = cx
            .input
            .mouse
            .clicks
            .iter()
            .find(|it| it.button == MouseButton::Left && it.is_down)?;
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
            let cost =
                |index: &usize| offset(*index).dot(&way) + 3.0 * offset(*index).perp(&way).abs();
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
            let (label, middle) = (label.as_ref(), area.centre().y);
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
            painter.fitted(
                label,
                point(x, middle - lettering.size * 0.33),
                lettering,
                area.size().x,
            );
        }
    }

    /// Marks the selected item of a grid or a table.
    pub fn draw_selection(&self, painter: &mut Painter, areas: &[Bounds]) {
        if let Some(area) = areas.get(self.selected) {
            painter.shape(&area.corners(), YELLOW.faded(0.4), INK.pen(0.04));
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

/// A clean sheet with a heading.
pub fn sheet(painter: &mut Painter, tint: Tint, title: &str) {
    painter.start_page(tint, Viewport::page(painter.window));
    graph_paper(painter, tint);
    heading(painter, title, point(-15.0, 7.4), 0.95, 20.0);
}

/// Bold italics over a stroke of highlighter.
pub fn heading(painter: &mut Painter, text: &str, at: Point, size: f64, room: f64) {
    let width = painter.fitted(text, at, INK.letters(size).bold(), room);
    highlight(
        painter,
        at - vector(0.0, size * 0.42),
        width + 0.3 * size,
        size * 0.22,
    );
}

/// A slip of paper laid on the page.
pub fn card(painter: &mut Painter, area: Bounds) {
    painter.fill(
        &area.corners().map(|corner| corner + vector(0.12, -0.14)),
        INK.faded(0.14),
    );
    let paper = painter.tint().paper.mixed(WHITE, 0.6);
    painter.fill(&area.corners(), paper);
    sides(&area.corners()).for_each(|side| freehand(painter, side, INK.pen(0.05)));
}

/// A line of pencil at the foot of the page.
pub fn footnote(painter: &mut Painter, text: &str) {
    painter.fitted(
        text,
        point(0.0, -8.5),
        PENCIL.letters(0.44).italic().centred(),
        30.0,
    );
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
