//! The notebook look, as strokes and fills on a [`Canvas`]: the window and SVG alike.

mod canvas;
pub(crate) mod colour;
pub(crate) mod doodles;
pub(crate) mod figures;
pub(crate) mod hero;
pub(crate) mod machines;
pub(crate) mod marks;
pub(crate) mod markup;
pub(crate) mod page;
pub(crate) mod pose;
mod stationery;
mod svg;
pub(crate) mod things;

pub(crate) use canvas::{Align, Canvas, Face, Lettering, Pen, ellipse, scatter};
