//! The options page.

use super::rebinding::Rebinding;
use super::setting_rows::{ASSISTS, OPTIONS, Row};
use crate::geometry::{Bounds, point, vector};
use crate::sketch::colour::{INK, PENCIL};
use crate::sketch::{Canvas, doodles};
use crate::ui::menu::{Action, Menu, footnote, rows, sheet};
use crate::ui::paint::{Painter, Viewport};
use crate::ui::screen::{Context, Go, Screen};

/// The index of "Controls…", which follows the settings. "Back" follows it.
const CONTROLS_ROW: usize = OPTIONS.len() + ASSISTS.len();
/// Where the values are centred, and how far to each side their arrows are.
const VALUE_X: f64 = 2.6;
const ARROW_OFFSET: f64 = 3.1;

#[derive(Default)]
pub struct Options {
    menu: Menu,
}

fn row(index: usize) -> Option<&'static Row> {
    OPTIONS.iter().chain(&ASSISTS).nth(index)
}

fn areas() -> Vec<Bounds> {
    rows(point(-3.2, 6.5), vector(19.4, 1.08), CONTROLS_ROW + 2)
}

impl Screen for Options {
    fn update(&mut self, cx: &mut Context) -> Go {
        let click = cx.input.mouse.clicks.first();
        let click_x = click.map(|click| Viewport::page(cx.window).to_plane(click.at).x);
        let is_on_left_arrow =
            click_x.is_some_and(|x| (VALUE_X - ARROW_OFFSET - 1.0..VALUE_X - 1.0).contains(&x));
        let (index, step) = match self.menu.update(&areas(), cx) {
            Action::Choose(CONTROLS_ROW) => return Go::open(Rebinding::default()),
            Action::Choose(index) if index < CONTROLS_ROW => {
                (index, if is_on_left_arrow { -1 } else { 1 })
            }
            Action::Adjust(index, step) => (index, step),
            Action::Choose(_) | Action::Back => return Go::Back,
            Action::None => return Go::Stay,
        };
        if let Some(row) = row(index) {
            (row.adjust)(cx, step);
            cx.sound.effect("select");
        }
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        sheet(painter, "Options");
        for (chapter, y) in [(1, 4.0), (3, -0.4), (2, -4.8)] {
            doodles::draw(painter, chapter, 1, point(11.0, y), 1.0, PENCIL.faded(0.55));
        }
        let areas = areas();
        self.menu.draw_selection(painter, &areas);
        let lettering = INK.letters(0.65 * cx.text_zoom());
        let labels = OPTIONS
            .iter()
            .chain(&ASSISTS)
            .map(|row| row.label)
            .chain(["Controls…", "Back"]);
        for (index, (label, area)) in labels.zip(&areas).enumerate() {
            let baseline = area.centre().y - 0.3 * lettering.size;
            painter.text(label, point(area.min.x + 0.5, baseline), lettering);
            let Some(row) = row(index) else { continue };
            let value = (row.show)(&cx.store.settings);
            painter.text_fitted(
                &value,
                point(VALUE_X, baseline),
                lettering.centred(),
                1.8 * ARROW_OFFSET,
            );
            for side in [-1.0, 1.0] {
                let tip = point(VALUE_X + side * ARROW_OFFSET, area.centre().y);
                let barbs = [0.17, -0.17].map(|up| tip + vector(-side * 0.18, up));
                painter.line(&[barbs[0], tip, barbs[1]], PENCIL.pen(0.055));
            }
        }
        footnote(painter, row(self.menu.selected).map_or("", |row| row.help));
    }
}
