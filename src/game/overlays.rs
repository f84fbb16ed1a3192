//! The cards that are laid over a level: pause, and results.

use std::collections::BTreeSet;

use super::hud::difference;
use super::listing::Listing;
use super::medal::Medal;
use super::tally::{star_slot, stopwatch};
use crate::geometry::{Bounds, point, vector};
use crate::save::bindings::Control;
use crate::save::progress::Mark;
use crate::search::MedalRoutes;
use crate::sim::State;
use crate::sketch::Canvas;
use crate::sketch::colour::{Colour, GREEN, INK, PENCIL};
use crate::ui::menu::{Action, Menu, card, heading, rows};
use crate::ui::paint::Painter;
use crate::ui::screen::Context;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    Next,
    Checkpoint,
    SaveRun,
    Restart,
    /// Race the other ghost, or none.
    Ghost,
    Options,
    Contents,
    Leave,
}

/// A card's menu.
pub struct Choices {
    menu: Menu,
    list: Vec<Choice>,
    areas: Vec<Bounds>,
}

impl Choices {
    fn new(list: Vec<Choice>, x: f64, top: f64) -> Self {
        Self {
            menu: Menu::default(),
            areas: rows(point(x, top), vector(7.4, 1.02), list.len()),
            list,
        }
    }

    pub fn for_pause(list: Vec<Choice>) -> Self {
        Self::new(list, -4.6, 3.0)
    }

    pub fn for_results(list: Vec<Choice>) -> Self {
        Self::new(list, 0.0, -2.2)
    }

    /// `on_back` is what Esc means.
    pub fn update(&mut self, cx: &Context, on_back: Choice) -> Option<Choice> {
        match self.menu.update(&self.areas, cx) {
            _ if cx.input.pressed(Control::Restart) => Some(Choice::Restart),
            Action::Choose(index) => Some(self.list[index]),
            Action::Back => Some(on_back),
            _ => None,
        }
    }

    fn labels(&self, cx: &Context, leave: &str) -> Vec<String> {
        let label = |choice: &Choice| match choice {
            Choice::Resume => "Resume".into(),
            Choice::Next => "Turn the page".into(),
            Choice::Checkpoint => format!("Back to the flag  ({})", cx.input.hint(Control::Back)),
            Choice::SaveRun => "Save this run".into(),
            Choice::Restart => format!("Try again  ({})", cx.input.hint(Control::Restart)),
            Choice::Ghost => format!("Ghost: {}", cx.store.settings.ghost.label()),
            Choice::Options => "Options".into(),
            Choice::Contents => "Contents".into(),
            Choice::Leave => leave.to_owned(),
        };
        self.list.iter().map(label).collect()
    }
}

fn dim(painter: &mut Painter) {
    let (view, paper) = (painter.view(), painter.tint().paper);
    painter.wash(view, paper.faded(0.5));
}

pub fn draw_pause(painter: &mut Painter, choices: &Choices, leave: &str, cx: &Context) {
    dim(painter);
    card(painter, Bounds::around(point(0.0, 0.3), vector(10.0, 5.2)));
    heading(painter, "Paused", point(-8.6, 3.8), 1.0, 8.0);
    choices.menu.draw_choices(
        painter,
        &choices.areas,
        &choices.labels(cx, leave),
        INK.letters(0.62),
    );

    let hint = |control| cx.input.hint(control);
    let keys = [
        (
            format!("{} {}", hint(Control::Left), hint(Control::Right)),
            "run",
        ),
        (hint(Control::Jump), "jump; hold to go higher"),
        (hint(Control::Down), "dive, or look down"),
        (hint(Control::NextJump), "try another jump; no record"),
        ("F2".into(), "edit this level"),
        ("F3".into(), "show the sweeps"),
        ("F4".into(), "take it to the lab"),
        ("F5".into(), "shade what can be reached"),
        ("F6".into(), "watch a route"),
        ("F7".into(), "watch simulated players"),
    ];
    painter.line(
        &[point(-0.4, 4.5), point(-0.4, -3.9)],
        PENCIL.faded(0.4).pen(0.03),
    );
    for (line, (key, does)) in keys.iter().enumerate() {
        let baseline = 3.75 - line as f64 * 0.9;
        painter.fitted(
            key,
            point(2.0, baseline),
            INK.letters(0.48).flush_right(),
            2.1,
        );
        painter.text(does, point(2.5, baseline), PENCIL.letters(0.48).italic());
    }
}

