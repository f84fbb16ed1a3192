//! `pack.toml`: a pack's name, its author, and the order of its levels.

use crate::file::{Error, Fields, Report, Source, Span, parse_toml};
use crate::level::piece::short_text;

pub const MANIFEST: &str = "pack.toml";
pub const FORMAT: u32 = 1;

#[derive(Default)]
pub struct Manifest {
    pub name: Option<String>,
    pub author: Option<String>,
    pub order: Vec<(String, Span)>,
}

impl Manifest {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let report = Report::new(source);
        let document = parse_toml(&report)?;
        let root = Fields::root(&report, &document);
        root.check_format(FORMAT)?;
        root.allow_only(&["format", "name", "author", "order"], |_| None);
        let names = |list: &toml_edit::Value| -> Option<Vec<_>> {
            list.as_array()?
                .iter()
                .map(|value| Some((value.as_str()?.to_owned(), value.span()?)))
                .collect()
        };
        let order = root
            .value("order")
            .map_or(Some(Vec::new()), names)
            .unwrap_or_else(|| {
                let help = "write it as order = [\"first.toml\", \"second.toml\"]";
                report.error(
                    root.span_of("order"),
                    "`order` is not a list of file names",
                    help,
                );
                Vec::new()
            });
        let [name, author] = ["name", "author"]
            .map(|key| short_text(&root, key).filter(|text| !text.trim().is_empty()));
        report.finish().map(|_| Self {
            name,
            author,
            order,
        })
    }
}
