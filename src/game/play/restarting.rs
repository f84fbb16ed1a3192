//! Setting play up again: for a new attempt, or for a level whose file has been saved.

use super::attempt::Attempt;
use super::author_tools::Reloaded;
use super::help::Help;
use super::tries::Tries;
use super::{Mode, Play};
use crate::game::listing::Listing;
use crate::game::par;
use crate::host::sound::Cue;
use crate::save::Store;
use crate::save::settings::GhostChoice;
use crate::sim::{Inputs, Simulation, State};
use crate::ui::demo::Demo;
use crate::ui::screen::Context;

impl Play {
    /// The state that each attempt begins in.
    pub(super) fn start(&self) -> State {
        let rules = self.field.rules();
        let at = self.at.and_then(|feet| rules.start_at(feet.into()).ok());
        at.unwrap_or_else(|| rules.start())
    }

    /// Rebuilds the help after the level or the jump has changed. The level's demos are shown only
    /// with its own jump, and only until it has been finished once.
    pub(super) fn reset_help(&mut self, store: &Store) {
        let has_own_jump = self.field.profile == self.own_profile;
        let was_finished = self
            .listing
            .as_ref()
            .is_some_and(|listing| listing.is_finished(store));
        let lessons = if has_own_jump && !was_finished {
            Demo::all_in(&self.field.rules())
        } else {
            Vec::new()
        };
        let routes = self
            .listing
            .as_ref()
            .and_then(Listing::medal_routes)
            .filter(|_| has_own_jump);
        self.help = Help::new(lessons, routes.map(|routes| routes.steady.clone()));
    }

    pub(super) fn restart(&mut self, store: &Store) {
        let state = self.start();
        self.tries.note_restart();
        if let Some(run) = &mut self.book_run {
            run.ticks += self.field.state().ticks();
        }
        self.field.resume(state);
        self.field.face_the_way_on();
        self.attempt = Attempt::default();
        self.mode = Mode::Playing;
        self.load_ghost(store);
        self.author.restart_replays();
    }

    pub(super) fn load_ghost(&mut self, store: &Store) {
        let chosen = |listing: &Listing| match store.settings.ghost {
            GhostChoice::Off => None,
            GhostChoice::Best => Inputs::parse("", &listing.best(store)?.inputs).ok(),
            GhostChoice::Gold => Some(listing.medal_routes()?.gold.clone()),
            GhostChoice::Par => Some(listing.medal_routes()?.par.clone()),
        };
        let inputs = self
            .friends_run
            .clone()
            .or_else(|| chosen(self.listing.as_ref()?));
        self.attempt.load_ghost(
            inputs,
            &Simulation::new(self.field.level(), &self.own_profile),
        );
    }

    /// Swaps in the level and jump that have just been saved, and keeps the player where they are.
    pub(super) fn reload(&mut self, reloaded: Reloaded, cx: &mut Context) {
        let Reloaded {
            level_page,
            profile,
        } = reloaded;
        let (new, old) = (&level_page.level, self.field.level());
        let is_same = new.blueprint == old.blueprint
            && profile == self.own_profile
            && new
                .pens
                .iter()
                .zip(old.pens.iter())
                .all(|(new, old)| new.profile == old.profile);
        if is_same {
            return;
        }
        if self.field.profile == self.own_profile {
            self.field.profile = profile.clone();
        }
        let old = std::mem::replace(&mut self.field.level_page, level_page);
        self.field
            .resume(self.field.rules().adopt(self.field.state(), &old.level));
        self.listing = self
            .listing
            .as_ref()
            .map(|listing| listing.updated(self.field.level(), &profile));
        self.finding_par = Some(par::find(Vec::from_iter(self.listing.clone()), &cx.store));
        self.own_profile = profile;
        self.attempt.disqualify("the level changed, so no record");
        self.attempt.ghost = None;
        self.author.cancel_search();
        self.tries = Tries::default();
        self.reset_help(&cx.store);
        if matches!(self.mode, Mode::Finished { .. }) {
            self.restart(&cx.store);
        }
        cx.sound.cue(Cue::Music(self.field.level_page.music()));
        cx.sound.effect("respawn");
    }
}