/// How a finished run went.
pub struct Results {
    pub deaths: u32,
    pub marks: BTreeSet<Mark>,
    pub best_before: Option<u32>,
    /// Why it set no record, if it could not.
    pub unrecorded: Option<&'static str>,
}

pub fn draw_results(
    painter: &mut Painter,
    results: &Results,
    listing: Option<&Listing>,
    title: &str,
    stars: usize,
    state: &State,
) {
    dim(painter);
    card(painter, Bounds::around(point(0.0, -0.1), vector(7.5, 6.6)));
    heading(painter, title, point(-6.5, 5.0), 0.85, 12.6);
    let ticks = state.ticks();
    painter.text(&stopwatch(ticks), point(-6.5, 2.45), INK.letters(1.55));
    let (remark, colour) = match (results.unrecorded, results.best_before) {
        (Some(why), _) => (why.to_owned(), PENCIL),
        (None, None) => ("your first time".into(), GREEN),
        (None, Some(best)) => against_best(i64::from(ticks) - i64::from(best)),
    };
    painter.text(&remark, point(-6.4, 1.5), colour.letters(0.52).italic());

    for star in 0..stars.min(5) {
        let is_had = if stars > 5 {
            star * stars < state.stars_taken() as usize * 5
        } else {
            state.stars.contains(star)
        };
        star_slot(painter, point(-5.85 + star as f64 * 1.3, 0.1), 0.55, is_had);
    }
    let blots = match results.deaths {
        0 => Mark::NoDeaths.words().into(),
        1 => "1 blot".into(),
        deaths => format!("{deaths} blots"),
    };
    let all_stars = (stars > 0).then(|| (Mark::AllStars, Mark::AllStars.words().into()));
    for (line, (mark, words)) in [(Mark::NoDeaths, blots)]
        .into_iter()
        .chain(all_stars)
        .enumerate()
    {
        let (at, is_had) = (
            point(-6.1, -0.85 - line as f64 * 0.75),
            results.marks.contains(&mark),
        );
        mark.draw(painter, at, 0.25, is_had);
        let colour = if is_had { GREEN } else { PENCIL };
        painter.text(
            &words,
            at + vector(0.55, -0.16),
            colour.letters(0.48).italic(),
        );
    }
    if listing.is_some_and(|it| it.routes.get().is_none()) {
        painter.text(
            "finding par…",
            point(4.3, 0.6),
            PENCIL.letters(0.46).italic().centred(),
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
    (
        if behind < 0 {
            format!("a new best, by {text}")
        } else {
            format!("{text} on your best")
        },
        colour,
    )
}

/// The medal that was won, over the time that each one takes.
fn draw_medals(painter: &mut Painter, routes: &MedalRoutes, won: Option<Medal>) {
    match won {
        Some(medal) => medal.draw(painter, point(4.3, 3.0), 0.85),
        None => painter.bead(
            point(4.3, 2.8),
            0.85,
            PENCIL.faded(0.05),
            PENCIL.faded(0.4).pen(0.04),
        ),
    }
    for (line, medal) in Medal::ALL.into_iter().enumerate() {
        let (baseline, is_won) = (0.65 - line as f64 * 0.68, won == Some(medal));
        let lettering = if is_won { INK } else { PENCIL }.letters(0.46);
        let label = if is_won {
            lettering.bold()
        } else {
            lettering.italic()
        };
        painter.text(medal.name(), point(2.2, baseline), label);
        painter.text(
            &stopwatch(medal.time(routes)),
            point(6.4, baseline),
            lettering.flush_right(),
        );
    }
}

pub fn draw_result_choices(painter: &mut Painter, choices: &Choices, leave: &str, cx: &Context) {
    choices.menu.draw_choices(
        painter,
        &choices.areas,
        &choices.labels(cx, leave),
        INK.letters(0.62).centred(),
    );
}
