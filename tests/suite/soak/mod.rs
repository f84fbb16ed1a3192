//! Random play in random levels, judged by geometry of its own. The long soak runs this too.

mod deaths;
pub mod geometry;
mod ground;
pub mod judge;
mod jumps;
pub mod scenario;
mod surfaces;
pub mod world;

use fastrand::Rng;
use judge::Judge;
use jumpnote::internals::{observe, step_with_path};
use jumpnote::{Buttons, Inputs, Level, Profile, Simulation, State};
use scenario::Scenario;
use world::TickRecord;

pub const TICKS_A_SCENARIO: u64 = 2000;
/// The body is put down somewhere new this often.
const TICKS_A_START: u32 = 400;

/// Plays a tick, and gives all that the judge needs of it.
pub fn play_tick(
    rules: &Simulation,
    state: &mut State,
    held_before: Buttons,
    held: Buttons,
) -> TickRecord {
    let before = observe(rules, state);
    let (events, path) = step_with_path(rules, state, held);
    TickRecord {
        before,
        after: observe(rules, state),
        path,
        held_before,
        held,
        events,
    }
}

/// Plays one scenario, and gives the number of ticks played or a report of the first fault.
pub fn soak(seed: u64) -> Result<u64, String> {
    let random = &mut Rng::with_seed(seed);
    let scenario = Scenario::random(random);
    let report = |fault: String| {
        format!(
            "seed {seed}: {fault}\n{}\n{}",
            scenario.level(),
            scenario.profile
        )
    };
    let level =
        Level::parse("soak.toml", &scenario.level()).map_err(|error| report(error.to_string()))?;
    let profile = Profile::parse("jump.toml", &scenario.profile)
        .map_err(|error| report(error.to_string()))?;
    let rules = Simulation::new(&level, &profile);

    let mut played = 0;
    while played < TICKS_A_SCENARIO {
        let start = [random.f64() * 24.0, random.f64() * 20.0];
        let Ok(mut state) = rules.start_at(start) else {
            continue;
        };
        let mut judge = Judge::default();
        let mut inputs = vec![];
        for number in 1..=TICKS_A_START {
            let held_before = inputs.last().copied().unwrap_or_default();
            let held = if random.u8(..10) == 0 {
                random_buttons(random)
            } else {
                held_before
            };
            inputs.push(held);
            let tick = play_tick(&rules, &mut state, held_before, held);
            if let Err(fault) = judge.judge(&scenario, &tick) {
                let inputs = Inputs::from_iter(inputs);
                return Err(report(format!(
                    "{fault:?} on tick {number} from {start:?}\n{tick:?}\n{inputs}"
                )));
            }
            played += 1;
        }
    }
    Ok(played)
}

fn random_buttons(random: &mut Rng) -> Buttons {
    let steering = [
        Buttons::LEFT,
        Buttons::RIGHT,
        Buttons::LEFT,
        Buttons::RIGHT,
        Buttons::NONE,
    ][random.usize(..5)];
    let extras = [(Buttons::JUMP, 3), (Buttons::DOWN, 8), (Buttons::UP, 8)];
    extras.into_iter().fold(steering, |held, (button, rarity)| {
        if random.u8(..rarity) == 0 {
            held | button
        } else {
            held
        }
    })
}
