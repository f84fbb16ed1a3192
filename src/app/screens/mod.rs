//! The game's own screens.

mod contents;
mod ending;
mod hud;
mod medal;
mod options;
mod overlays;
mod play;
mod rebinding;
mod shelf;
mod title;

pub use play::Play;
pub use shelf::LISTINGS;
pub use title::Title;
