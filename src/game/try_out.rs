//! A run from the editor or the lab. It keeps no record, and leads nowhere but back.

use super::cards::{Choice, Choices};
use super::hud;
use super::play::CHEER_SECONDS;
use super::results::{self, Results};
use crate::analysis::trace::replay;
use crate::host::Key;
use crate::host::sound::Cue;
use crate::save::bindings::Control;
use crate::save::progress::Mark;
use crate::sim::{Buttons, Event};
use crate::sketch::colour::PENCIL;
use crate::sketch::paper::PAPERS;
use crate::ui::paint::Painter;
use crate::ui::screen::{Context, Go, Screen, TryOutPlan};

pub struct TryOut {
    plan: TryOutPlan,
    /// What is left of the plan's lead-in, last first.
    lead_in: Vec<Buttons>,
    deaths: u32,
    /// The window has lost the keyboard, and no key has been pressed since.
    is_paused: bool,
    /// Once the goal has been reached: the time at which the results card appears, and its menu.
    results: Option<(f64, Choices)>,
}

impl TryOut {
    pub fn new(plan: TryOutPlan) -> Self {
        let mut try_out = Self {
            plan,
            lead_in: Vec::new(),
            deaths: 0,
            is_paused: false,
            results: None,
        };
        try_out.restart();
        try_out
    }

    fn is_from_editor(&self) -> bool {
        self.plan.log.is_some()
    }

    fn restart(&mut self) {
        let plan = &mut self.plan;
        let rules = plan.field.rules();
        let placed = plan.at.and_then(|feet| rules.start_at(feet.into()).ok());
        let start = placed.unwrap_or_else(|| rules.start());
        let skipped = plan
            .lead_in
            .iter()
            .take(plan.skipped_ticks as usize)
            .collect();
        let state = replay(&rules, start, &skipped, |_, _| {});
        plan.field.resume(state);
        if plan.skipped_ticks == 0 {
            plan.field.face_the_way_on();
        }
        if let Some(log) = &plan.log {
            log.borrow_mut().start_run();
        }
        self.lead_in = plan
            .lead_in
            .iter()
            .skip(plan.skipped_ticks as usize)
            .collect();
        self.lead_in.reverse();
        self.deaths = 0;
        self.results = None;
    }

    fn tick(&mut self, cx: &mut Context) {
        let held = cx.input.latch.take();
        let recorded = self.lead_in.pop();
        // Assists would make a recorded run go differently.
        if recorded.is_none() {
            self.plan.field.assists = cx.store.settings.assists();
        }
        let field = &mut self.plan.field;
        let before = field.state().core.player;
        let events = field.tick(recorded.unwrap_or(held));
        field.give_feedback(cx);
        let feet = field.state().feet();
        if events.contains(Event::Goal) {
            self.finish(cx);
        } else if recorded.is_some() && self.lead_in.is_empty() {
            cx.toast("Over to you");
        }
        self.deaths += u32::from(events.contains(Event::Die));
        if let Some(log) = self.plan.log.as_ref().filter(|_| recorded.is_none()) {
            let mut log = log.borrow_mut();
            log.note_step(feet);
            if held.holds(Buttons::JUMP) && !before.held.holds(Buttons::JUMP) {
                log.note_press(before.feet);
            }
            if events.contains(Event::Die) && !held.holds(Buttons::BACK) {
                log.deaths.push(feet);
            }
        }
    }

    fn finish(&mut self, cx: &Context) {
        let back = if self.is_from_editor() {
            Choice::BackToEditor
        } else {
            Choice::BackToLab
        };
        let (top, width) = results::MENU;
        let choices = Choices::default().with_column(top, width, vec![back, Choice::Restart]);
        self.results = Some((cx.clock + CHEER_SECONDS, choices));
    }

    fn choice(&mut self, cx: &Context) -> Option<Choice> {
        let input = &cx.input;
        let leaves = input.tapped(Key::Escape)
            || input.pressed(Control::Pause)
            || [Key::Enter, Key::F2, Key::F4]
                .into_iter()
                .any(|key| input.shortcut(key));
        match &mut self.results {
            Some((due, choices)) if cx.clock > *due => choices.update(cx, Choice::Leave),
            _ if input.pressed(Control::Restart) => Some(Choice::Restart),
            _ => leaves.then_some(Choice::Leave),
        }
    }

    fn draw_overlays(&self, painter: &mut Painter, cx: &Context) {
        let field = &self.plan.field;
        let state = field.state();
        let title = field.level().name();
        let stars = field.level().stars.len();
        hud::draw_title(painter, title, stars, state);
        hud::draw_clock(painter, state.ticks(), None);
        let remark = match &self.results {
            Some((due, choices)) if cx.clock > *due => {
                let results = Results {
                    deaths: self.deaths,
                    marks: Mark::earned(self.deaths, state, stars),
                    best_before: None,
                    unrecorded: Some("a try-out, so no record"),
                };
                results::draw_results(painter, &results, None, title, stars, state);
                return choices.draw(painter, cx);
            }
            _ if self.is_paused => "paused; any key goes on".into(),
            _ if self.is_from_editor() => "Enter or Esc goes back to the editor".into(),
            _ => format!(
                "jump: {}   ·   Esc goes back to the lab",
                field.profile.name
            ),
        };
        hud::draw_remarks(painter, &[(remark, PENCIL)]);
    }
}

impl Screen for TryOut {
    fn enter(&mut self, cx: &mut Context) {
        cx.sound.cue(Cue::Music(self.plan.field.level_page.music()));
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        match self.choice(cx) {
            Some(Choice::Restart) => {
                cx.input.forget_jump();
                self.plan.field.assists = Default::default();
                self.restart();
            }
            Some(_) => return Go::Back,
            None => {}
        }
        self.plan.field.shows_sweeps ^= cx.input.shortcut(Key::F3);
        self.is_paused = cx.input.has_lost_focus || (self.is_paused && !cx.input.any_pressed());
        if !self.is_paused {
            for _ in 0..self.plan.field.advance_at_game_speed(cx) {
                self.tick(cx);
            }
        }
        self.plan.field.fill(cx.window);
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let field = &self.plan.field;
        let blend = field.pacer.blend();
        field.draw_level(painter, field.viewport(blend, cx), blend, cx);
        field.draw_player(painter, blend, cx);
        painter.use_overlay_viewport();
        painter.on_paper(&PAPERS[0], |painter| self.draw_overlays(painter, cx));
    }
}
