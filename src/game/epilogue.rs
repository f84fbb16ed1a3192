//! The morning after the last level: a page on which the player puts the author's mistake right.

use super::last_page::LastPage;
use crate::host::Key;
use crate::host::sound::Cue;
use crate::level::Level;
use crate::level::campaign::epilogue;
use crate::level::tiles::Tile;
use crate::save::Store;
use crate::save::bindings::Control;
use crate::sim::Event;
use crate::ui::level_page::LevelPage;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, Screen};

/// The hero takes a bow for this many seconds before the page turns.
const BOW_SECONDS: f64 = 3.0;

pub struct Epilogue {
    field: Playfield,
    finished_at: Option<f64>,
}

impl Epilogue {
    pub fn new(store: &Store) -> Self {
        let level = Level::read(&epilogue()).expect("the epilogue is tested to be valid");
        let profile = level.profile().unwrap_or_default();
        let mut field = Playfield::new(level, profile);
        field.assists = store.settings.assists();
        Self {
            field,
            finished_at: None,
        }
    }

    /// The stray minus sign is the page's pencil ground. Once it is rubbed out it is not drawn again.
    fn correct_the_sum(&mut self) {
        let mut blueprint = self.field.level().blueprint.clone();
        for cell in blueprint.tiles.find(Tile::Pencil) {
            blueprint.tiles.set(cell, Tile::Empty);
        }
        let old = std::mem::replace(
            &mut self.field.level_page,
            LevelPage::new(Level::build(blueprint)),
        );
        let state = self.field.rules().adopt(self.field.state(), &old.level);
        self.field.resume(state);
    }
}

impl Screen for Epilogue {
    fn enter(&mut self, cx: &mut Context) {
        cx.sound.cue(Cue::Music("euler"));
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        for _ in 0..self.field.pacer.advance(cx.seconds) {
            let events = self.field.tick(cx.input.latch.take());
            self.field.give_feedback(cx);
            if events.contains(Event::RubOut) {
                self.correct_the_sum();
                cx.sound.effect("secret");
                cx.sound.cue(Cue::Music("sine"));
            }
            if events.contains(Event::Goal) {
                self.finished_at = Some(cx.clock);
            }
        }
        self.field.fill(cx.window);
        let is_skipped = cx.input.pressed(Control::Pause) || cx.input.shortcut(Key::Escape);
        if is_skipped
            || self
                .finished_at
                .is_some_and(|when| cx.clock > when + BOW_SECONDS)
        {
            return Go::replace(LastPage::new(&cx.store));
        }
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let blend = self.field.pacer.blend();
        self.field
            .draw_level(painter, self.field.viewport(blend, cx), blend, cx);
        self.field.draw_player(painter, blend, cx);
    }
}
