//! Playing a level with another jump than its own.

use super::{Origin, Play};
use crate::save::Store;
use crate::save::bindings::Control;
use crate::stage::StageFile;
use crate::ui::screen::Context;

/// A second press within this many seconds of the warning is meant.
const SECOND_THOUGHTS: f64 = 4.0;

impl Play {
    pub(super) fn follow_options(&mut self, store: &Store) {
        self.field.assists = store.settings.assists();
        // A jump that was named for this very run comes before the one in Options.
        let is_named = matches!(&self.origin, Origin::File(StageFile { jump: Some(_), .. }));
        if !is_named && self.jump_option != store.settings.jump {
            self.jump_option.clone_from(&store.settings.jump);
            let chosen = store
                .jumps()
                .into_iter()
                .find(|jump| Some(jump.label()) == store.settings.jump);
            self.field.profile = chosen.map_or(self.own_profile.clone(), |jump| jump.profile);
            self.author.forget();
            self.reset_help(store);
        }
    }

    pub(super) fn next_jump(&mut self, cx: &mut Context) {
        let is_at_stake = self.listing.is_some() && self.attempt.keeps_stars();
        let is_meant = self
            .warned_at
            .take()
            .is_some_and(|changed_at| cx.clock < changed_at + SECOND_THOUGHTS);
        if is_at_stake && self.field.profile == self.own_profile && !is_meant {
            self.warned_at = Some(cx.clock);
            let key = cx.input.hint(Control::NextJump);
            let cost = "With another jump, this run keeps no time and no stars.";
            return cx.toast(format!("{cost} Press {key} again to try one."));
        }
        let mut jumps: Vec<_> = cx
            .store
            .jumps()
            .into_iter()
            .map(|jump| jump.profile)
            .collect();
        if !jumps.contains(&self.own_profile) {
            jumps.insert(0, self.own_profile.clone());
        }
        let next = jumps
            .iter()
            .rposition(|jump| *jump == self.field.profile)
            .map_or(0, |index| index + 1)
            % jumps.len();
        self.field.profile = jumps.swap_remove(next);
        self.author.forget();
        self.reset_help(&cx.store);
        let whose = if self.field.profile == self.own_profile {
            ", this level's own"
        } else {
            ""
        };
        cx.toast(format!("Jump: {}{whose}", self.field.profile.name));
    }
}
