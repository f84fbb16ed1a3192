//! The page that the editor opens on: work that a crash left, and then the author's levels.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::file::{Source, fresh_path, resolve};
use crate::geometry::{Bounds, point, vector};
use crate::host::job::Job;
use crate::level::Level;
use crate::pack::{MANIFEST, Manifest};
use crate::save::Folder;
use crate::save::user_files::{FolderEntry, levels_in};
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, PENCIL, RED, VIOLET, WHITE, YELLOW};
use crate::sketch::thumbnail::Thumbnail;
use crate::stage::StageFile;
use crate::ui::document::Content;
use crate::ui::document::recovery::Orphan;
use crate::ui::menu::{Action, MARGIN, Menu, footnote, sheet};
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Destination, Go, LevelToEdit, Screen};

const COLUMNS: usize = 4;
/// The first place on each page is for a new level.
const CARDS_A_PAGE: usize = 3 * COLUMNS - 1;

#[derive(Default)]
pub struct EditorHome {
    menu: Menu,
    cards: Vec<Card>,
    listing: Option<Job<Vec<Card>>>,
    page: usize,
}

struct Card {
    name: String,
    path: PathBuf,
    /// The name of the pack that it is in.
    pack: Option<String>,
    thumbnail: Thumbnail,
    /// Unsaved work, which the picture is of.
    orphan: Option<Orphan>,
}

#[derive(Clone, Copy)]
enum Item {
    New,
    Card(usize),
    More,
    Back,
}

/// The area of a place on the page. They are numbered from 0, in reading order.
fn place(number: usize) -> Bounds {
    let (column, row) = ((number % COLUMNS) as f64, (number / COLUMNS) as f64);
    let top_left = point(MARGIN + 0.7 + column * 6.85, 6.2 - row * 4.65);
    Bounds::between(top_left, top_left + vector(6.3, -4.2))
}

fn place_of_card(index: usize) -> Bounds {
    place(1 + index % CARDS_A_PAGE)
}

fn picture_in(place: Bounds) -> Bounds {
    Bounds::between(place.min + vector(0.0, 1.35), place.max)
}

/// The `recent` levels, and then those in `folder` with the last changed first.
fn level_paths(folder: &Path, recent: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut in_folder = Vec::new();
    for entry in levels_in(folder) {
        match entry {
            FolderEntry::Level(file) => in_folder.push(file.path),
            FolderEntry::Pack(pack) => {
                in_folder.extend(pack.levels.iter().map(|name| pack.root.join(name)))
            }
            FolderEntry::Unreadable(..) => {}
        }
    }
    in_folder.sort_by_cached_key(|path| {
        Reverse(path.metadata().and_then(|about| about.modified()).ok())
    });
    let mut paths = Vec::new();
    for path in recent.iter().chain(&in_folder).map(|path| resolve(path)) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}

/// The file that the recovery copy belongs to, which may never have been saved. If none is found,
/// a new path in `folder`.
fn file_of(orphan: &Orphan, known: &[PathBuf], folder: &Path) -> PathBuf {
    let name = format!("{}.toml", orphan.stem());
    let unsaved = known
        .iter()
        .map(|path| path.with_file_name(&name))
        .chain([folder.join(&name)]);
    let mut candidates = known.iter().cloned().chain(unsaved);
    candidates
        .find(|path| orphan.is_of(path))
        .unwrap_or_else(|| fresh_path(folder, &orphan.stem(), "toml"))
}

fn pack_name(level: &Path) -> Option<String> {
    let source = Source::read(&level.with_file_name(MANIFEST)).ok()?;
    Manifest::read(&source).ok()?.name
}

/// Leaves out each loose level that has an identical copy in a pack, so that it is not listed
/// twice.
fn without_duplicates_of_packed_levels(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_packed = |path: &Path| path.with_file_name(MANIFEST).is_file();
    let text_of = |path: &Path| Source::read(path).ok().map(|source| source.text);
    let packed = paths.iter().filter(|path| is_packed(path));
    let packed_texts: Vec<_> = packed.map(|path| text_of(path)).collect();
    paths.retain(|path| is_packed(path) || !packed_texts.contains(&text_of(path)));
    paths
}

fn list(folder: &Path, recovery_folder: &Path, recent: Vec<PathBuf>) -> Vec<Card> {
    let paths = level_paths(folder, recent);
    let mut cards = Vec::new();
    for orphan in Orphan::all_in(recovery_folder) {
        let path = file_of(&orphan, &paths, folder);
        cards.extend(Card::read(path, Some(orphan), cards.len()));
    }
    for path in without_duplicates_of_packed_levels(paths) {
        if cards.iter().all(|card| card.path != path) {
            cards.extend(Card::read(path, None, cards.len()));
        }
    }
    cards
}

