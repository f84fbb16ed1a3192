//! The game: its title page, contents, options, and a level in play.

mod book_run;
mod cards;
mod contents;
mod epilogue;
mod hud;
mod last_page;
mod listing;
mod medal;
mod options;
mod par;
mod play;
mod rebinding;
mod results;
mod setting_rows;
pub mod tally;
mod title;
mod try_out;

pub use contents::Contents;
pub use play::Play;
pub use title::Title;
pub use try_out::TryOut;
