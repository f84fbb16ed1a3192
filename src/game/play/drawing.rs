//! A level in play, and what lies over it.

use super::{CHEER_SECONDS, Mode, Origin, Play};
use crate::game::{hud, overlays};
use crate::geometry::approach;
use crate::sketch::colour::PENCIL;
use crate::sketch::hero::Costume;
use crate::ui::paint::{Painter, Viewport};
use crate::ui::screen::Context;

const FADE_SECONDS: f64 = 0.25;

impl Play {
    fn title(&self) -> &str {
        self.listing
            .as_ref()
            .map_or(self.field.level().name(), |listing| &listing.title)
    }

    /// The title and the clock give way to a note or the hero.
    pub(super) fn fade_hud(&mut self, cx: &Context) {
        let corners = hud::corners(Viewport::page(cx.window).view(cx.window));
        for (opacity, corner) in self.hud_opacity.iter_mut().zip(corners) {
            let wanted = if self.field.has_writing_in(corner, cx.window) {
                0.0
            } else {
                1.0
            };
            *opacity = approach(*opacity, wanted, cx.seconds / FADE_SECONDS);
        }
    }

    pub(super) fn draw_page(&self, painter: &mut Painter, cx: &Context) {
        let field = &self.field;
        let state = self.field.state();
        let blend = self.field.pacer.blend();
        let is_still = matches!(self.mode, Mode::Unfocused);
        field.draw_level(
            painter,
            field.viewport(blend),
            if is_still { 1.0 } else { blend },
            cx,
        );
        self.author.draw(painter, blend);
        if let Some(ghost) = &self.attempt.ghost {
            ghost
                .ghost
                .draw(painter, blend, Costume::ghost(painter.tint().paper));
        }
        field.draw_player(painter, blend, cx);

        painter.use_page_viewport();
        let stars = field.level().stars.len();
        let [title, clock] = self.hud_opacity;
        painter.faded(title, |painter| {
            hud::draw_title(painter, self.title(), stars, state)
        });
        painter.faded(clock, |painter| match &self.book_run {
            Some(run) if state.is_finished() => hud::draw_clock(painter, run.ticks, run.behind()),
            Some(run) => hud::draw_clock(painter, run.ticks + state.ticks(), run.behind()),
            None => hud::draw_clock(painter, state.ticks(), self.attempt.split(state)),
        });
        let mut remarks = self.author.remarks(field);
        if field.profile != self.own_profile || matches!(self.origin, Origin::Lab) {
            remarks.push((format!("jump: {}", field.profile.name), PENCIL));
        }
        if self.listing.is_some() {
            remarks.extend(self.attempt.disqualified.map(|why| (why.into(), PENCIL)));
        }
        if self.failures > 0 {
            remarks.push((format!("try {}", self.failures + 1), PENCIL));
        }
        match self.origin {
            _ if is_still => remarks.push(("paused; any key goes on".into(), PENCIL)),
            Origin::Editor(_) => {
                remarks.push(("Enter or Esc goes back to the editor".into(), PENCIL))
            }
            Origin::File(_) if self.replay.is_none() && self.friends_run.is_none() => {
                remarks.push((
                    "reloads when saved   ·   F2 edit   ·   F4 lab   ·   F5 reach   ·   F6 route   ·   F7 crowd"
                        .into(),
                    PENCIL,
                ));
            }
            _ => {}
        }
        if matches!(self.mode, Mode::Playing | Mode::Unfocused) && self.author.error.is_none() {
            hud::draw_remarks(painter, &remarks);
        }

        let leave = match self.origin {
            Origin::Editor(_) => "Back to the editor",
            Origin::Lab => "Back to the lab",
            _ => "Leave",
        };
        match &self.mode {
            Mode::Paused(choices) => overlays::draw_pause(painter, choices, leave, cx),
            Mode::Finished(since, results, choices)
                if cx.clock > since + CHEER_SECONDS && self.book_run.is_none() =>
            {
                overlays::draw_results(
                    painter,
                    results,
                    self.listing.as_ref(),
                    self.title(),
                    stars,
                    state,
                );
                overlays::draw_result_choices(painter, choices, leave, cx);
            }
            _ => {}
        }
        if let Some(error) = &self.author.error {
            hud::draw_error(painter, error);
        }
    }
}
