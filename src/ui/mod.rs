//! What the game, the editor and the lab share: the stack of screens, input, menus, panels, the
//! painter, a level in play, and the open document.

mod ambience;
mod animator;
pub mod arcs;
pub mod crowd;
pub mod demo;
pub mod document;
pub mod effects;
pub mod file_chooser;
mod fonts;
mod gait;
pub mod ghost;
mod impact;
pub mod input;
pub mod level_page;
pub mod live_search;
pub mod menu;
mod notes;
mod pacer;
mod page_turn;
pub mod paint;
pub mod panels;
pub mod playfield;
mod reveal;
pub mod rewind;
pub mod run_log;
pub mod screen;
pub mod shell;
mod sweeps;
