//! The contents page: the campaign chapter by chapter, its proofs, and the player's own levels.

mod slip;

use std::path::PathBuf;
use std::sync::Arc;

use super::book_run::BookRun;
use super::listing::{LEVELS, Listing, PROOF_ROOMS, Series, next_level, own_levels, star_tally};
use super::play::Play;
use super::tally::star_slot;
use crate::geometry::{Bounds, point, vector};
use crate::host::job::Job;
use crate::import::stage::StageFile;
use crate::level::campaign::CHAPTERS;
use crate::save::{Folder, Store};
use crate::sketch::colour::{INK, PENCIL, RED, TINTS};
use crate::sketch::{Canvas, doodles};
use crate::ui::menu::{Action, Menu, footnote, sheet};
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Go, Screen};

const COLUMN: f64 = 6.1;
const ROW: f64 = 1.55;
/// The tops of the first row of levels, of proofs, and of the player's own.
const LEVELS_TOP: f64 = 4.7;
const PROOFS_TOP: f64 = -2.1;
const OWN_TOP: f64 = -6.35;
const OWN_TO_A_PAGE: usize = 4;

type OwnLevel = (PathBuf, Option<Listing>);

#[derive(Default)]
pub struct Contents {
    menu: Menu,
    own: Vec<OwnLevel>,
    listing_own: Option<Job<Vec<OwnLevel>>>,
    own_page: usize,
    /// The level to select once it is listed.
    place: Option<String>,
}

#[derive(Clone)]
enum Item {
    Level(Series, usize),
    Broken(usize),
    MoreOwn,
    BookRun,
    Back,
}

fn slot(column: usize, top: f64) -> Bounds {
    let left = (column as f64 - 2.5) * COLUMN;
    Bounds::between(point(left + 0.15, top - 0.03), point(left + COLUMN - 0.15, top - ROW + 0.03))
}

impl Contents {
    fn items(&self) -> (Vec<Item>, Vec<Bounds>) {
        let built_in = [(&LEVELS, LEVELS_TOP), (&PROOF_ROOMS, PROOFS_TOP)].into_iter().flat_map(
            |(series, top)| {
                series.iter().enumerate().filter_map(move |(index, listing)| {
                    let area =
                        listing.entry().map(|it| slot(it.chapter, top - it.number as f64 * ROW));
                    Some((Item::Level(Arc::clone(series), index), area?))
                })
            },
        );
        let series: Series = self.own.iter().filter_map(|(_, it)| it.clone()).collect();
        let own = (0..self.own.len()).skip(self.own_page * OWN_TO_A_PAGE).take(OWN_TO_A_PAGE).map(
            |index| {
                let before = self.own[..index].iter().filter(|it| it.1.is_some()).count();
                let item =
                    self.own[index].1.as_ref().map(|_| Item::Level(Arc::clone(&series), before));
                (item.unwrap_or(Item::Broken(index)), slot(index % OWN_TO_A_PAGE, OWN_TOP))
            },
        );
        let more = (self.own.len() > OWN_TO_A_PAGE).then(|| (Item::MoreOwn, slot(4, OWN_TOP)));
        let top_row =
            [(Item::BookRun, 6.3, 11.9), (Item::Back, 12.3, 15.1)].map(|(item, left, right)| {
                (item, Bounds::between(point(left, 7.1), point(right, 8.2)))
            });
        built_in.chain(top_row).chain(more).chain(own).unzip()
    }

    fn find_place(&mut self) {
        let is_place = |it: &Listing| Some(&it.id) == self.place.as_ref();
        if let Some(index) = self.own.iter().position(|it| it.1.as_ref().is_some_and(is_place)) {
            self.own_page = index / OWN_TO_A_PAGE;
        }
        let is_at =
            |item: &Item| matches!(item, Item::Level(series, index) if is_place(&series[*index]));
        if let Some(index) = self.items().0.iter().position(is_at) {
            (self.menu.selected, self.place) = (index, None);
        }
    }

    fn explain(&self, item: &Item, store: &Store) -> String {
        match item {
            Item::Level(series, index) => slip::footnote(&series[*index], store),
            Item::Broken(index) => self.own[*index].0.display().to_string(),
            Item::BookRun => BookRun::footnote(store),
            Item::MoreOwn | Item::Back => String::new(),
        }
    }
}

