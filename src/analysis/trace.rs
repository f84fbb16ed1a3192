//! A run, tick by tick, as CSV.

use std::io::{self, Write};

use crate::file::six_decimals;
use crate::sim::{Events, Inputs, Simulation, State};

/// Steps through `inputs` until they end or the goal is reached, showing each tick to `see`.
pub fn replay(
    rules: &Simulation,
    mut state: State,
    inputs: &Inputs,
    mut see: impl FnMut(&State, Events),
) -> State {
    for buttons in inputs.iter() {
        if state.is_finished() {
            break;
        }
        let events = rules.step(&mut state, buttons);
        see(&state, events);
    }
    state
}

pub fn write_trace(
    rules: &Simulation,
    mut state: State,
    inputs: &Inputs,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "tick,x,y,vx,vy,grounded,events")?;
    write_row(out, &state, Events::default())?;
    for buttons in inputs.iter() {
        let events = rules.step(&mut state, buttons);
        write_row(out, &state, events)?;
        if state.is_finished() {
            break;
        }
    }
    out.flush()
}

fn write_row(out: &mut impl Write, state: &State, events: Events) -> io::Result<()> {
    let [[x, y], [vx, vy]] =
        [state.position(), state.velocity()].map(|pair| pair.map(six_decimals));
    writeln!(
        out,
        "{},{x:.6},{y:.6},{vx:.6},{vy:.6},{},{events}",
        state.ticks(),
        u8::from(state.is_grounded())
    )
}
