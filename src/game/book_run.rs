//! A speedrun of the whole campaign on one clock, with a split after each level. The player knows
//! it as "Cover to cover".

use std::hash::Hasher;

use super::hud::difference;
use super::listing::LEVELS;
use super::tally::stopwatch;
use crate::geometry::{Bounds, point, vector};
use crate::level::campaign::{CAMPAIGN, CHAPTERS};
use crate::save::Store;
use crate::save::progress::key_for;
use crate::sketch::Canvas;
use crate::sketch::colour::{GREEN, INK, PENCIL};
use crate::ui::menu::{Action, Menu, rows, sheet};
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Go, Screen};

#[derive(Clone)]
pub struct BookRun {
    /// The clock at the end of each level so far, in this run and in the best one before it.
    splits: Vec<u32>,
    best: Vec<u32>,
    /// The clock when the current attempt at a level began. Time spent before a restart still
    /// counts.
    pub ticks: u32,
    /// Why it can set no record.
    pub disqualified: Option<&'static str>,
}

/// The key that the run is saved under. It changes whenever any level of the campaign does.
fn version() -> String {
    let mut hasher = fnv::FnvHasher::default();
    for listing in LEVELS.iter() {
        hasher.write(listing.version.as_bytes());
    }
    key_for(&format!("{:016x}", hasher.finish()))
}

impl BookRun {
    pub fn new(store: &Store) -> Self {
        let best = store
            .progress
            .book_runs
            .get(&version())
            .cloned()
            .unwrap_or_default();
        Self {
            splits: Vec::new(),
            best,
            ticks: 0,
            disqualified: None,
        }
    }

    pub fn is_open(store: &Store) -> bool {
        store.settings.unlock_all || LEVELS.iter().all(|listing| listing.is_finished(store))
    }

    pub fn footnote(store: &Store) -> String {
        let more = match Self::new(store).best.last() {
            Some(best) => format!("Your best is {}.", stopwatch(*best)),
            None if Self::is_open(store) => String::new(),
            None => "It opens when you have finished each.".into(),
        };
        format!("All twenty levels on one clock, with splits. {more}")
    }

    /// Records that a level has been finished, in an attempt of `ticks`. The last level saves the
    /// run.
    pub fn split(&mut self, ticks: u32, store: &mut Store) {
        self.ticks += ticks;
        self.splits.push(self.ticks);
        if self.splits.len() == LEVELS.len() && self.disqualified.is_none() {
            store
                .progress
                .change(|progress| progress.add_book_run(&version(), &self.splits));
        }
    }

    /// How far behind the best run it was after that level.
    fn behind_at(&self, level: usize) -> Option<i64> {
        Some(i64::from(*self.splits.get(level)?) - i64::from(*self.best.get(level)?))
    }

    pub fn behind(&self) -> Option<i64> {
        self.behind_at(self.splits.len().checked_sub(1)?)
    }
}

/// The page that ends a run.
pub struct Splits {
    run: BookRun,
    menu: Menu,
}

impl Splits {
    pub fn of(run: BookRun) -> Self {
        Self {
            run,
            menu: Menu::default(),
        }
    }

    fn areas() -> Vec<Bounds> {
        rows(point(0.0, -6.9), vector(10.0, 1.2), 1)
    }
}

impl Screen for Splits {
    fn update(&mut self, cx: &mut Context) -> Go {
        match self.menu.update(&Self::areas(), cx) {
            Action::Choose(_) | Action::Back => Go::Back,
            _ => Go::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, _: &Context) {
        let run = &self.run;
        sheet(painter, "Cover to cover");
        painter.text(
            &stopwatch(run.ticks),
            point(0.0, 4.6),
            INK.letters(1.7).centred(),
        );
        let (remark, colour) = match (run.disqualified, run.behind()) {
            (Some(why), _) => (why.into(), PENCIL),
            (_, Some(behind)) => super::results::against_best(behind),
            _ => ("your first time".into(), GREEN),
        };
        painter.text(&remark, point(0.0, 3.5), colour.letters(0.55).centred());
        let left = |chapter: usize| chapter as f64 * 5.5 - 12.6;
        for (index, chapter) in CHAPTERS.iter().enumerate() {
            painter.text(
                chapter.name,
                point(left(index), 1.8),
                INK.letters(0.66).bold(),
            );
        }
        for (index, (entry, ticks)) in CAMPAIGN.iter().zip(&run.splits).enumerate() {
            let at = point(left(entry.chapter), 0.6 - entry.number as f64 * 1.75);
            painter.text_fitted(entry.title(), at, PENCIL.letters(0.5), 5.2);
            painter.text(&stopwatch(*ticks), at - vector(0.0, 0.7), INK.letters(0.52));
            if let Some((text, colour)) = run.behind_at(index).map(difference) {
                painter.text(&text, at + vector(2.8, -0.7), colour.letters(0.46));
            }
        }
        let lettering = INK.letters(0.65).centred();
        self.menu
            .draw_choices(painter, &Self::areas(), &["Close the notebook"], lettering);
    }
}
