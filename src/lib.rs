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
// Without the window, what only its editor, lab and screens use is left over.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

// Imports run down this list, never up.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod internals;

#[cfg(feature = "window")]
mod app;

mod sketch;

mod analysis;

mod sim;

mod level;

mod profile;

mod collision;

mod file;
mod geometry;
mod tick;

pub use analysis::measure::Measurements;
pub use analysis::search::{Findings, Search, Verdict};
pub use file::{Diagnostic, Error};
pub use level::Level;
pub use profile::Profile;
pub use sim::{Buttons, Event, Events, Inputs, Simulation, State};
pub use tick::TICK_RATE;
