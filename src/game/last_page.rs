//! The game's final screen: a thumbnail of every level, with the player's trail, deaths and time.

use super::listing::{LEVELS, Listing, star_tally};
use super::tally::{blots, star_slot, stopwatch};
use crate::analysis::trace::replay;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::Level;
use crate::level::campaign::CAMPAIGN;
use crate::level::tiles::middle_of;
use crate::save::Store;
use crate::sim::{Inputs, Simulation};
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, PENCIL, SCARF};
use crate::sketch::thumbnail::Thumbnail;
use crate::ui::menu::{Action, MARGIN, Menu, rows, sheet_with};
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Go, Screen};

/// The distance from one picture to the next, and the top of the first.
const SPACING: Vector = vector(5.56, 3.42);
const TOP: f64 = 6.5;
const TICKS_PER_TRAIL_POINT: usize = 6;
/// The trails draw themselves over this long.
const DRAWING_SECONDS: f64 = 6.0;
/// A longer step between two points of a trail is a respawn, and leaves no line.
const LONGEST_STEP_TILES: f64 = 6.0;

struct Picture {
    thumbnail: Thumbnail,
    /// Of the best run, if one was kept.
    trail: Vec<Point>,
}

pub struct LastPage {
    menu: Menu,
    pictures: Vec<Picture>,
    opened_at: f64,
}

fn areas() -> Vec<Bounds> {
    rows(point(11.0, -7.5), vector(7.0, 1.1), 1)
}

fn trail_of(listing: &Listing, level: &Level, store: &Store) -> Option<Vec<Point>> {
    let inputs = Inputs::parse("", &listing.best(store)?.inputs).ok()?;
    let profile = level.profile().ok()?;
    let rules = Simulation::new(level, &profile);
    let mut trail = Vec::new();
    replay(&rules, rules.start(), &inputs, |state, _| {
        trail.push(centre_of(state.feet()))
    });
    Some(trail.into_iter().step_by(TICKS_PER_TRAIL_POINT).collect())
}

impl LastPage {
    pub fn new(store: &Store) -> Self {
        let pictures = CAMPAIGN.iter().zip(LEVELS.iter()).map(|(entry, listing)| {
            let corner = point(
                MARGIN + 0.45 + entry.chapter as f64 * SPACING.x,
                TOP - entry.number as f64 * SPACING.y,
            );
            let frame = Bounds::between(corner, corner + vector(SPACING.x - 0.2, 0.8 - SPACING.y));
            let level = entry.level();
            Picture {
                trail: trail_of(listing, &level, store).unwrap_or_default(),
                thumbnail: Thumbnail::new(&level, frame),
            }
        });
        Self {
            menu: Menu::default(),
            pictures: pictures.collect(),
            opened_at: 0.0,
        }
    }
}

impl Screen for LastPage {
    fn enter(&mut self, cx: &mut Context) {
        self.opened_at = cx.clock;
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        match self.menu.update(&areas(), cx) {
            Action::Choose(_) | Action::Back => Go::Back,
            _ => Go::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let store = &cx.store;
        sheet_with(painter, "Show your working", &|painter| {
            for picture in &self.pictures {
                picture.thumbnail.draw(painter);
            }
        });
        let share = if store.settings.reduced_motion {
            1.0
        } else {
            (cx.clock - self.opened_at) / DRAWING_SECONDS
        };
        for (picture, listing) in self.pictures.iter().zip(LEVELS.iter()) {
            draw_play(painter, picture, listing, share, store);
        }
        draw_totals(painter, store);
        self.menu.draw_choices(
            painter,
            &areas(),
            &["Close the notebook"],
            INK.letters(0.68).centred(),
        );
    }
}

/// What the player did on one level, with that `share` of the trail.
fn draw_play(
    painter: &mut Painter,
    picture: &Picture,
    listing: &Listing,
    share: f64,
    store: &Store,
) {
    let Picture { thumbnail, trail } = picture;
    let drawn = &trail[..(trail.len() as f64 * share.min(1.0)) as usize];
    for life in drawn.chunk_by(|a, b| (a - b).norm() < LONGEST_STEP_TILES) {
        let life: Vec<_> = life.iter().map(|at| thumbnail.place(*at)).collect();
        painter.line(&life, SCARF.pen(0.045));
    }
    let deaths = store
        .progress
        .deaths
        .get(&listing.id)
        .cloned()
        .unwrap_or_default();
    for cell in deaths.cells {
        painter.dot(
            thumbnail.place(middle_of(cell)),
            0.09,
            thumbnail.paper.inks.danger.faded(0.75),
        );
    }
    let frame = thumbnail.frame;
    let baseline = frame.min.y - 0.5;
    let time = listing.best_ticks(store).map(stopwatch).unwrap_or_default();
    let label = listing
        .entry()
        .map(|entry| entry.label())
        .unwrap_or_default();
    painter.text(
        &format!("{label}   {time}"),
        point(frame.min.x, baseline),
        INK.letters(0.46),
    );
    painter.text(
        &blots(deaths.count),
        point(frame.max.x, baseline),
        PENCIL.letters(0.46).flush_right(),
    );
}

fn draw_totals(painter: &mut Painter, store: &Store) {
    let progress = &store.progress;
    let deaths = LEVELS
        .iter()
        .filter_map(|listing| progress.deaths.get(&listing.id));
    let secrets = LEVELS.iter().filter(|listing| listing.has_a_secret);
    let found = secrets
        .clone()
        .filter(|listing| progress.secrets.contains(&listing.id));
    let (found, hidden) = (found.count(), secrets.count());
    let mut totals = vec![star_tally(store)];
    if hidden > 0 {
        totals.push(format!("{found} of {hidden} secrets"));
    }
    totals.push(blots(
        deaths.fold(0, |sum, deaths| deaths.count.saturating_add(sum)),
    ));
    let add = |total: u32, listing: &Listing| total.checked_add(listing.best_ticks(store)?);
    if let Some(ticks) = LEVELS.iter().try_fold(0, add) {
        totals.push(format!("{} in all", stopwatch(ticks)));
    }
    star_slot(painter, point(MARGIN + 0.9, -8.05), 0.38, true);
    painter.text(
        &totals.join("      "),
        point(MARGIN + 1.5, -8.25),
        INK.letters(0.62),
    );
}
