//! The contents page: the campaign chapter by chapter, its proofs, and the player's own levels and
//! packs. A pack has a page of the same kind to itself.

mod entry;
mod own;

use std::sync::Arc;

use own::Card;

use super::book_run::BookRun;
use super::listing::{LEVELS, Listing, PROOF_ROOMS, next_level, star_tally};
use super::par;
use super::play::Play;
use super::tally::star_slot;
use crate::geometry::{Bounds, point, vector};
use crate::host::job::Job;
use crate::level::campaign::CHAPTERS;
use crate::pack::Pack;
use crate::save::{Folder, Store};
use crate::sketch::colour::{BLACK, INK, PENCIL};
use crate::sketch::paper::PAPERS;
use crate::sketch::sheet::draw_ruling;
use crate::sketch::{Canvas, doodles};
use crate::ui::menu::{Action, MARGIN, Menu, footnote, sheet};
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Go, Screen};

const COLUMN: f64 = 5.56;
const LEFT: f64 = MARGIN + 0.35;
const ROW: f64 = 1.55;
/// The tops of the first row of levels, of proofs, and of the player's own.
const LEVELS_TOP: f64 = 4.7;
const PROOFS_TOP: f64 = -2.1;
const OWN_TOP: f64 = -6.35;
const PACK_ROWS: usize = 8;

#[derive(Default)]
pub struct Contents {
    menu: Menu,
    pack: Option<Arc<Pack>>,
    /// The player's own levels and packs or, on a pack's page, the levels of that pack.
    own: Vec<Card>,
    listing_own: Option<Job<Vec<Card>>>,
    finding_par: Option<Job<()>>,
    own_page: usize,
    /// The level to select once it is listed.
    id_to_select: Option<String>,
}

#[derive(Clone)]
enum Item {
    Card(Card),
    More,
    BookRun,
    Back,
}

fn slot(column: usize, top: f64) -> Bounds {
    let left = LEFT + column as f64 * COLUMN;
    Bounds::between(
        point(left + 0.1, top - 0.03),
        point(left + COLUMN - 0.1, top - ROW + 0.03),
    )
}

impl Contents {
    pub fn of_pack(pack: Arc<Pack>) -> Self {
        Self {
            pack: Some(pack),
            ..Self::default()
        }
    }

    /// How many of the `own` cards show at once. The last slot is kept for the "more" button.
    fn cards_per_page(&self) -> usize {
        let rows = if self.pack.is_some() { PACK_ROWS } else { 1 };
        CHAPTERS.len() * rows - 1
    }

    /// Everything that can be selected, and the area of each.
    fn items(&self) -> (Vec<Item>, Vec<Bounds>) {
        let mut items = Vec::new();
        let top_row = |left, right| Bounds::between(point(left, 7.1), point(right, 8.2));
        if self.pack.is_none() {
            for (series, top) in [(&LEVELS, LEVELS_TOP), (&PROOF_ROOMS, PROOFS_TOP)] {
                for (index, entry) in series
                    .iter()
                    .filter_map(|listing| listing.entry())
                    .enumerate()
                {
                    let area = slot(entry.chapter, top - entry.number as f64 * ROW);
                    items.push((Item::Card(Card::Level(Arc::clone(series), index)), area));
                }
            }
            items.push((Item::BookRun, top_row(6.3, 11.7)));
        }
        let top = if self.pack.is_some() {
            LEVELS_TOP + 0.6
        } else {
            OWN_TOP
        };
        let most = self.cards_per_page();
        let area = |at: usize| {
            slot(
                at % CHAPTERS.len(),
                top - (at / CHAPTERS.len()) as f64 * ROW,
            )
        };
        let shown = self
            .own
            .iter()
            .skip(self.own_page * most)
            .take(most)
            .enumerate();
        items.extend(shown.map(|(at, card)| (Item::Card(card.clone()), area(at))));
        if self.own.len() > most {
            items.push((Item::More, area(most)));
        }
        items.push((Item::Back, top_row(11.9, 14.6)));
        items.into_iter().unzip()
    }

