//! Jumpnote's game without its window: levels, jump profiles, the one step function, and the
//! measurements and the route search that are built on it.
//!
//! Lengths are in tiles, y points up, and a tick is a sixtieth of a second. The same buttons give
//! the same bits on every run. Turn off default features to leave out the window's dependencies.
//!
//! ```
//! use jumpnote::{Buttons, Event, Level, Profile, Simulation};
//!
//! let level = Level::parse("hop.toml", "map = '''\nP..^...G\n########'''")?;
//! let profile = Profile::default();
//! let rules = Simulation::new(&level, &profile);
//!
//! let mut state = rules.start();
//! while !state.is_finished() {
//!     let events = rules.step(&mut state, Buttons::RIGHT | Buttons::JUMP);
//!     assert!(!events.contains(Event::Die));
//! }
//! # Ok::<(), jumpnote::Error>(())
//! ```

#![warn(missing_docs)]
#![forbid(unsafe_code)]

// Imports run down this list, never up.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod internals;

#[cfg(feature = "window")]
mod app;

#[cfg(feature = "window")]
mod editor;
#[cfg(feature = "window")]
mod game;
#[cfg(feature = "window")]
mod lab;

#[cfg(feature = "window")]
mod ui;

#[cfg(feature = "window")]
mod save;

#[cfg(feature = "window")]
mod host;

mod markup;

mod sketch;

mod search;

mod analysis;

mod sim;

mod stage;

mod import;

mod pack;

mod level;

mod profile;

mod collision;

mod inputs;

mod file;
mod geometry;
mod tick;

pub use analysis::measure::Measurements;
pub use file::{Diagnostic, Error};
pub use level::Level;
pub use profile::Profile;
pub use search::{Difficulty, Findings, Moment, Search, Skill, Trap, TrapReport, Verdict};
pub use sim::{Buttons, Event, Events, Inputs, Motion, Shape, Simulation, State, Thing};
pub use tick::TICK_RATE;
