//! Playing a level with another jump than its own.

use super::{Origin, Play};
use crate::save::Store;
use crate::save::bindings::Control;
use crate::stage::StageFile;
use crate::ui::screen::Context;

/// Changing the jump forfeits the run's record, so the first press only warns. A second press
/// within this time confirms it.
const CONFIRM_SECONDS: f64 = 4.0;

impl Play {
    /// Applies the assists and the jump that are chosen in Options.
    pub(super) fn follow_options(&mut self, store: &Store) {
        self.field.assists = store.settings.assists();
        // A jump that was named when the file was opened overrides the one in Options.
        let is_named = matches!(&self.origin, Origin::File(StageFile { jump: Some(_), .. }));
        if !is_named && self.jump_option != store.settings.jump {
            self.jump_option.clone_from(&store.settings.jump);
            let chosen = store
                .jumps()
                .into_iter()
                .find(|jump| Some(jump.label()) == store.settings.jump);
            self.field.profile = chosen.map_or(self.own_profile.clone(), |jump| jump.profile);
            self.author.cancel_search();
            self.reset_help(store);
        }
    }

    /// Switches to the next preset or custom jump, going round to the level's own.
    pub(super) fn next_jump(&mut self, cx: &mut Context) {
        let could_set_record = self.listing.is_some() && self.attempt.keeps_stars();
        let is_confirmed = self
            .jump_warning_at
            .take()
            .is_some_and(|warned_at| cx.clock < warned_at + CONFIRM_SECONDS);
        if could_set_record && self.field.profile == self.own_profile && !is_confirmed {
            self.jump_warning_at = Some(cx.clock);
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
        self.author.cancel_search();
        self.reset_help(&cx.store);
        let whose = if self.field.profile == self.own_profile {
            ", this level's own"
        } else {
            ""
        };
        cx.toast(format!("Jump: {}{whose}", self.field.profile.name));
    }
}
