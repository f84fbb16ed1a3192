//! What became of each press of the jump button.

use crate::sim::{Buttons, Event};
use crate::ui::rewind::Frame;

/// A press more than this many ticks from any chance to jump was no attempt at one.
const NEAR_MISS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Jumped,
    /// It came so many ticks after the last one on which the ground allowed a jump.
    SavedByCoyote(u32),
    /// It waited so many ticks to be used.
    SavedByBuffer(u32),
    /// It came so many ticks before the first that would have given a jump.
    TooEarly(u32),
    /// It came so many ticks after the last that would have.
    TooLate(u32),
    /// It was made in mid-air, or it is still waiting.
    Unused,
}

/// The tick of each press among `frames`, and what came of it.
pub fn presses(frames: &[&Frame]) -> Vec<(u32, Outcome)> {
    let is_press = |at: usize| {
        frames[at].buttons.holds(Buttons::JUMP) && !frames[at - 1].buttons.holds(Buttons::JUMP)
    };
    (1..frames.len())
        .filter(|&at| is_press(at))
        .map(|at| (frames[at].state.ticks(), outcome(frames, at)))
        .collect()
}

fn outcome(frames: &[&Frame], press: usize) -> Outcome {
    let player = |at: usize| &frames[at].state.core.player;
    let has_footing = |at: usize| player(at).is_supported();
    let jumped = |at: usize| frames[at].events.contains(Event::Jump);
    let ticks = |from: usize, to: usize| (to - from) as u32;
    // The press waits until it is used, forgotten, or replaced by the next.
    let is_waiting = |at: usize| {
        player(at)
            .buffered_jump
            .is_some_and(|age| at == press || age > 0 || has_footing(at))
    };
    let Some(settled) = (press..frames.len()).find(|&at| !is_waiting(at)) else {
        return Outcome::Unused;
    };
    if jumped(press) {
        return match (0..press).rfind(|&at| has_footing(at)) {
            Some(last) if last + 1 < press => Outcome::SavedByCoyote(ticks(last + 1, press)),
            _ => Outcome::Jumped,
        };
    }
    if jumped(settled) {
        return Outcome::SavedByBuffer(ticks(press, settled));
    }

    // A frame that still has coyote time is one whose own tick could have jumped.
    let last_chance = (0..press)
        .rev()
        .find(|&at| player(at).coyote.is_some() || jumped(at) || has_footing(at));
    let late = last_chance
        .filter(|&at| player(at).coyote.is_some())
        .map(|at| ticks(at, press))
        .filter(|&late| late <= NEAR_MISS);
    let early = (press..frames.len())
        .find(|&at| has_footing(at))
        .map(|landing| ticks(settled.min(landing + 1), landing + 2))
        .filter(|&early| early <= NEAR_MISS);
    match (late, early) {
        (Some(late), early) if early.is_none_or(|early| late <= early) => Outcome::TooLate(late),
        (_, Some(early)) => Outcome::TooEarly(early),
        _ => Outcome::Unused,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::rewind::RewindBuffer;
    use crate::{Inputs, Level, Profile, Simulation};

    /// The outcome of the last press, on a ledge that the body leaves on tick 14.
    fn last_outcome(inputs: &str) -> Outcome {
        let level = format!(
            "map = '''\nP\n##\n{}'''",
            "#...................\n".repeat(30)
        );
        let (level, profile) = (Level::parse("", &level).unwrap(), Profile::default());
        let rules = Simulation::new(&level, &profile);
        let mut rewind = RewindBuffer::new(rules.start());
        for buttons in Inputs::parse("", inputs).unwrap().iter() {
            rewind.step(&rules, buttons);
        }
        presses(&rewind.past().collect::<Vec<_>>())
            .last()
            .unwrap()
            .1
    }

    #[test]
    fn a_press_after_the_ledge_is_saved_or_late() {
        assert_eq!(last_outcome("13,R\n30,R,J"), Outcome::Jumped);
        assert_eq!(last_outcome("14,R\n30,R,J"), Outcome::SavedByCoyote(1));
        assert_eq!(last_outcome("19,R\n30,R,J"), Outcome::SavedByCoyote(6));
        assert_eq!(last_outcome("20,R\n30,R,J"), Outcome::TooLate(1));
        assert_eq!(last_outcome("23,R\n30,R,J"), Outcome::TooLate(4));
    }

    #[test]
    fn a_press_before_the_landing_is_saved_or_early() {
        // The first jump lands on tick 39.
        assert_eq!(last_outcome("25,J\n14\n30,J"), Outcome::Jumped);
        assert_eq!(last_outcome("25,J\n13\n30,J"), Outcome::SavedByBuffer(1));
        assert_eq!(last_outcome("25,J\n8\n30,J"), Outcome::SavedByBuffer(6));
        assert_eq!(last_outcome("25,J\n7\n30,J"), Outcome::TooEarly(1));
        assert_eq!(last_outcome("25,J\n4\n30,J"), Outcome::TooEarly(4));
    }
}