impl EditorHome {
    fn items(&self) -> (Vec<Item>, Vec<Bounds>) {
        let top_row = |left, right| Bounds::between(point(left, 7.1), point(right, 8.2));
        let shown = (0..self.cards.len())
            .skip(self.page * CARDS_A_PAGE)
            .take(CARDS_A_PAGE);
        let mut items = vec![(Item::New, place(0))];
        items.extend(shown.map(|index| (Item::Card(index), place_of_card(index))));
        if self.cards.len() > CARDS_A_PAGE {
            items.push((Item::More, top_row(8.5, 11.7)));
        }
        items.push((Item::Back, top_row(11.9, 14.6)));
        items.into_iter().unzip()
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Go {
        let level = match item {
            Item::New => LevelToEdit::New,
            Item::Card(index) => {
                let Card { path, orphan, .. } = &self.cards[index];
                if let Some(orphan) = orphan
                    && let Err(cause) = orphan.give_to(path)
                {
                    cx.toast(format!("The copy cannot be recovered: {cause}"));
                    return Go::Stay;
                }
                LevelToEdit::File(StageFile::new(path))
            }
            Item::More => {
                self.page = (self.page + 1) % self.cards.len().div_ceil(CARDS_A_PAGE);
                return Go::Stay;
            }
            Item::Back => return Go::Back,
        };
        Go::visit(Destination::Editor {
            level,
            centre: None,
        })
    }
}

impl Card {
    /// `index` is its place in the list. A level that cannot be read has no card.
    fn read(path: PathBuf, orphan: Option<Orphan>, index: usize) -> Option<Self> {
        let source = match &orphan {
            Some(orphan) => Source::new(path.display().to_string(), &orphan.source.text),
            None => Source::read(&path).ok()?,
        };
        let level = Level::build(Draft::read(source).ok()?.blueprint);
        Some(Self {
            name: level.name().into(),
            pack: pack_name(&path),
            path,
            thumbnail: Thumbnail::new(&level, picture_in(place_of_card(index))),
            orphan,
        })
    }

    fn draw(&self, painter: &mut Painter, place: Bounds) {
        self.thumbnail.draw(painter);
        let width = place.size().x - 0.2;
        let name_at = place.min + vector(0.1, 0.68);
        painter.text_fitted(&self.name, name_at, INK.letters(0.6), width);
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        let (remark, colour) = match (&self.orphan, &self.pack) {
            (Some(_), _) => ("unsaved work: recover it".into(), RED),
            (None, Some(pack)) => (format!("in the pack {pack}"), VIOLET),
            (None, None) => (file.into_owned(), PENCIL),
        };
        let remark_at = place.min + vector(0.1, 0.12);
        painter.text_fitted(&remark, remark_at, colour.letters(0.45), width);
    }
}

impl Screen for EditorHome {
    fn enter(&mut self, cx: &mut Context) {
        let folder = cx.store.folder(Folder::Levels);
        let recovery_folder = cx.store.folder(Folder::Recovery);
        let recent = &cx.store.settings.recent_levels;
        let recent = recent.iter().map(PathBuf::from).collect();
        self.listing = Some(Job::spawn(move |_| list(&folder, &recovery_folder, recent)));
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        if let Some(cards) = Job::take_if_done(&mut self.listing) {
            self.menu.selected = usize::from(!cards.is_empty());
            self.cards = cards;
            self.page = 0;
        }
        let (items, areas) = self.items();
        match self.menu.update(&areas, cx) {
            Action::Choose(index) => self.choose(items[index], cx),
            Action::Back => Go::Back,
            _ => Go::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        sheet(painter, "Your levels");
        let (items, areas) = self.items();
        if let Some(area) = areas.get(self.menu.selected) {
            painter.fill_box(area.padded(0.18), YELLOW.faded(0.65));
        }
        for (item, area) in items.iter().zip(areas) {
            let button = INK.letters(0.55).centred();
            match item {
                Item::Card(index) => self.cards[*index].draw(painter, area),
                Item::New => {
                    let picture = picture_in(area);
                    painter.shape(&picture.corners(), WHITE.faded(0.7), PENCIL.pen(0.03));
                    painter.text(
                        "+",
                        picture.centre() - vector(0.0, 0.6),
                        INK.letters(2.2).centred(),
                    );
                    painter.text("New level", area.min + vector(0.1, 0.68), INK.letters(0.6));
                }
                Item::More => painter.text("more →", area.centre() - vector(0.0, 0.18), button),
                Item::Back => painter.text("Back", area.centre() - vector(0.0, 0.18), button),
            }
        }
        let path = match items.get(self.menu.selected) {
            Some(Item::Card(index)) => self.cards[*index].path.clone(),
            _ => cx.store.folder(Folder::Levels),
        };
        footnote(painter, &path.display().to_string());
    }
}
