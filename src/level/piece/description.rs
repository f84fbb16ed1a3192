//! How a kind of piece is described. Each machine fills in a [`Description`] in its own file, and
//! `kind.rs` lists them all.

use super::{Key, Piece};
use crate::geometry::{Bounds, point};

/// All that the reader and the editor need to know of a kind.
pub struct Description {
    /// The name of its table.
    pub name: &'static str,
    pub placing: Placing,
    pub keys: &'static [Key],
    pub purpose: Purpose,
    /// The box that it fills round each of its points, with that point at the origin.
    pub extent: fn(&Piece) -> Bounds,
}

/// The keys that place a kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Placing {
    /// Each key gives one point.
    Points(&'static [&'static str]),
    /// The key gives a list of at least so many.
    List(&'static str, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Terrain,
    Machine,
    /// It is only there to be looked at.
    Decoration,
}

/// For a piece that is no larger than its points.
pub fn no_extent(_: &Piece) -> Bounds {
    Bounds::of([point(0.0, 0.0)])
}