    fn select_last_played(&mut self) {
        let Some(id) = self.id_to_select.clone() else {
            return;
        };
        if let Some(index) = self.own.iter().position(|card| card.has(&id)) {
            self.own_page = index / self.cards_per_page();
        }
        let (items, _) = self.items();
        let has_level = |item: &Item| matches!(item, Item::Card(card) if card.has(&id));
        if let Some(index) = items.iter().position(has_level) {
            self.menu.selected = index;
            self.id_to_select = None;
        }
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Go {
        let next = match item {
            Item::Card(Card::Level(series, index))
                if series[index].why_locked(&cx.store).is_none() =>
            {
                Play::listed(series, index, &cx.store).map(Go::open)
            }
            Item::BookRun if BookRun::is_open(&cx.store) => Ok(Go::open(
                Play::campaign(0, &cx.store).in_book_run(BookRun::new(&cx.store)),
            )),
            Item::Card(Card::Pack(pack)) => Ok(Go::open(Self::of_pack(pack))),
            Item::Card(Card::Unreadable(_, error)) => Err(error),
            Item::Card(Card::Level(..)) | Item::BookRun => {
                cx.sound.effect("bump");
                Ok(Go::Stay)
            }
            Item::More => {
                self.own_page =
                    (self.own_page + 1) % self.own.len().div_ceil(self.cards_per_page());
                Ok(Go::Stay)
            }
            Item::Back => Ok(Go::Back),
        };
        next.unwrap_or_else(|error| cx.stay_with_error(&error))
    }

    fn draw_campaign(&self, painter: &mut Painter, store: &Store) {
        sheet(painter, "Contents");
        star_slot(painter, point(1.4, 7.65), 0.36, true);
        painter.text(&star_tally(store), point(2.0, 7.45), INK.letters(0.55));
        for (chapter, paper) in PAPERS.iter().enumerate() {
            painter.on_paper(paper, |painter| draw_chapter(painter, chapter, store));
        }
        painter.text(
            "Your levels",
            point(LEFT + 0.2, OWN_TOP + 0.3),
            INK.letters(0.55).bold(),
        );
        let folder = format!("from {}", store.folder(Folder::Levels).display());
        painter.text_fitted(
            &folder,
            point(LEFT + 4.0, OWN_TOP + 0.3),
            PENCIL.letters(0.46),
            23.0,
        );
        if self.own.is_empty() {
            let advice =
                "None yet. Draw one in the editor, or put levels and packs in that folder.";
            painter.text(
                advice,
                point(LEFT + 0.2, OWN_TOP - 0.8),
                PENCIL.letters(0.46),
            );
        }
    }
}

impl Screen for Contents {
    fn enter(&mut self, cx: &mut Context) {
        let folder = cx.store.folder(Folder::Levels);
        let pack = self.pack.clone();
        self.listing_own = Some(Job::spawn(move |_| match pack {
            Some(pack) => own::of_pack(Pack::open(&pack.path).as_ref().unwrap_or(&pack)),
            None => own::of_folder(&folder),
        }));
        self.menu.selected = if self.pack.is_some() {
            0
        } else {
            next_level(&cx.store)
        };
        self.id_to_select.clone_from(&cx.store.progress.place);
        self.select_last_played();
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(own) = Job::take_if_done(&mut self.listing_own) {
            self.own_page = self
                .own_page
                .min(own.len().saturating_sub(1) / self.cards_per_page());
            let listings = own.iter().filter_map(Card::listing).cloned().collect();
            self.finding_par = Some(par::find(listings, &cx.store));
            self.own = own;
            self.select_last_played();
        }
        let (mut items, areas) = self.items();
        let go = match self.menu.update(&areas, cx) {
            Action::Choose(index) => self.choose(items.swap_remove(index), cx),
            Action::Back => Go::Back,
            _ => Go::Stay,
        };
        if !matches!(go, Go::Stay) {
            // Dropping the job cancels its search.
            self.finding_par = None;
        }
        go
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let store = &cx.store;
        match &self.pack {
            Some(pack) => draw_pack_heading(painter, pack),
            None => self.draw_campaign(painter, store),
        }
        let (items, areas) = self.items();
        let cards = items
            .iter()
            .zip(&areas)
            .filter(|(item, _)| self.pack.is_some() && matches!(item, Item::Card(_)));
        for (_, area) in cards {
            painter.shape(
                &area.corners(),
                painter.inks().ground,
                PENCIL.faded(0.5).pen(0.03),
            );
        }
        self.menu.draw_selection(painter, &areas);
        for (item, area) in items.iter().zip(&areas) {
            let mut button = |label, is_open| {
                let lettering = if is_open { INK } else { PENCIL.faded(0.75) }.letters(0.55);
                painter.text(
                    label,
                    area.centre() - vector(0.0, 0.18),
                    lettering.centred(),
                );
            };
            match item {
                Item::Card(Card::Level(series, index)) => {
                    let paper = series[*index].entry().map_or(0, |entry| entry.chapter);
                    let is_selected = areas.get(self.menu.selected) == Some(area);
                    // Highlighter is yellow on any paper, so it takes dark ink.
                    let paper = &PAPERS[if is_selected { 0 } else { paper }];
                    painter.on_paper(paper, |painter| {
                        entry::draw(painter, &series[*index], area, store)
                    });
                }
                Item::Card(Card::Pack(pack)) => entry::draw_pack(painter, pack, area, store),
                Item::Card(Card::Unreadable(name, _)) => {
                    entry::draw_unreadable(painter, name, area)
                }
                Item::BookRun => button("Cover to cover", BookRun::is_open(store)),
                Item::More => button("more →", true),
                Item::Back => button("Back", true),
            }
        }
        let remark = match items.get(self.menu.selected) {
            Some(Item::Card(Card::Level(series, index))) => entry::footnote(&series[*index], store),
            Some(Item::Card(Card::Pack(pack))) => byline(pack),
            Some(Item::Card(Card::Unreadable(_, error))) => error.first_fault(),
            Some(Item::BookRun) => BookRun::footnote(store),
            _ => String::new(),
        };
        footnote(painter, &remark);
    }
}

fn byline(pack: &Pack) -> String {
    pack.author
        .as_ref()
        .map(|author| format!("by {author}"))
        .unwrap_or_default()
}

fn draw_pack_heading(painter: &mut Painter, pack: &Pack) {
    sheet(painter, &pack.name);
    painter.text_fitted(
        &byline(pack),
        point(LEFT + 0.3, 6.0),
        PENCIL.letters(0.52),
        26.0,
    );
    if pack.levels.len() <= 5 * CHAPTERS.len() {
        for chapter in 0..CHAPTERS.len() {
            doodles::draw(
                painter,
                chapter,
                1,
                slot(chapter, -4.4).centre(),
                0.85,
                PENCIL.faded(0.5),
            );
        }
    }
}

/// A chapter's column: a strip of its own paper, with its heading.
fn draw_chapter(painter: &mut Painter, index: usize, store: &Store) {
    let chapter = &CHAPTERS[index];
    let inks = painter.inks();
    let column = slot(index, LEVELS_TOP);
    let strip = Bounds::between(
        point(column.min.x, 6.7),
        point(column.max.x, PROOFS_TOP - 2.0 * ROW),
    );
    painter.fill_convex(
        &strip.corners().map(|corner| corner + vector(0.07, -0.09)),
        BLACK.faded(0.2),
    );
    painter.fill_box(strip, inks.paper);
    painter.faded(0.6, |painter| draw_ruling(painter, strip));
    painter.outline(&strip.corners(), BLACK.faded(0.2).pen(0.025));
    doodles::draw(
        painter,
        index,
        0,
        point(column.max.x - 1.1, 6.05),
        0.36,
        inks.pencil,
    );
    let left = column.min.x + 0.25;
    painter.text(
        chapter.name,
        point(left, 5.75),
        inks.line.letters(0.85).bold(),
    );
    painter.text(chapter.formula, point(left, 5.0), inks.pencil.letters(0.45));
    let is_of_chapter =
        |listing: &&Listing| listing.entry().is_some_and(|entry| entry.chapter == index);
    if let Some(hiding) = LEVELS
        .iter()
        .filter(is_of_chapter)
        .find(|listing| listing.has_a_secret)
    {
        let is_found = store.progress.secrets.contains(&hiding.id);
        entry::keyhole(painter, point(column.max.x - 0.45, 5.1), is_found);
    }
    let y = PROOFS_TOP + 0.25;
    painter.text("proofs", point(left, y - 0.1), inks.pencil.letters(0.42));
    painter.line(
        &[point(left + 1.55, y), point(column.max.x - 0.25, y)],
        inks.pencil.pen(0.03),
    );
}
