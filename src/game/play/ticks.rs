//! Steps the simulation, and records what happens in each tick.

use super::{Mode, Play};
use crate::game::listing::Listing;
use crate::level::tiles::cell_at;
use crate::save::Store;
use crate::sim::state::Life;
use crate::sim::{Buttons, Event, Events};
use crate::ui::screen::Context;

/// A proof (a short challenge room) restarts this many ticks after a death.
const RETRY_TICKS: u8 = 8;

impl Play {
    /// Plays the ticks that are due in this frame.
    pub(super) fn run_ticks(&mut self, cx: &mut Context) {
        for _ in 0..self.field.advance_at_game_speed(cx) {
            self.author.tick(&self.field);
            self.help.tick(&self.field);
            if matches!(self.mode, Mode::Unfocused)
                || (self.awaits_first_press() && cx.input.latch.is_idle())
            {
                self.field.idle();
                continue;
            }
            let tick = self.field.state().ticks() as usize;
            let replayed = self
                .replay
                .as_ref()
                .and_then(|inputs| inputs.get(tick).copied());
            if self.replay.is_some() && (replayed.is_none() || self.field.state().is_finished()) {
                return self.restart(&cx.store);
            }
            let back = if std::mem::take(&mut self.wants_checkpoint) {
                Buttons::BACK
            } else {
                Buttons::NONE
            };
            let held = cx.input.latch.take() | back;
            let events = self.field.tick(replayed.unwrap_or(held));
            self.field.give_feedback(cx);
            self.record_tick(events, &mut cx.store);
            if events.contains(Event::Goal) && self.replay.is_none() {
                self.finish(cx);
            } else if self.field.state().core.life == (Life::Dead { ticks: RETRY_TICKS })
                && self.listing.as_ref().is_some_and(Listing::is_proof)
            {
                self.proof_deaths += 1;
                return self.restart(&cx.store);
            }
        }
    }

    /// Tells everything that follows the run about the tick that has just been played.
    fn record_tick(&mut self, events: Events, store: &mut Store) {
        self.tries.record_tick(&self.field);
        self.save_secret_and_death(events, store);
        if events.contains(Event::Checkpoint) || events.contains(Event::Goal) {
            self.help.note_progress();
        } else if events.contains(Event::Die) && self.replay.is_none() {
            self.help
                .note_death(&self.tries.deaths, &self.field, self.start());
        }
        self.attempt
            .record_tick(&self.field, &self.own_profile, &store.settings);
        if let Some(run) = &mut self.book_run {
            run.disqualified = run.disqualified.or(self.attempt.why_untimed());
        }
    }

    /// These are saved at once, as they count even if the level is never finished.
    fn save_secret_and_death(&self, events: Events, store: &mut Store) {
        let Some(listing) = self.listing.as_ref().filter(|_| self.replay.is_none()) else {
            return;
        };
        if self.field.reveal.has_just_opened {
            store
                .progress
                .change(|progress| _ = progress.secrets.insert(listing.id.clone()));
        }
        if events.contains(Event::Die) && listing.entry().is_some() {
            let cell = cell_at(self.field.state().feet());
            store.progress.change(|progress| {
                progress
                    .deaths
                    .entry(listing.id.clone())
                    .or_default()
                    .add(cell)
            });
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        let mut results = self
            .attempt
            .finish(self.listing.as_ref(), &self.field, &mut cx.store);
        if self.proof_deaths > 0 {
            results.deaths = std::mem::take(&mut self.proof_deaths);
            results.marks = Default::default();
        }
        if let Some(run) = &mut self.book_run {
            run.split(self.field.state().ticks(), &mut cx.store);
        }
        self.mode = Mode::Finished {
            since: cx.clock,
            results,
            choices: self.result_choices(&cx.store),
        };
    }

    /// Whether the simulation is held at tick 0, so that a timed run starts with the first press.
    fn awaits_first_press(&self) -> bool {
        (self.listing.is_some() || self.friends_run.is_some())
            && self.replay.is_none()
            && self.field.state().ticks() == 0
            && self.field.state().is_grounded()
    }
}
