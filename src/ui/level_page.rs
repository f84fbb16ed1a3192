//! A level with what is needed to draw it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::paint::{Painter, Viewport};
use super::screen::Context;
use crate::geometry::Bounds;
use crate::level::Level;
use crate::level::piece::{Kind, NOTE_TEXT, Piece, Value};
use crate::save::bindings::Control;
use crate::sketch::page::{NoteStyle, Page, Snapshot};

/// It is shared with workers.
pub struct LevelPage {
    pub level: Level,
    pub page: Page,
    pub bounds: Bounds,
    /// Which way the goal lies, -1 or 1, from each checkpoint and then from the start.
    pub headings: OnceLock<Vec<f64>>,
    /// The areas of its secrets.
    pub secrets: Vec<Bounds>,
    /// The page to draw until a secret is found, with ground in their place. `None` if it has none.
    pub with_secrets_closed: Option<Arc<LevelPage>>,
    /// Identifies its drawing to the tile cache. No two pages share one.
    cache_key: u64,
}

impl LevelPage {
    pub fn new(level: Level) -> Arc<Self> {
        static NEXT_CACHE_KEY: AtomicU64 = AtomicU64::new(1);
        let secrets: Vec<_> = level
            .blueprint
            .pieces_of(Kind::Secret)
            .map(Piece::bounds)
            .collect();
        Arc::new(Self {
            with_secrets_closed: (!secrets.is_empty()).then(|| Self::new(closed(&level, &secrets))),
            secrets,
            page: Page::new(&level),
            bounds: level.bounds(),
            level,
            headings: OnceLock::new(),
            cache_key: NEXT_CACHE_KEY.fetch_add(1, Ordering::Relaxed),
        })
    }

    /// Whether a search would find the same in both.
    pub fn plays_like(&self, other: &Self) -> bool {
        let mut pens = self.level.pens.iter().zip(other.level.pens.iter());
        self.cache_key == other.cache_key
            || (self.level.blueprint.plays_like(&other.level.blueprint)
                && pens.all(|(own, others)| own.profile == others.profile))
    }

    /// The seconds to wait before it is built again or searched, so that a long stroke on a large
    /// map leaves time for frames. On a small map it is less than a frame.
    pub fn pause_between_builds(&self) -> f64 {
        const SECONDS_PER_CELL: f64 = 1e-6;
        const FREE_CELLS: f64 = 30_000.0;
        (self.level.blueprint.tiles.size().product() - FREE_CELLS).max(0.0) * SECONDS_PER_CELL
    }

    /// Starts the frame with the level on it. `written` is as in [`NoteStyle`].
    pub fn draw(
        &self,
        painter: &mut Painter,
        viewport: Viewport,
        snapshot: &Snapshot,
        written: &[f64],
        cx: &Context,
    ) {
        self.draw_still(painter, viewport);
        self.draw_moving(painter, snapshot, written, cx);
    }

    pub fn draw_still(&self, painter: &mut Painter, viewport: Viewport) {
        painter.start_page(self.page.paper, viewport, self.cache_key, &|painter| {
            self.page.draw_still(painter, &self.level);
        });
    }

    /// The notes name the player's own keys.
    pub fn draw_moving(
        &self,
        painter: &mut Painter,
        snapshot: &Snapshot,
        written: &[f64],
        cx: &Context,
    ) {
        let key_for = |name: &str| {
            let mut controls = Control::ALL.into_iter();
            let named = controls.find(|(_, label, _)| label.to_lowercase().starts_with(name));
            named.map_or(String::new(), |(control, ..)| cx.input.hint(control))
        };
        let style = NoteStyle {
            key_for: &key_for,
            written,
            zoom: cx.text_zoom(),
        };
        self.page
            .draw_moving(painter, &self.level, snapshot, &style);
    }

    /// The name of its piece of music.
    pub fn music(&self) -> &'static str {
        if self.level.is_a_chase() {
            "chase"
        } else {
            &self.page.paper.music
        }
    }
}

/// A copy of the level for drawing, in which the `secrets` are solid ground and their notes and
/// lines are hidden.
fn closed(level: &Level, secrets: &[Bounds]) -> Level {
    let mut blueprint = level.blueprint.clone();
    let is_hidden = |piece: &Piece| {
        secrets
            .iter()
            .any(|secret| secret.contains(piece.points[0]))
    };
    blueprint
        .pieces
        .retain(|piece| !(piece.kind == Kind::Line && is_hidden(piece)));
    for piece in &mut blueprint.pieces {
        if piece.kind == Kind::Secret {
            *piece = Piece::new(Kind::Polygon, piece.bounds().corners().into());
        } else if piece.kind == Kind::Note && is_hidden(piece) {
            // It stays, so that every note has the same index on both pages.
            *piece = piece.clone().with(&NOTE_TEXT, Value::Text(String::new()));
        }
    }
    let mut closed = Level::build(blueprint);
    closed.pens.clone_from(&level.pens);
    closed
}
