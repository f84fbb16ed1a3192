//! The run that `check --inputs` measures.

use std::path::Path;

use crate::file::Error;
use crate::sim::{Inputs, Simulation, State};
use crate::stage::Stage;
use crate::tick::TICK_RATE;

/// Every state of the run is kept while its windows are counted.
const MOST_MINUTES: u32 = 15;

/// The file's inputs, up to the tick on which they reach the goal.
pub fn load(file: &Path, stage: &Stage, start: &State) -> Result<Inputs, Error> {
    let refused = |fault: String| {
        let message = format!("in \"{}\", this run {fault}", stage.level.name());
        let help = format!(
            "record one that finishes within {MOST_MINUTES} minutes with no death, \
             and give the same --jump and --at as it was played with"
        );
        Err(Error::new(message, help).in_file(file.display()))
    };
    let rules = Simulation::new(&stage.level, &stage.profile);
    let most_ticks = MOST_MINUTES * 60 * TICK_RATE;
    let mut state = start.clone();
    let mut run = Inputs::default();
    for buttons in Inputs::load(file)?.iter().take(most_ticks as usize) {
        rules.step(&mut state, buttons);
        run.hold(buttons, 1);
        if state.is_finished() {
            return Ok(run);
        }
        if state.is_dead() {
            return refused(format!("dies on tick {}", state.ticks()));
        }
    }
    refused(format!("has not finished by tick {}", state.ticks()))
}
