//! The contents page: the campaign chapter by chapter, and the player's own levels.

use std::path::PathBuf;

use super::listing::{LISTINGS, Listing, is_unlocked, next_level, own_levels, star_tally};
use super::medal::Medal;
use super::play::Play;
use super::tally::{star_slot, stopwatch};
use crate::geometry::{Bounds, point, vector};
use crate::host::job::Job;
use crate::import::stage::StageFile;
use crate::level::campaign::{CAMPAIGN, CHAPTERS};
use crate::save::{Folder, Store};
use crate::sketch::colour::{INK, PENCIL, RED, TINTS};
use crate::sketch::{Canvas, doodles};
use crate::ui::menu::{Action, Menu, footnote, sheet};
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Go, Screen};

const COLUMN: f64 = 6.1;
const ROW: f64 = 1.85;
const OWN_TO_A_PAGE: usize = 4;

type OwnLevel = (PathBuf, Option<Listing>);

pub struct Contents {
    menu: Menu,
    own: Vec<OwnLevel>,
    listing_own: Option<Job<Vec<OwnLevel>>>,
    own_page: usize,
}

#[derive(Clone, Copy)]
enum Item {
    Campaign(usize),
    Own(usize),
    MoreOwn,
    Back,
}

fn slot(column: usize, top: f64) -> Bounds {
    let left = (column as f64 - 2.5) * COLUMN;
    Bounds::between(point(left + 0.15, top - 0.05), point(left + COLUMN - 0.15, top - ROW + 0.05))
}

impl Contents {
    pub fn new(store: &Store) -> Self {
        Self {
            menu: Menu { selected: next_level(store) },
            own: Vec::new(),
            listing_own: None,
            own_page: 0,
        }
    }

    fn items(&self) -> (Vec<Item>, Vec<Bounds>) {
        let campaign = CAMPAIGN.iter().enumerate().map(|(index, entry)| {
            let row =
                CAMPAIGN[..index].iter().filter(|earlier| earlier.chapter == entry.chapter).count();
            (Item::Campaign(index), slot(entry.chapter, 2.7 - row as f64 * ROW))
        });
        let own = (0..self.own.len()).skip(self.own_page * OWN_TO_A_PAGE).take(OWN_TO_A_PAGE);
        let own = own.map(|index| (Item::Own(index), slot(index % OWN_TO_A_PAGE, -6.05)));
        let more = (self.own.len() > OWN_TO_A_PAGE).then(|| (Item::MoreOwn, slot(4, -6.05)));
        let back = (Item::Back, Bounds::between(point(12.3, 7.1), point(15.1, 8.2)));
        campaign.chain(more).chain([back]).chain(own).unzip()
    }

    fn explain(&self, item: Item, store: &Store) -> String {
        match item {
            Item::Campaign(index) if !is_unlocked(store, index) => {
                "Finish the levels before it, or unlock all levels in Options.".into()
            }
            Item::Campaign(index) => {
                let par = LISTINGS[index].par.as_ref().map_or(0, |par| par.ticks());
                let medals = Medal::ALL.map(|medal| {
                    format!("     {} {}", medal.name, stopwatch(medal.most_ticks(par)))
                });
                format!("par {}{}", stopwatch(par), medals.concat())
            }
            Item::Own(index) => self.own[index].0.display().to_string(),
            Item::MoreOwn | Item::Back => String::new(),
        }
    }
}

