//! The window of each jump in a run: on how many ticks in a row its press still works.

use rayon::prelude::*;

use super::floor::can_walk;
use super::hands::Move;
use super::policy::{Doubts, Policy};
use super::recording::Recording;
use super::report::Moment;
use crate::collision::Owner;
use crate::geometry::vector;
use crate::search::budget::{Budget, step};
use crate::search::closed::riding;
use crate::search::packed::Packed;
use crate::sim::state::Phase;
use crate::sim::{Buttons, Event, State};

/// A press with a window this many ticks wide needs no timing.
pub const AMPLE_WINDOW: usize = 40;
/// A plain run-up is up to this many ticks long.
const RUN_UP_TICKS: usize = 45;
/// It is tried from each of these offsets, in tiles, as where the ticks fall can change the window
/// by one.
const HEAD_STARTS: [f64; 3] = [0.0, 0.05, 0.1];
/// A jump at more than this many times the running speed has had more than a plain run-up.
const FASTER_THAN_A_RUN: f64 = 1.05;
/// After a moved press, jump may be let go at any of these ticks.
const RELEASE_TICKS: [usize; 8] = [3, 4, 5, 6, 8, 10, 13, 16];
/// A moved jump may take this many ticks longer than the real one to come down.
const GRACE: usize = 60;
/// A landing on the right floor has to be worth this share of the real one. With less, it is likely
/// to end in a death.
const LEAST_VALUE_SHARE: f32 = 0.3;

impl Recording {
    /// The presses that need timing.
    pub fn moments(&self, policy: &Policy, budget: Budget) -> Vec<Moment> {
        let moment = |press| self.moment_below(AMPLE_WINDOW, press, policy, budget);
        let presses: Vec<_> = self.presses().collect();
        presses.into_par_iter().filter_map(moment).collect()
    }

    /// The press on that tick, if it has a window of fewer than `limit` ticks.
    pub fn moment_below(
        &self,
        limit: usize,
        press: usize,
        policy: &Policy,
        budget: Budget,
    ) -> Option<Moment> {
        let (jump, landing) = self.jump_and_landing(press)?;
        if budget.is_cancelled() || self.is_held_in_advance(press, jump, policy.table.rules.level) {
            return None;
        }
        let target = self.states[landing].unpacked();
        let mut trial = Trial {
            recording: self,
            policy,
            press,
            jump,
            limit,
            longest: landing - press + AMPLE_WINDOW + GRACE,
            target_value: policy.value_at(&target),
            target,
            take_off: self.states[jump].unpacked(),
            last_to_work: 0,
            work: 0,
        };
        let window = trial.window();
        budget.charge(trial.work);
        (window < limit).then(|| Moment {
            tick: press as u32 + 1,
            feet: self.states[press].feet(),
            window: window as u32,
        })
    }
}

/// What the hands do after a press that has been moved.
#[derive(Clone, Copy)]
enum FollowUp {
    KeepHolding(Buttons),
    /// The same, but jump is let go after this many ticks.
    LetGo(Buttons, usize),
    /// What the recording has from this tick on, with jump held until its own press.
    Recorded(usize),
    /// What the table advises, with no error and no delay. A window counts the presses that can
    /// work, and not those that one player would save.
    Adapt(Buttons),
}

/// Measures one press's window, by trying it on other ticks.
struct Trial<'a> {
    recording: &'a Recording,
    policy: &'a Policy<'a>,
    press: usize,
    /// The tick on which it made the body jump.
    jump: usize,
    /// The count stops at this many ticks.
    limit: usize,
    /// The most ticks from the press to the landing.
    longest: usize,
    /// Where the real jump came down.
    target: State,
    target_value: f32,
    /// Where it left from.
    take_off: State,
    /// The index of the follow-up that worked last.
    last_to_work: usize,
    work: u64,
}

