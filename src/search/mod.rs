//! Questions about a level, answered by playing it through the real step function.
//!
//! The route search is a hybrid A*: its nodes are exact states, but it keeps only the best few of
//! each class of similar ones. That makes it finish, but also means that it can miss a route, so it
//! never claims that there is none.
//!
//! - `questions` asks in turn everything that the `options` want. Start reading there.
//! - The questions are `explore` (a route), `pickups`, `traps`,
//!   `checkpoints`, `tour` (the stars), `fastest`, `medals` and `playtest`.
//! - The A* itself is a `graph` of `node`s, an open list (`frontier`), a `closed` set of `class`es,
//!   and a `heuristic`, which its `guide` improves as it goes. `grow` is its main loop.
//! - To `expand` a node is to play a `rollout` for each of its `actions`. `timing`, `approach` and
//!   `boarding` retry a rollout at other times, to get past or onto a machine.
//!
//! Two words are used throughout. *Work* is the unit of the `budget`. A tick is *timed* if its
//! outcome could depend on the clock, as the body is within the range of a moving machine.

mod actions;
mod approach;
mod boarding;
mod budget;
mod checkpoints;
mod class;
mod closed;
mod crowds;
mod dijkstra;
mod distance_field;
mod expand;
mod explore;
mod fastest;
mod findings;
mod frontier;
mod graph;
pub(crate) mod grid;
mod grow;
mod guide;
#[cfg(feature = "window")]
mod heading;
mod heuristic;
mod medals;
mod node;
mod options;
mod packed;
mod pickups;
mod play_rollout;
pub(crate) mod playtest;
mod problem;
mod questions;
mod rollout;
mod simplify;
mod spots;
mod survey;
mod timing;
mod tour;
mod traps;
mod waits;

pub(crate) use budget::CancelToken;
pub use findings::{Findings, Trap, TrapReport, Verdict};
#[cfg(feature = "window")]
pub(crate) use heading::headings;
pub(crate) use heuristic::Visit;
pub(crate) use medals::MedalRoutes;
pub use options::Search;
pub use playtest::{Difficulty, Moment, Skill};
#[cfg(feature = "window")]
pub(crate) use questions::Answered;
pub(crate) use questions::Listener;
