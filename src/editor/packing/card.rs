//! A level's name and picture, for the pack's lists.

use egui::{ScrollArea, TextureHandle};

use crate::editor::draft::Draft;
use crate::file::{Error, Source};
use crate::geometry::{Bounds, Point, point};
use crate::level::Level;
use crate::sketch::bitmap::Bitmap;
use crate::sketch::thumbnail::Thumbnail;
use crate::ui::document::Content;
use crate::ui::panels::texture_of;

pub const PICTURE: egui::Vec2 = egui::vec2(120.0, 48.0);

const LIST_HEIGHT: f32 = 330.0;

/// The scrolling area for a list of cards.
pub fn card_list() -> ScrollArea {
    ScrollArea::vertical()
        .min_scrolled_height(LIST_HEIGHT)
        .max_height(LIST_HEIGHT)
        .auto_shrink(false)
}

pub struct Card {
    pub name: String,
    /// `None` if the level cannot be read.
    pub picture: Option<TextureHandle>,
}

impl Card {
    pub fn of(egui: &egui::Context, file: &str, source: Result<Source, Error>) -> Self {
        let Ok(draft) = source.and_then(Draft::read) else {
            return Self {
                name: file.into(),
                picture: None,
            };
        };
        let level = Level::build(draft.blueprint);
        let frame = Bounds::between(Point::origin(), point(PICTURE.x.into(), PICTURE.y.into()));
        let thumbnail = Thumbnail::new(&level, frame);
        let mut bitmap = Bitmap::new(frame, 2 * PICTURE.x as u32, thumbnail.paper);
        thumbnail.draw(&mut bitmap);
        Self {
            name: level.name().into(),
            picture: Some(texture_of(egui, &bitmap)),
        }
    }
}