impl Trial<'_> {
    /// One player runs straight at a gap, and another stops at its edge first. So that the window
    /// does not hang on such habits, it is counted from a plain run-up where that will do.
    fn window(&mut self) -> usize {
        let mut window = 0;
        for head_start in HEAD_STARTS {
            window = window.max(self.after_plain_run_up(head_start));
            if window >= self.limit {
                return window;
            }
        }
        let core = &self.take_off.core;
        let run_speed = self.policy.table.rules.jump_of(core.pen).run.speed;
        if window == 0 || core.player.run.abs() > FASTER_THAN_A_RUN * run_speed {
            window = window.max(self.after_own_run_up());
        }
        window
    }

    /// The window after a plain run-up. 0 if the jump is not from still ground, or does not work
    /// that way.
    fn after_plain_run_up(&mut self, head_start: f64) -> usize {
        let way = self.target.feet().x - self.take_off.feet().x;
        let (onward, back) = if way < 0.0 {
            (Buttons::LEFT, Buttons::RIGHT)
        } else {
            (Buttons::RIGHT, Buttons::LEFT)
        };
        let Some(mut state) = self.run_up_start(back, head_start) else {
            return 0;
        };
        let mut run_up = Vec::new();
        while run_up.len() < RUN_UP_TICKS + 2 * AMPLE_WINDOW && state.core.is_alive() {
            run_up.push(Packed::of(&state));
            self.step(&mut state, onward);
        }
        let distance = |tick: &usize| (run_up[*tick].feet().x - self.take_off.feet().x).abs();
        let Some(nearest) = (0..run_up.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        else {
            return 0;
        };
        let limit = self.limit;
        // Find one tick near the real take-off that works, and count outward from it.
        let mut works =
            |tick: &usize| self.try_follow_ups(&run_up[*tick].unpacked(), onward | Buttons::JUMP);
        let mut probes = [0, -4, 4, -8, 8]
            .into_iter()
            .filter_map(|offset| nearest.checked_add_signed(offset));
        let Some(good) = probes.find(|tick| *tick < run_up.len() && works(tick)) else {
            return 0;
        };
        let earlier = (0..good).rev().take(limit).take_while(&mut works).count();
        if earlier == good {
            // It works from a standstill, so it can be made at leisure.
            return AMPLE_WINDOW;
        }
        earlier
            + (good..run_up.len())
                .take(limit - earlier)
                .take_while(works)
                .count()
    }

    /// At rest, as far back along the floor as a run-up goes.
    fn run_up_start(&mut self, back: Buttons, head_start: f64) -> Option<State> {
        let rules = &self.policy.table.rules;
        let before = self.recording.states[..=self.jump].iter().rev();
        let stood = before
            .take(AMPLE_WINDOW)
            .find(|state| state.player().coyote.is_none())?;
        let is_on_still_ground = matches!(
            stood.player().footing()?.owner,
            Owner::Terrain | Owner::Pencil(_)
        );
        if !is_on_still_ground || riding(rules, &self.target.core).is_some() {
            return None;
        }
        let at_rest = |feet| {
            let mut state = rules.start_from(feet);
            state.core.pen = stood.core.pen;
            state
        };
        let mut feet = stood.feet();
        let mut state = at_rest(feet);
        for _ in 0..RUN_UP_TICKS {
            self.step(&mut state, back);
            if !state.is_grounded() || !state.core.is_alive() {
                break;
            }
            feet = state.feet();
        }
        Some(at_rest(feet - vector(back.steering() * head_start, 0.0)))
    }

    /// The window in the run as it was recorded: the ticks after the real press that work, and
    /// those before.
    fn after_own_run_up(&mut self) -> usize {
        let Recording {
            states, buttons, ..
        } = self.recording;
        let mut window = 1;

        // Either the whole move comes late, or jump alone does.
        let held_before = states[self.press].player().held;
        let mut late = states[self.press].unpacked();
        let mut jump_late = late.clone();
        for (tick, held) in buttons.iter().enumerate().skip(self.press).take(self.limit) {
            self.step(&mut late, held_before);
            self.step(&mut jump_late, held.without(Buttons::JUMP));
            if !self.try_follow_ups(&late, buttons[self.press])
                && !self.try_press(&jump_late, FollowUp::Recorded(tick + 1))
            {
                break;
            }
            window += 1;
        }

        // Jump has to be up on the tick before a press.
        for tick in (0..self.press.saturating_sub(1)).rev() {
            let mut early = states[tick].unpacked();
            self.step(&mut early, buttons[tick].without(Buttons::JUMP));
            if window >= self.limit
                || !(self.try_follow_ups(&early, buttons[self.press])
                    || self.try_press(&early, FollowUp::Recorded(tick + 1)))
            {
                return window;
            }
            window += 1;
        }
        // It works from the very start, so the key can simply be held.
        AMPLE_WINDOW
    }

    /// Plays a tick, and says whether a jump began.
    fn step(&mut self, state: &mut State, held: Buttons) -> bool {
        let (events, _) = step(&self.policy.table.rules, state, held, &mut self.work);
        events.contains(Event::Jump)
    }

    /// Whether pressing jump in `state` works with any follow-up.
    fn try_follow_ups(&mut self, state: &State, press: Buttons) -> bool {
        let mut follow_ups = vec![FollowUp::KeepHolding(press), FollowUp::Recorded(self.press)];
        follow_ups.extend(RELEASE_TICKS.map(|ticks| FollowUp::LetGo(press, ticks)));
        follow_ups.push(FollowUp::Adapt(press));
        // What worked a tick ago is likely to work again, so start with that.
        let mut order = (self.last_to_work..follow_ups.len()).chain(0..self.last_to_work);
        let found = order.find(|index| self.try_press(state, follow_ups[*index]));
        self.last_to_work = found.unwrap_or(self.last_to_work);
        found.is_some()
    }

    /// Plays a press from `from`, and says whether it finishes or lands well.
    fn try_press(&mut self, from: &State, follow_up: FollowUp) -> bool {
        if !from.core.is_alive() {
            return from.is_finished();
        }
        let mut state = from.clone();
        let recorded = &self.recording.buttons;
        let mut held = match follow_up {
            FollowUp::KeepHolding(press) | FollowUp::LetGo(press, _) | FollowUp::Adapt(press) => {
                press
            }
            FollowUp::Recorded(_) => recorded[self.press],
        };
        // When adapting: the next move, and the tick on which it is due.
        let mut next_move = Move::like(held);
        let mut next_due = 0;
        let mut has_jumped = false;
        for tick in 0..self.longest {
            match follow_up {
                FollowUp::KeepHolding(_) => {}
                FollowUp::LetGo(_, ticks) if tick < ticks => {}
                FollowUp::LetGo(press, _) => held = press.without(Buttons::JUMP),
                FollowUp::Recorded(first) => {
                    held = recorded.get(first + tick).copied().unwrap_or(held);
                    if tick == 0 || first + tick <= self.press {
                        held = held | Buttons::JUMP;
                    }
                }
                FollowUp::Adapt(_) if tick < next_due => {}
                FollowUp::Adapt(_) => {
                    held = next_move.buttons();
                    let outlook =
                        self.policy
                            .look_ahead(&state, next_move, &Doubts::none(), &mut self.work);
                    let plan = self.policy.best_nimble_plan(&outlook);
                    next_move = plan.next;
                    next_due = tick + plan.aim;
                }
            }
            let is_fresh_press = tick > 0
                && held.holds(Buttons::JUMP)
                && !state.core.player.held.holds(Buttons::JUMP);
            if is_fresh_press && !has_jumped {
                // The press was lost, and this would be another.
                return false;
            }
            has_jumped |= self.step(&mut state, held);
            if !state.core.is_alive() {
                return state.is_finished();
            }
            let player = &state.core.player;
            let is_waiting = player.buffered_jump.is_some()
                || state.core.is_bouncing(self.policy.table.rules.level);
            if player.is_supported() && (has_jumped || !is_waiting) {
                return self.check_landing(&state);
            }
        }
        false
    }

    /// Whether a landing is where the real one was, or at least somewhere new and no worse.
    fn check_landing(&mut self, landing: &State) -> bool {
        let value = self.policy.value_at(landing);
        let target = self.target.clone();
        let take_off = self.take_off.clone();
        if self.check_same_floor(landing, &target) {
            return value >= self.target_value * LEAST_VALUE_SHARE;
        }
        value >= self.policy.value_at(&take_off).min(self.target_value)
            && !self.check_same_floor(landing, &take_off)
    }

    /// Whether the two are on one floor, rope, pad or platform. It may play a walk to find out.
    fn check_same_floor(&mut self, state: &State, other: &State) -> bool {
        match (state.core.player.phase, other.core.player.phase) {
            (Phase::OnRope(grip), Phase::OnRope(wanted)) => grip.rope == wanted.rope,
            (Phase::Grounded(footing), Phase::Grounded(wanted))
                if footing.owner == wanted.owner && footing.owner != Owner::Terrain =>
            {
                true
            }
            (Phase::Grounded(_), _) => can_walk(
                &self.policy.table.rules,
                state.clone(),
                other,
                &mut self.work,
            ),
            _ => false,
        }
    }
}
