//! The card that ends a level.

use std::collections::BTreeSet;

use super::hud::difference;
use super::listing::Listing;
use super::medal::Medal;
use super::tally::{blots, star_slot, stopwatch};
use crate::geometry::{Bounds, Point, point, vector};
use crate::save::progress::Mark;
use crate::search::MedalRoutes;
use crate::sim::State;
use crate::sketch::Canvas;
use crate::sketch::colour::{Colour, GREEN, INK, PENCIL};
use crate::sketch::marks::blot;
use crate::ui::menu::{card, heading};
use crate::ui::paint::Painter;

/// The middle of the top of the card's menu, and its width.
pub const MENU: (Point, f64) = (point(6.7, 2.7), 6.9);

/// How a finished run went.
pub struct Results {
    pub deaths: u32,
    pub marks: BTreeSet<Mark>,
    pub best_before: Option<u32>,
    /// Why it set no record, if it could not.
    pub unrecorded: Option<&'static str>,
}

impl Mark {
    /// What a run has earned that ends in `state`, on a level with so many `stars`.
    pub fn earned(deaths: u32, state: &State, stars: usize) -> BTreeSet<Self> {
        let mut marks = BTreeSet::new();
        if deaths == 0 {
            marks.insert(Self::NoDeaths);
        }
        if stars > 0 && state.stars_taken() as usize == stars {
            marks.insert(Self::AllStars);
        }
        marks
    }
}

pub fn draw_results(
    painter: &mut Painter,
    results: &Results,
    listing: Option<&Listing>,
    title: &str,
    stars: usize,
    state: &State,
) {
    card(painter, Bounds::around(point(0.0, 0.5), vector(10.7, 4.6)));
    heading(painter, title, point(-9.6, 3.5), 1.0, 19.0);
    painter.line(
        &[point(2.8, 2.7), point(2.8, -3.4)],
        PENCIL.faded(0.35).pen(0.03),
    );
    let ticks = state.ticks();
    painter.text(&stopwatch(ticks), point(-9.6, 1.1), INK.letters(1.7));
    let (remark, colour) = match (results.unrecorded, results.best_before) {
        (Some(why), _) => (why.to_owned(), PENCIL),
        (None, None) => ("your first time".into(), GREEN),
        (None, Some(best)) => against_best(i64::from(ticks) - i64::from(best)),
    };
    painter.text_fitted(&remark, point(-9.5, 0.2), colour.letters(0.56), 7.2);

    // With more than five stars, the five slots show the share that was taken.
    for star in 0..stars.min(5) {
        let is_had = if stars > 5 {
            star * stars < state.stars_taken() as usize * 5
        } else {
            state.stars.contains(star)
        };
        star_slot(painter, point(-9.0 + star as f64 * 1.3, -1.1), 0.55, is_had);
    }
    let deaths = match results.deaths {
        0 => Mark::NoDeaths.words().into(),
        count => blots(count),
    };
    let all_stars = (stars > 0).then(|| (Mark::AllStars, Mark::AllStars.words().into()));
    for (line, (mark, words)) in [(Mark::NoDeaths, deaths)]
        .into_iter()
        .chain(all_stars)
        .enumerate()
    {
        let at = point(-9.25, -2.3 - line as f64 * 0.75);
        let is_had = results.marks.contains(&mark);
        if mark == Mark::NoDeaths && !is_had {
            blot(painter, at, 0.22, PENCIL);
        } else {
            mark.draw(painter, at, 0.25, is_had);
        }
        let colour = if is_had { GREEN } else { PENCIL };
        painter.text(&words, at + vector(0.55, -0.16), colour.letters(0.54));
    }
    if listing.is_some_and(|listing| listing.routes.get().is_none()) {
        painter.text(
            "finding par…",
            point(0.2, -1.0),
            PENCIL.letters(0.46).centred(),
        );
    }
    if let Some(routes) = listing.and_then(Listing::medal_routes) {
        let won = Medal::earned(ticks, routes).filter(|_| results.unrecorded.is_none());
        draw_medals(painter, routes, won);
    }
}

/// What is said of a time that is so many ticks `behind` the best.
pub fn against_best(behind: i64) -> (String, Colour) {
    let (text, colour) = difference(behind);
    let remark = if behind < 0 {
        format!("a new best, by {text}")
    } else {
        format!("{text} on your best")
    };
    (remark, colour)
}

/// The medal that was won, over the time that each one takes.
fn draw_medals(painter: &mut Painter, routes: &MedalRoutes, won: Option<Medal>) {
    match won {
        Some(medal) => medal.draw(painter, point(0.2, 1.6), 0.85),
        None => painter.outlined_circle(
            point(0.2, 1.4),
            0.85,
            PENCIL.faded(0.05),
            PENCIL.faded(0.4).pen(0.04),
        ),
    }
    for (line, medal) in Medal::ALL.into_iter().enumerate() {
        let baseline = -0.8 - line as f64 * 0.78;
        let is_won = won == Some(medal);
        let lettering = if is_won { INK } else { PENCIL }.letters(0.54);
        let label = if is_won { lettering.bold() } else { lettering };
        painter.text(medal.name(), point(-1.9, baseline), label);
        painter.text(
            &stopwatch(medal.time(routes)),
            point(2.3, baseline),
            lettering.flush_right(),
        );
    }
}
