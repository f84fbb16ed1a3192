//! The last page.

use super::listing::{LEVELS, Listing, star_tally};
use super::medal::Medal;
use super::tally::{star_slot, stopwatch};
use crate::geometry::{Bounds, point, vector};
use crate::host::sound::Cue;
use crate::level::campaign::CHAPTERS;
use crate::save::Store;
use crate::sketch::colour::{INK, PENCIL};
use crate::sketch::freehand::freehand;
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::pose::Figure;
use crate::sketch::{Canvas, doodles};
use crate::ui::menu::{Action, Menu, rows, sheet};
use crate::ui::paint::{Painter, Viewport};
use crate::ui::screen::{Context, Go, Screen};

#[derive(Default)]
pub struct Ending {
    menu: Menu,
}

fn areas() -> Vec<Bounds> {
    rows(point(0.0, -6.9), vector(10.0, 1.2), 1)
}

impl Screen for Ending {
    fn enter(&mut self, cx: &mut Context) {
        cx.sound.cue(Cue::Music("sine"));
        cx.sound.effect("goal");
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        match self.menu.update(&areas(), cx) {
            Action::Choose(_) | Action::Back => Go::Back,
            _ => Go::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let (page, store) = (Viewport::page(cx.window), &cx.store);
        sheet(painter, "Q.E.D.");
        let words = [
            "What goes up has been shown to come down,",
            "by sine, spring, step, string and sheer chance.",
            "The proofs are left to the reader.",
        ];
        for (line, words) in words.into_iter().enumerate() {
            painter.text(
                words,
                point(-12.3, 2.9 - line as f64 * 0.9),
                PENCIL.letters(0.62),
            );
        }
        for (index, chapter) in CHAPTERS.iter().enumerate() {
            let middle = point(index as f64 * 5.5 - 10.3, -4.2);
            doodles::draw(painter, index, 0, middle, 0.85, PENCIL);
            painter.text(
                chapter.name,
                middle - vector(0.0, 1.8),
                INK.letters(0.55).bold().centred(),
            );
        }

        draw_tally(painter, store);
        self.menu.draw_choices(
            painter,
            &areas(),
            &["Close the notebook"],
            INK.letters(0.65).centred(),
        );

        // The hero takes a bow, four times life size.
        painter.use_viewport(Viewport::new(
            point(-2.4, -0.1),
            cx.window / 2.0,
            page.scale * 4.0,
        ));
        freehand(painter, &[point(-0.9, 0.0), point(0.9, 0.0)], INK.pen(0.04));
        let costume = Costume::hero(painter.inks());
        draw_hero(painter, &Figure::cheering(cx.idle_time()), costume);
    }
}

/// The stars and the medals won, and the sum of the best times once every level has one.
fn draw_tally(painter: &mut Painter, store: &Store) {
    let lettering = INK.letters(0.6);
    star_slot(painter, point(-11.9, -0.9), 0.42, true);
    painter.text(&star_tally(store), point(-11.2, -1.1), lettering);
    for (column, medal) in Medal::ALL.into_iter().enumerate() {
        let at = point(-7.4 + column as f64 * 1.9, -0.85);
        let count = LEVELS
            .iter()
            .filter(|listing| listing.medal(store) == Some(medal))
            .count();
        medal.draw(painter, at, 0.36);
        painter.text(&count.to_string(), at + vector(0.6, -0.25), lettering);
    }
    let add = |total: u32, listing: &Listing| total.checked_add(listing.best_ticks(store)?);
    if let Some(total) = LEVELS.iter().try_fold(0, add) {
        painter.text(
            &format!("{} in all", stopwatch(total)),
            point(0.2, -1.1),
            lettering,
        );
    }
}
