//! Jumpnote's simulation, level reader and analyses.

mod analysis;
#[cfg(feature = "window")]
mod app;
#[doc(hidden)]
pub mod cli;
mod collision;
mod file;
mod geometry;
mod level;
mod profile;
mod sim;
mod sketch;
mod tick;

pub use analysis::measure::Measurements;
pub use analysis::search::{Findings, Search, Verdict};
pub use file::{Diagnostic, Error};
pub use level::Level;
pub use profile::Profile;
pub use sim::{Buttons, Event, Events, Inputs, Simulation, State};
pub use tick::TICK_RATE;
