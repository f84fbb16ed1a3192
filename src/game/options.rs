//! The options page.

use super::rebinding::Rebinding;
use crate::geometry::{Bounds, point, vector};
use crate::save::settings::{GhostChoice, Settings};
use crate::sketch::colour::{INK, PENCIL, TINTS};
use crate::sketch::{Canvas, doodles};
use crate::ui::menu::{Action, Menu, footnote, rows, sheet};
use crate::ui::paint::{Painter, Viewport};
use crate::ui::screen::{Context, Go, Screen};

#[derive(Default)]
pub struct Options {
    menu: Menu,
}

struct Row {
    label: &'static str,
    help: &'static str,
    show: fn(&Settings) -> String,
    /// Takes one step: -1 or 1.
    adjust: fn(&mut Context, i32),
}

fn on_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

fn stepped(percent: &mut u8, step: i32, least: i32) {
    *percent = (i32::from(*percent) + step * 10).clamp(least, 100) as u8;
}

/// The choice `step` along from the present one, going round.
fn cycled<T: PartialEq + Clone>(choices: &[T], present: &T, step: i32) -> T {
    let index = choices
        .iter()
        .position(|choice| choice == present)
        .unwrap_or(0);
    choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize].clone()
}

const ROWS: [Row; 9] = [
    Row {
        label: "Effects volume",
        help: "Jumps, stars and splats.",
        show: |it| format!("{}%", it.effects_volume),
        adjust: |cx, step| {
            cx.store
                .settings
                .change(|it| stepped(&mut it.effects_volume, step, 0))
        },
    },
    Row {
        label: "Music volume",
        help: "Each chapter has its own.",
        show: |it| format!("{}%", it.music_volume),
        adjust: |cx, step| {
            cx.store
                .settings
                .change(|it| stepped(&mut it.music_volume, step, 0))
        },
    },
    Row {
        label: "Fullscreen",
        help: "F11 does this anywhere.",
        show: |it| on_off(it.fullscreen),
        adjust: |cx, _| cx.toggle_fullscreen(),
    },
    Row {
        label: "Reduced motion",
        help: "No page turns, dust, swaying or squashing.",
        show: |it| on_off(it.reduced_motion),
        adjust: |cx, _| cx.store.settings.change(|it| it.reduced_motion ^= true),
    },
    Row {
        label: "Ghost",
        help: "Whom to race. Gold shows a line that a person can follow, and par the fastest that is known.",
        show: |it| it.ghost.label().into(),
        adjust: |cx, step| {
            cx.store
                .settings
                .change(|it| it.ghost = cycled(&GhostChoice::ALL, &it.ghost, step))
        },
    },
    Row {
        label: "Jump",
        help: "Play every level with one preset, or a jump of your own. Such runs set no records.",
        show: |it| it.jump.clone().unwrap_or("each level's own".into()),
        adjust: |cx, step| {
            let labels = cx.store.jumps().into_iter().map(|jump| Some(jump.label()));
            let choices: Vec<_> = [None].into_iter().chain(labels).collect();
            cx.store
                .settings
                .change(|it| it.jump = cycled(&choices, &it.jump, step));
        },
    },
    Row {
        label: "Game speed",
        help: "Slows everything down. Runs below 100% set no records.",
        show: |it| format!("{}%", it.game_speed),
        adjust: |cx, step| {
            cx.store
                .settings
                .change(|it| stepped(&mut it.game_speed, step, 50))
        },
    },
    Row {
        label: "No death from hazards",
        help: "Hazards do nothing, though a fall still kills. Such runs set no records.",
        show: |it| on_off(!it.hazards_kill),
        adjust: |cx, _| cx.store.settings.change(|it| it.hazards_kill ^= true),
    },
    Row {
        label: "Unlock all levels",
        help: "Opens every level on the contents page.",
        show: |it| on_off(it.unlock_all),
        adjust: |cx, _| cx.store.settings.change(|it| it.unlock_all ^= true),
    },
];
const CONTROLS: usize = ROWS.len();
/// Where the values are centred, and how far to each side their arrows are.
const VALUE_X: f64 = 0.6;
const ARROWS: f64 = 3.1;

fn areas() -> Vec<Bounds> {
    rows(point(-5.0, 6.1), vector(19.0, 1.2), ROWS.len() + 2)
}

impl Screen for Options {
    fn update(&mut self, cx: &mut Context) -> Go {
        let click = cx
            .input
            .mouse
            .clicks
            .first()
            .map(|click| Viewport::page(cx.window).to_plane(click.at).x);
        let is_on_left_arrow =
            click.is_some_and(|x| (VALUE_X - ARROWS - 1.0..VALUE_X - 1.0).contains(&x));
        let (row, step) = match self.menu.update(&areas(), cx) {
            Action::Choose(CONTROLS) => return Go::open(Rebinding::default()),
            Action::Choose(row) if row < CONTROLS => (row, if is_on_left_arrow { -1 } else { 1 }),
            Action::Adjust(row, step) if row < CONTROLS => (row, step),
            Action::Choose(_) | Action::Back => return Go::Back,
            _ => return Go::Stay,
        };
        (ROWS[row].adjust)(cx, step);
        cx.apply_volumes();
        cx.sound.effect("select");
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        sheet(painter, TINTS[3], "Options");
        for (chapter, y) in [(1, 4.0), (3, -0.6), (2, -5.0)] {
            doodles::draw(painter, chapter, 1, point(10.5, y), 1.0, 0.4);
        }
        let areas = areas();
        self.menu.draw_selection(painter, &areas);
        let labels = ROWS
            .iter()
            .map(|row| row.label)
            .chain(["Controls…", "Back"]);
        for (index, (label, area)) in labels.zip(&areas).enumerate() {
            let baseline = area.centre().y - 0.2;
            painter.text(label, point(area.min.x + 0.5, baseline), INK.letters(0.6));
            let Some(row) = ROWS.get(index) else { continue };
            let lettering = INK.letters(0.56).italic().centred();
            painter.fitted(
                &(row.show)(&cx.store.settings),
                point(VALUE_X, baseline),
                lettering,
                1.8 * ARROWS,
            );
            for side in [-1.0, 1.0] {
                let tip = point(VALUE_X + side * ARROWS, area.centre().y);
                painter.line(
                    &[
                        tip + vector(-side * 0.18, 0.17),
                        tip,
                        tip + vector(-side * 0.18, -0.17),
                    ],
                    PENCIL.pen(0.055),
                );
            }
        }
        footnote(
            painter,
            ROWS.get(self.menu.selected).map_or("", |row| row.help),
        );
    }
}
