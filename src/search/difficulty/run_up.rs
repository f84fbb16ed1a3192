//! How a person gets ready for a leap. The search would sooner go at once, from wherever it is.

use super::haven::{Haven, can_stop};
use super::leg::Legs;
use super::way::Way;
use crate::geometry::Point;
use crate::search::budget::step;
use crate::sim::state::Phase;
use crate::sim::{Buttons, Event};

/// A take-off sooner than this many ticks after a landing may be better for a run-up.
const RUN_UP: usize = 20;
/// Nobody backs up to within this many ticks of falling off.
const ROOM_BEHIND: usize = 6;
/// A swing is built up for no more than this many ticks, from this far up the rope in tiles.
const SWINGING: usize = 330;
const GRIP: f64 = 0.8;
/// A run-up and a flight are followed for no more than this many ticks.
const LONGEST: usize = 400;
/// A leap is tried every so many ticks.
const STRIDE: usize = 2;

fn towards(to: f64, from: f64) -> Buttons {
    if to < from {
        Buttons::LEFT
    } else {
        Buttons::RIGHT
    }
}

impl Legs<'_> {
    /// Runs at `target` for as long as there is ground, or climbs down the rope and leans with it.
    pub fn run_up(&self, from: &Way, target: Point) -> Vec<Buttons> {
        let (rules, mut work) = (&self.survey.rules, 0);
        let (mut state, mut all, onward) = (
            from.state.clone(),
            Vec::new(),
            towards(target.x, from.state.feet().x),
        );
        while state.core.is_alive() {
            let player = &state.core.player;
            let buttons = match player.phase {
                Phase::OnRope(grip) if all.len() < SWINGING => {
                    let is_high =
                        grip.along < rules.level.ropes[usize::from(grip.rope)].length - GRIP;
                    towards(grip.velocity.x, 0.0)
                        | if is_high {
                            Buttons::DOWN
                        } else {
                            Buttons::NONE
                        }
                }
                Phase::OnRope(_) => break,
                _ if all.len() > LONGEST || (player.run == 0.0 && all.len() > 1) => break,
                _ if player.is_supported() || player.coyote.is_some() => onward,
                _ => break,
            };
            step(rules, &mut state, buttons, &mut work);
            all.push(buttons);
        }
        self.budget.charge(work);
        all
    }

    /// The way to a little before the end of a long `run_up`.
    pub fn near_the_end(&self, from: &Way, run_up: &[Buttons]) -> Option<Way> {
        let is_swing = matches!(from.state.core.player.phase, Phase::OnRope(_));
        let ticks = if is_swing {
            run_up.len() / 2
        } else {
            run_up.len().saturating_sub(RUN_UP + ROOM_BEHIND)
        };
        (ticks > 2 * RUN_UP).then(|| from.then(self.survey, &run_up[..ticks], self.budget))
    }

    /// The `run_up` and a plain full jump to the `target`, from the middle of the longest stretch
    /// on which that works.
    pub fn best_leap(
        &self,
        from: &Way,
        run_up: &[Buttons],
        target: &Haven,
    ) -> Option<Vec<Buttons>> {
        let (survey, mut state, mut work) = (self.survey, from.state.clone(), 0);
        let mut flights = Vec::new();
        for (tick, buttons) in run_up.iter().enumerate() {
            if tick % STRIDE == 1 {
                let (mut flier, onward) = (state.clone(), towards(target.feet.x, state.feet().x));
                let mut flight = Vec::new();
                let mut is_down = false;
                while flight.len() < LONGEST && flier.core.is_alive() && !is_down {
                    let holds = flight.is_empty() || flier.core.player.wants_jump_held();
                    flight.push(if holds {
                        onward | Buttons::JUMP
                    } else {
                        onward
                    });
                    step(
                        &survey.rules,
                        &mut flier,
                        flight[flight.len() - 1],
                        &mut work,
                    );
                    is_down = flier.core.player.is_supported();
                }
                flights.push((
                    tick,
                    target.holds(survey, &flier, &mut work).then_some(flight),
                ));
            }
            step(&survey.rules, &mut state, *buttons, &mut work);
        }
        self.budget.charge(work);
        let stretches = flights.chunk_by(|a, b| a.1.is_some() == b.1.is_some());
        let longest = stretches
            .filter(|it| it[0].1.is_some())
            .rev()
            .max_by_key(|it| it.len().min(12))?;
        let (tick, flight) = &longest[longest.len() / 2];
        Some([&run_up[..*tick], flight.as_ref()?].concat())
    }

    /// If `inputs` leave the ground at once, the way to a stop further back.
    pub fn backed_up(&self, from: &Way, inputs: &[Buttons]) -> Option<Way> {
        let (&Self { survey, budget, .. }, mut work) = (self, 0);
        let mut state = from.state.clone();
        let mut leaves = |buttons: &Buttons| {
            step(&survey.rules, &mut state, *buttons, &mut work)
                .0
                .contains(Event::Jump)
        };
        let lead = inputs.iter().take(RUN_UP).position(&mut leaves)?;
        let heading = inputs[lead..]
            .iter()
            .map(|it| it.only(Buttons::STEERING))
            .find(|it| *it != Buttons::NONE)?;
        let back = Buttons::STEERING.without(heading);
        let ground = survey.floors().under(&from.state.core);
        let has_room = |ticks: &usize| {
            let further = from
                .then(survey, &vec![back; ticks + ROOM_BEHIND], budget)
                .state;
            *ticks == 0
                || (survey.floors().under(&further.core) == ground
                    && can_stop(survey, &further, &mut work))
        };
        let ticks = (0..=RUN_UP + 4 - lead)
            .rev()
            .step_by(2)
            .find(has_room)
            .unwrap_or(0);
        budget.charge(work);
        let way = from.then(
            survey,
            &[vec![back; ticks], vec![Buttons::NONE; 6]].concat(),
            budget,
        );
        way.state.core.is_alive().then_some(way)
    }
}
