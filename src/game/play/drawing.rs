//! Draws the level in play, and the HUD and cards over it.

use super::tries::draw_blots;
use super::{CHEER_SECONDS, HELP_KEY, Mode, Origin, Play};
use crate::game::{hud, results};
use crate::geometry::{Bounds, approach};
use crate::save::bindings::Control;
use crate::sketch::Canvas;
use crate::sketch::colour::{Colour, INK, PENCIL};
use crate::sketch::hero::Costume;
use crate::sketch::paper::PAPERS;
use crate::ui::paint::{Painter, Viewport};
use crate::ui::screen::Context;

const FADE_SECONDS: f64 = 0.2;

impl Play {
    fn title(&self) -> &str {
        self.listing
            .as_ref()
            .map_or(self.field.level().name(), |listing| &listing.title)
    }

    /// Fades out the title or the clock while it covers the hero, a hazard or a note.
    pub(super) fn fade_hud(&mut self, cx: &Context) {
        let hud = Viewport::zoomed_page(cx.window, cx.text_zoom());
        let level = self.field.viewport(1.0, cx);
        for (opacity, corner) in self
            .hud_opacity
            .iter_mut()
            .zip(hud::corners(hud.view(cx.window)))
        {
            let under =
                Bounds::of([corner.min, corner.max].map(|at| level.to_plane(hud.pixel_of(at))));
            let wanted = if self.field.has_something_to_see_in(under) {
                0.0
            } else {
                1.0
            };
            *opacity = approach(*opacity, wanted, cx.seconds / FADE_SECONDS);
        }
    }

    pub(super) fn draw_page(&self, painter: &mut Painter, cx: &Context) {
        self.draw_level(painter, cx);
        painter.use_overlay_viewport();
        // The HUD and the cards use the first paper's inks, whatever paper the level is on.
        painter.on_paper(&PAPERS[0], |painter| self.draw_overlays(painter, cx));
    }

    fn draw_level(&self, painter: &mut Painter, cx: &Context) {
        let field = &self.field;
        let blend = self.field.pacer.blend();
        let level_blend = if matches!(self.mode, Mode::Unfocused) {
            1.0
        } else {
            blend
        };
        field.draw_level(painter, field.viewport(blend, cx), level_blend, cx);
        draw_blots(painter, &self.tries.deaths);
        self.help.draw(painter, field, blend, cx);
        self.author.draw(painter, blend);
        if let Some(race) = &self.attempt.ghost {
            let inks = painter.inks();
            race.ghost
                .draw(painter, blend, Costume::ghost(inks, inks.pencil));
        }
        field.draw_player(painter, blend, cx);
    }

    fn draw_overlays(&self, painter: &mut Painter, cx: &Context) {
        let state = self.field.state();
        let stars = self.field.level().stars.len();
        match &self.mode {
            Mode::Paused(card) => card.draw(painter, cx),
            Mode::Finished {
                since,
                results,
                choices,
            } if cx.clock > since + CHEER_SECONDS && self.book_run.is_none() => {
                self.draw_hud(painter, cx);
                results::draw_results(
                    painter,
                    results,
                    self.listing.as_ref(),
                    self.title(),
                    stars,
                    state,
                );
                choices.draw(painter, cx);
            }
            _ => self.draw_hud(painter, cx),
        }
        if let Some(error) = &self.author.error {
            painter.use_page_viewport();
            hud::draw_error(painter, error);
        }
    }

    fn draw_hud(&self, painter: &mut Painter, cx: &Context) {
        let state = self.field.state();
        let stars = self.field.level().stars.len();
        let [title, clock] = self.hud_opacity;
        painter.faded(title, |painter| {
            hud::draw_title(painter, self.title(), stars, state)
        });
        painter.faded(clock, |painter| match &self.book_run {
            Some(run) if state.is_finished() => hud::draw_clock(painter, run.ticks, run.behind()),
            Some(run) => hud::draw_clock(painter, run.ticks + state.ticks(), run.behind()),
            None => hud::draw_clock(painter, state.ticks(), self.attempt.split(state)),
        });
        if !state.is_finished() && self.author.error.is_none() {
            hud::draw_remarks(painter, &self.remarks(cx));
        }
    }

    fn remarks(&self, cx: &Context) -> Vec<(String, Colour)> {
        let field = &self.field;
        let mut remarks = self.author.remarks(field);
        let mut remark = |text: String| remarks.push((text, PENCIL));
        if field.profile != self.own_profile {
            remark(format!("jump: {}", field.profile.name));
        }
        if let Some(why) = self.attempt.why_untimed()
            && self.listing.is_some()
            && !self.attempt.keeps_stars()
        {
            remark(why.into());
        }
        if self.proof_deaths > 0 {
            remark(format!("try {}", self.proof_deaths + 1));
        }
        if matches!(self.mode, Mode::Unfocused) {
            remark("paused; any key goes on".into());
        } else if matches!(self.origin, Origin::File(_))
            && self.replay.is_none()
            && self.friends_run.is_none()
        {
            remark("reloads when saved   ·   F2 edit   ·   F4 lab   ·   F5 reach   ·   F6 route   ·   F7 crowd".into());
        }
        if self.help.has_offer() && !self.help.is_showing() {
            let key = if cx.input.uses_pad {
                format!("{} and “Show me a way”", cx.input.hint(Control::Pause))
            } else {
                cx.input.label(HELP_KEY)
            };
            remarks.push((format!("Stuck here? Press {key} to see it done."), INK));
        }
        remarks
    }
}
