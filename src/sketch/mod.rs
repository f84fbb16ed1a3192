//! The notebook look, as strokes and fills on a [`Canvas`]: the window and SVG alike.

#[cfg(feature = "window")]
pub(crate) mod bitmap;
mod canvas;
pub(crate) mod colour;
pub(crate) mod doodles;
mod eraser;
pub(crate) mod figures;
pub(crate) mod freehand;
mod ground;
pub(crate) mod handwriting;
pub(crate) mod hero;
pub(crate) mod machines;
pub(crate) mod marks;
pub(crate) mod page;
pub(crate) mod paper;
pub(crate) mod pose;
mod shading;
pub(crate) mod sheet;
pub(crate) mod stationery;
mod svg;
pub(crate) mod things;
#[cfg(feature = "window")]
pub(crate) mod thumbnail;
#[cfg(feature = "window")]
pub(crate) mod traces;
mod workings;

pub(crate) use canvas::{
    Align, Canvas, Face, LEAST_DETAILED_SCALE, Lettering, Pen, ellipse, noise,
};