impl Screen for Contents {
    fn enter(&mut self, cx: &mut Context) {
        let folder = cx.store.folder(Folder::Levels);
        self.listing_own = Some(Job::spawn(move |_| own_levels(&folder)));
        (self.menu.selected, self.place) = (next_level(&cx.store), cx.store.progress.place.clone());
        self.find_place();
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(own) = Job::take_if_done(&mut self.listing_own) {
            self.own_page = self.own_page.min(own.len().saturating_sub(1) / OWN_TO_A_PAGE);
            self.own = own;
            self.find_place();
        }
        let (items, areas) = self.items();
        let item = match self.menu.update(&areas, cx) {
            Action::Choose(index) => items[index].clone(),
            Action::Back => Item::Back,
            _ => return Go::Stay,
        };
        match item {
            Item::Level(series, index) if series[index].lock(&cx.store).is_none() => {
                return Play::listed(series, index, &cx.store)
                    .map_or_else(|it| cx.refuse(&it), Go::open);
            }
            Item::BookRun if BookRun::is_open(&cx.store) => {
                return Go::open(Play::campaign(0, &cx.store).in_book_run(BookRun::new(&cx.store)));
            }
            Item::Level(..) | Item::BookRun => cx.sound.effect("bump"),
            Item::Broken(index) => {
                _ = StageFile::new(&self.own[index].0).load().map_err(|it| cx.refuse(&it))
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
        star_slot(painter, point(1.4, 7.65), 0.36, true);
        painter.text(&star_tally(store), point(2.0, 7.45), INK.letters(0.55));
        (0..CHAPTERS.len()).for_each(|chapter| draw_chapter(painter, chapter));
        painter.text("Your levels", point(-15.1, OWN_TOP + 0.3), INK.letters(0.55).bold());
        let folder = format!("from {}", store.folder(Folder::Levels).display());
        painter.fitted(&folder, point(-11.0, OWN_TOP + 0.3), PENCIL.letters(0.42).italic(), 26.0);
        if self.own.is_empty() {
            let advice = "None yet. Draw one in the editor, or put level files in that folder.";
            painter.text(advice, point(-15.1, OWN_TOP - 0.8), PENCIL.letters(0.46).italic());
        }

        let (items, areas) = self.items();
        self.menu.draw_selection(painter, &areas);
        for (item, area) in items.iter().zip(&areas) {
            let (label, colour) = match item {
                Item::Level(series, index) => {
                    slip::draw(painter, &series[*index], area, store);
                    continue;
                }
                Item::Broken(index) => {
                    let name = self.own[*index].0.file_name().unwrap_or_default();
                    (format!("{} has errors", name.display()), RED)
                }
                Item::BookRun if BookRun::is_open(store) => ("Cover to cover".into(), INK),
                Item::BookRun => ("Cover to cover".into(), PENCIL.faded(0.75)),
                Item::MoreOwn => ("more →".into(), INK),
                Item::Back => ("Back".into(), INK),
            };
            let middle = area.centre() - vector(0.0, 0.18);
            painter.fitted(&label, middle, colour.letters(0.55).centred(), area.size().x - 0.4);
        }
        if let Some(item) = items.get(self.menu.selected) {
            footnote(painter, &self.explain(item, store));
        }
    }
}

fn draw_chapter(painter: &mut Painter, index: usize) {
    let (chapter, tint, column) = (&CHAPTERS[index], TINTS[index], slot(index, LEVELS_TOP));
    let band =
        Bounds::between(point(column.min.x, 6.55), point(column.max.x, PROOFS_TOP - 2.0 * ROW));
    painter.shape(&band.corners(), tint.ground.faded(0.6), tint.hatch.pen(0.035));
    doodles::draw(painter, index, 0, point(column.max.x - 1.2, 5.95), 0.36, 0.8);
    let left = column.min.x + 0.25;
    painter.text(chapter.name, point(left, 5.7), INK.letters(0.7).bold());
    painter.text(chapter.formula, point(left, 5.0), PENCIL.letters(0.4).italic());
    let y = PROOFS_TOP + 0.25;
    painter.text("proofs", point(left, y - 0.1), PENCIL.letters(0.36).italic());
    painter.line(&[point(left + 1.45, y), point(column.max.x - 0.25, y)], tint.hatch.pen(0.035));
}
