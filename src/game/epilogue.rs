//! The short level that follows the campaign. The player rubs out a stray minus sign, which opens
//! the way to the goal.

use super::last_page::LastPage;
use crate::host::Key;
use crate::host::sound::Cue;
use crate::level::Level;
use crate::level::campaign::epilogue;
use crate::level::piece::Kind;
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

    fn correct_the_sum(&mut self) {
        let corrected = LevelPage::new(corrected(self.field.level()));
        let old = std::mem::replace(&mut self.field.level_page, corrected);
        let state = self.field.rules().adopt(self.field.state(), &old.level);
        self.field.resume(state);
    }
}

/// The level once the minus sign has been rubbed out. The sign is made of pencil tiles, which would
/// otherwise be drawn again, so they are removed. So is the hazard that bars the way.
fn corrected(level: &Level) -> Level {
    let mut blueprint = level.blueprint.clone();
    for cell in blueprint.tiles.find(Tile::Pencil) {
        blueprint.tiles.set(cell, Tile::Empty);
    }
    blueprint.pieces.retain(|piece| piece.kind != Kind::Hazard);
    Level::build(blueprint)
}

impl Screen for Epilogue {
    fn enter(&mut self, cx: &mut Context) {
        cx.sound.cue(Cue::Music("euler"));
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        for _ in 0..self.field.advance_at_game_speed(cx) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::trace::replay;
    use crate::search::Search;
    use crate::sim::Simulation;

    #[test]
    fn the_goal_is_barred_until_the_minus_sign_is_rubbed_out() {
        let wrong = Level::read(&epilogue()).unwrap();
        let right = corrected(&wrong);
        let profile = wrong.profile().unwrap();
        let rules = Simulation::new(&right, &profile);
        let findings = Search::default().for_the_goal_alone().run(&rules);
        let route = findings.route().unwrap();

        let barred = Simulation::new(&wrong, &profile);
        let mut has_died = false;
        replay(&barred, barred.start(), route, |state, _| {
            has_died |= state.is_dead()
        });
        assert!(has_died);
        assert_eq!(wrong.blueprint.tiles.find(Tile::Pencil).len(), 5);
    }
}
