//! Users' files: reading them as they were saved, saying what is wrong, and writing them safely.

pub mod checksum;
mod diagnostic;
mod edit;
mod fields;
mod literals;
mod names;
mod source;
#[cfg(feature = "window")]
mod splice;
mod write;

pub use diagnostic::{Diagnostic, Error, printable};
pub(crate) use diagnostic::{Report, Span, nearest, one_line};
pub(crate) use edit::{edit_toml, line_end, set_value};
pub(crate) use fields::{Fields, Limits, parse_toml};
pub(crate) use literals::{decimal, quoted, six_decimals, to_places};
pub(crate) use names::{is_junk, natural_order};
pub(crate) use source::{Source, ending};
pub(crate) use write::{require_folder, resolve, write_atomically, write_making_folder};
#[cfg(feature = "window")]
pub(crate) use {
    names::{file_stem_for, files_in, fresh_path, numbered},
    splice::Splice,
};
