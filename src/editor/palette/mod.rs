//! The panel of pictures at the editor's left, and the tool that has been chosen in it.

mod entries;
mod pictures;

use egui::{TextureHandle, Ui};
use entries::GROUPS;
pub use entries::{PaletteItem, entries};
pub use pictures::{draw_editor_only_tile, paper_picture};

use super::command::key_label;
use super::selection::Selection;
use super::tools::{Brush, Erase, Fill, Hill, Outline, Select, Stamp, Tool};
use super::workspace::Workspace;
use crate::level::tiles::Tile;
use crate::sketch::paper::PAPERS;
use crate::ui::panels::{pencil, picture_button, texture_of};

const BUTTON_SIDE: f32 = 40.0;
const PANEL_WIDTH: f32 = 238.0;

pub struct Palette {
    pub tool: Box<dyn Tool>,
    /// What `tool` was made from. It is never a tile, as tiles are painted with Brush or Fill.
    chosen_tool: PaletteItem,
    /// What Brush and Fill paint.
    tile: Tile,
    /// One for each entry, and the paper that they are drawn on.
    pictures: Vec<TextureHandle>,
    paper: Option<usize>,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            tool: Box::new(Brush::new(Tile::Solid)),
            chosen_tool: PaletteItem::Brush,
            tile: Tile::Solid,
            pictures: Vec::new(),
            paper: None,
        }
    }
}

impl Palette {
    pub fn choose(&mut self, choice: PaletteItem, work: &mut Workspace) {
        if let PaletteItem::Tile(tile) = choice {
            self.tile = match (tile, self.tile) {
                (Tile::Marker(_), Tile::Marker(digit)) => Tile::Marker(digit % 9 + 1),
                _ => tile,
            };
            if self.chosen_tool != PaletteItem::Fill {
                self.chosen_tool = PaletteItem::Brush;
            }
        } else {
            self.chosen_tool = choice;
        }
        if choice != PaletteItem::Select {
            work.select(Selection::None);
        }
        self.reset_tool();
    }

    /// Switches to Select once something is selected, so that what has just been placed or pasted
    /// can be adjusted at once.
    pub fn follow_selection(&mut self, work: &Workspace) {
        if work.selection() != Selection::None && self.chosen_tool != PaletteItem::Select {
            self.chosen_tool = PaletteItem::Select;
            self.reset_tool();
        }
    }

    /// Makes the tool anew, which drops any stroke or drag that it has begun.
    pub fn reset_tool(&mut self) {
        self.tool = match self.chosen_tool {
            PaletteItem::Select | PaletteItem::Chase => Box::new(Select::default()),
            PaletteItem::Brush | PaletteItem::Tile(_) => Box::new(Brush::new(self.tile)),
            PaletteItem::Fill => Box::new(Fill::new(self.tile)),
            PaletteItem::Erase => Box::new(Erase::default()),
            PaletteItem::Hill => Box::new(Hill::default()),
            PaletteItem::Piece(kind) if kind.has_many_points() && kind.fewest_points() > 1 => {
                Box::new(Outline::new(kind))
            }
            PaletteItem::Piece(kind) => Box::new(Stamp::new(kind)),
        };
    }

    /// Whether the tool adds to the level or takes from it, where a jump's arc is a help.
    pub fn is_building(&self) -> bool {
        self.chosen_tool != PaletteItem::Select
    }

    fn is_chosen(&self, entry: PaletteItem) -> bool {
        let paints = matches!(self.chosen_tool, PaletteItem::Brush | PaletteItem::Fill);
        match (entry, self.tile) {
            (PaletteItem::Tile(Tile::Marker(_)), Tile::Marker(_)) => paints,
            (PaletteItem::Tile(tile), _) => paints && tile == self.tile,
            _ => entry == self.chosen_tool,
        }
    }

    /// The status bar's line on how the current tool is used.
    pub fn hint(&self) -> String {
        let mut chosen = entries().filter(|entry| self.is_chosen(entry.item));
        // Brush and Fill are chosen together with a tile. The brush shows the tile's hint.
        let entry = match self.chosen_tool {
            PaletteItem::Brush => chosen.next_back(),
            _ => chosen.next(),
        };
        let digit = match (self.chosen_tool, self.tile) {
            (PaletteItem::Brush, Tile::Marker(digit)) => format!(" {digit}"),
            _ => String::new(),
        };
        entry.map_or(String::new(), |entry| {
            format!("{}{digit}: {}", entry.name, entry.hint)
        })
    }

    /// `paper` is the level's. Returns what was clicked.
    pub fn show(&mut self, root: &mut Ui, paper: usize) -> Option<PaletteItem> {
        if self.paper != Some(paper) {
            self.paper = Some(paper);
            self.pictures.clear();
            for entry in entries() {
                let bitmap = entry.picture.draw(&PAPERS[paper]);
                self.pictures.push(texture_of(root, &bitmap));
            }
        }
        let mut clicked = None;
        let panel = egui::Panel::left("palette")
            .resizable(false)
            .exact_size(PANEL_WIDTH);
        panel.show(root, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| clicked = self.groups(ui));
        });
        clicked
    }

    fn groups(&self, ui: &mut Ui) -> Option<PaletteItem> {
        let mut clicked = None;
        let mut pictures = self.pictures.iter();
        ui.spacing_mut().item_spacing = egui::vec2(5.0, 5.0);
        for (heading, group) in GROUPS {
            ui.add_space(6.0);
            ui.label(*heading);
            ui.horizontal_wrapped(|ui| {
                for (entry, picture) in group.iter().zip(&mut pictures) {
                    let button =
                        picture_button(ui, picture, BUTTON_SIDE, self.is_chosen(entry.item));
                    let button = button.on_hover_ui(|ui| {
                        ui.set_max_width(260.0);
                        ui.label(format!("{}  ({})", entry.name, key_label(entry.key)));
                        ui.label(pencil(entry.hint));
                    });
                    if button.clicked() {
                        clicked = Some(entry.item);
                    }
                }
            });
        }
        clicked
    }
}
