//! Starts and checkpoints that kill.

use super::death::Cause;
use crate::file::{Diagnostic, Report};
use crate::level::meter::TICK_WORK;
use crate::sim::{Buttons, Simulation, State};
use crate::tick::{TICK_RATE, seconds};

/// A death counts as "at once" if it is within this many ticks of the spawn, or before the body lands.
const AT_ONCE_TICKS: u32 = 2 * TICK_RATE;
const LONGEST_FALL_TICKS: u32 = 20 * TICK_RATE;
/// All of a level's spawns together may take this much work, so that validating stays quick.
const MOST_WORK: u64 = 2_000_000 * TICK_WORK;

impl Simulation<'_> {
    /// The level's own warnings, and one for each start or checkpoint where a body that does
    /// nothing dies at once.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let level = self.level;
        let mut work = 0;
        let Some((source, spans)) = &level.spawn_marks else {
            return level.warnings().to_vec();
        };
        let report = Report::new(source);
        for (index, span) in (0..).zip(spans) {
            let (name, state) = match index {
                0 => ("the start", self.start()),
                _ => ("this checkpoint", self.start_at_checkpoint(index - 1, None)),
            };
            if let Some((ticks, cause)) = self.idle_death(state, &mut work) {
                report.warn(
                    span.clone(),
                    format!(
                        "a body left idle at {name} dies after {:.2} s",
                        seconds(ticks)
                    ),
                    advice_for(cause),
                );
            }
        }
        level
            .warnings()
            .iter()
            .cloned()
            .chain(report.finish().unwrap_or_default())
            .collect()
    }

    /// The ticks until an idle body dies, and of what, if it does so at once.
    fn idle_death(&self, mut state: State, work: &mut u64) -> Option<(u32, Cause)> {
        let mut has_landed = false;
        for tick in 1..=LONGEST_FALL_TICKS {
            let (_, meter) = self.step_metered(&mut state, Buttons::NONE, None);
            *work += meter.work();
            has_landed |= state.core.player.is_supported();
            if state.is_dead() {
                return Some((tick, Cause::of(self, &state)));
            } else if (has_landed && tick >= AT_ONCE_TICKS) || *work > MOST_WORK {
                break;
            }
        }
        None
    }
}

fn advice_for(cause: Cause) -> &'static str {
    match cause {
        Cause::Fall => "it falls off the page: put it over ground that stays",
        Cause::Spikes => "it meets spikes or a hazard: put it on safe ground",
        Cause::Pendulum => "a pendulum strikes it: move it out of the pendulum's reach",
        Cause::Eraser => "an eraser catches it: start the eraser further off, or raise its `lead`",
        Cause::Crushed => "a platform crushes it: move it out of the platform's way",
    }
}
