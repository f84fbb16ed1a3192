//! Users' files: reading them as they were saved, saying what is wrong, and writing them safely.

mod diagnostic;
mod fields;
mod source;
mod splice;
mod write;

pub use diagnostic::{Diagnostic, Error};
pub(crate) use diagnostic::{Report, Span, nearest};
pub(crate) use fields::{Fields, Limits, parse_toml};
pub(crate) use source::Source;
pub(crate) use splice::{Splice, decimal, quoted, to_places};
pub(crate) use write::{write_atomically, write_making_folder};