impl Screen for Contents {
    fn enter(&mut self, cx: &mut Context) {
        let folder = cx.store.folder(Folder::Levels);
        self.listing_own = Some(Job::spawn(move |_| own_levels(&folder)));
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(own) = Job::take_if_done(&mut self.listing_own) {
            self.own_page = self.own_page.min(own.len().saturating_sub(1) / OWN_TO_A_PAGE);
            self.own = own;
        }
        let (items, areas) = self.items();
        let item = match self.menu.update(&areas, cx) {
            Action::Choose(index) => items[index],
            Action::Back => Item::Back,
            _ => return Go::Stay,
        };
        match item {
            Item::Campaign(index) if is_unlocked(&cx.store, index) => {
                return Go::open(Play::campaign(index, &cx.store));
            }
            Item::Campaign(_) => cx.sound.effect("bump"),
            Item::Own(index) => {
                let file = StageFile::new(&self.own[index].0);
                match file.load() {
                    Ok(stage) => return Go::open(Play::own(file, stage, &cx.store)),
                    Err(error) => cx.toast(error.summary()),
                }
            }
            Item::MoreOwn => {
                self.own_page = (self.own_page + 1) % self.own.len().div_ceil(OWN_TO_A_PAGE)
            }
            Item::Back => return Go::Back,
        }
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        sheet(painter, TINTS[0], "Contents");
        let store = &cx.store;
        star_slot(painter, point(7.6, 7.65), 0.36, true);
        painter.text(&star_tally(store), point(8.2, 7.45), INK.letters(0.55));
        for (index, chapter) in CHAPTERS.iter().enumerate() {
            let column = slot(index, 2.7);
            let band =
                Bounds::between(point(column.min.x, 6.45), point(column.max.x, 2.7 - 4.0 * ROW));
            painter.shape(
                &band.corners(),
                TINTS[index].ground.faded(0.6),
                TINTS[index].hatch.pen(0.035),
            );
            doodles::draw(painter, index, 0, point(column.centre().x, 5.35), 0.65, 0.8);
            painter.text(
                chapter.name,
                point(column.centre().x, 3.75),
                INK.letters(0.7).bold().centred(),
            );
            painter.text(
                chapter.formula,
                point(column.centre().x, 3.05),
                PENCIL.letters(0.42).italic().centred(),
            );
        }
        painter.text("Your levels", point(-15.1, -5.7), INK.letters(0.58).bold());
        let folder = format!("from {}", store.folder(Folder::Levels).display());
        painter.fitted(&folder, point(-11.0, -5.7), PENCIL.letters(0.42).italic(), 26.0);
        if self.own.is_empty() {
            painter.text(
                "None yet. Draw one in the editor, or put level files in that folder.",
                point(-15.1, -6.9),
                PENCIL.letters(0.46).italic(),
            );
        }

        let (items, areas) = self.items();
        self.menu.draw_selection(painter, &areas);
        for (item, area) in items.iter().zip(&areas) {
            let middle = area.centre() - vector(0.0, 0.18);
            match *item {
                Item::Campaign(index) => {
                    draw_listing(painter, &LISTINGS[index], area, is_unlocked(store, index), store)
                }
                Item::Own(index) => match &self.own[index] {
                    (_, Some(listing)) => draw_listing(painter, listing, area, true, store),
                    (path, None) => {
                        let name = format!(
                            "{} has errors",
                            path.file_name().unwrap_or_default().to_string_lossy()
                        );
                        painter.fitted(
                            &name,
                            middle,
                            RED.letters(0.44).italic().centred(),
                            area.size().x - 0.4,
                        );
                    }
                },
                Item::MoreOwn => painter.text("more →", middle, INK.letters(0.55).centred()),
                Item::Back => painter.text("Back", middle, INK.letters(0.55).centred()),
            }
        }
        if let Some(item) = items.get(self.menu.selected) {
            footnote(painter, &self.explain(*item, store));
        }
    }
}

fn draw_listing(
    painter: &mut Painter,
    listing: &Listing,
    area: &Bounds,
    is_open: bool,
    store: &Store,
) {
    let corner = point(area.min.x + 0.25, area.max.y);
    let colour = if is_open { INK } else { PENCIL.faded(0.75) };
    painter.fitted(
        &listing.title,
        corner - vector(0.0, 0.68),
        colour.letters(0.48),
        area.size().x - 0.45,
    );
    let line = corner - vector(0.0, 1.22);
    if !is_open {
        let lock = Bounds::around(line + vector(0.25, -0.06), vector(0.17, 0.13));
        painter.outline(&lock.corners(), colour.pen(0.04));
        painter.line(
            &[(-0.1, 0.13), (-0.09, 0.27), (0.0, 0.33), (0.09, 0.27), (0.1, 0.13)]
                .map(|(x, y)| lock.centre() + vector(x, y)),
            colour.pen(0.04),
        );
        return;
    }
    if listing.stars > 3 {
        star_slot(painter, line + vector(0.25, 0.0), 0.24, true);
        painter.text(
            &format!("{}/{}", listing.stars_had(store), listing.stars),
            line + vector(0.6, -0.15),
            INK.letters(0.4),
        );
    } else {
        (0..listing.stars).for_each(|star| {
            star_slot(
                painter,
                line + vector(0.25 + star as f64 * 0.58, 0.0),
                0.24,
                listing.has_star(store, star),
            )
        });
    }
    let best = listing.best_ticks(store);
    let time =
        best.map_or(if listing.is_finished(store) { "finished" } else { "" }.into(), stopwatch);
    painter.text(&time, point(area.max.x - 1.0, line.y - 0.15), INK.letters(0.42).flush_right());
    if let Some(medal) = listing.medal(store) {
        medal.draw(painter, point(area.max.x - 0.52, line.y + 0.03), 0.26);
    }
}
