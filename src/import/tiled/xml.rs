//! An XML file as a tree of elements that know their places in it.

use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::MOST_GROUPS;
use crate::file::{Error, Report, Source};

/// Each of 2.5 million elements is a start, some text and an end.
const MOST_EVENTS: usize = 7_500_000;
/// Besides groups, there are the map, a layer, an object and its nested properties.
const DEEPEST: usize = MOST_GROUPS + 16;
const RESAVE: &str = "open it in Tiled and save it again, or mend it at this place";

pub struct Element<'a> {
    source: &'a Source,
    /// The byte at which it starts.
    at: usize,
    tag: BytesStart<'a>,
    pub text: String,
    pub children: Vec<Self>,
}

impl<'a> Element<'a> {
    /// The file's one element, which has to be called `root`.
    pub fn parse(source: &'a Source, root: &str) -> Result<Self, Error> {
        let fail = |at: usize, message: String, help| {
            Err(Report::new(source).fatal(at..at + 1, message, help))
        };
        let mut reader = Reader::from_str(&source.text);
        reader.config_mut().expand_empty_elements = true;
        let mut open = Vec::<Self>::new();
        for _ in 0..MOST_EVENTS {
            let at = reader.buffer_position() as usize;
            let depth = open.len();
            match (reader.read_event(), open.last_mut()) {
                (Err(cause), _) => {
                    let at = reader.error_position() as usize;
                    return fail(at, format!("this is not valid XML: {cause}"), RESAVE);
                }
                (Ok(Event::Start(_)), _) if depth > DEEPEST => {
                    return fail(
                        at,
                        format!("groups may be {MOST_GROUPS} deep at most"),
                        "flatten them",
                    );
                }
                (Ok(Event::Start(tag)), _) => open.push(Self {
                    source,
                    at,
                    tag,
                    text: String::new(),
                    children: Vec::new(),
                }),
                (Ok(Event::End(_)), _) => match (open.pop(), open.last_mut()) {
                    (Some(done), Some(parent)) => parent.children.push(done),
                    (Some(done), None) if done.name() == root => return Ok(done),
                    _ => {
                        return fail(
                            0,
                            format!("this is not a Tiled {root}"),
                            "check that this is the right file",
                        );
                    }
                },
                (Ok(Event::Text(text)), Some(parent)) => parent.text += &text.xml10_content(),
                (Ok(Event::CData(text)), Some(parent)) => parent.text += &text.xml10_content(),
                (Ok(Event::GeneralRef(name)), Some(parent)) => {
                    parent.text += &unescape(&format!("&{};", &*name)).unwrap_or_default();
                }
                (Ok(Event::Eof), _) => {
                    return fail(
                        at,
                        format!("the file ends before its {root} does"),
                        "fetch or save it again",
                    );
                }
                _ => {}
            }
        }
        fail(
            0,
            "the file has too many elements".into(),
            "save its layers as CSV, or split the map",
        )
    }

    pub fn name(&self) -> &str {
        self.tag.name().0
    }

    pub fn fault(&self, message: String) -> Error {
        Report::new(self.source).fatal(self.at..self.at + 1 + self.name().len(), message, RESAVE)
    }

    pub fn attribute(&self, key: &str) -> Option<String> {
        let mut attributes = self.tag.attributes();
        let found = attributes
            .with_checks(false)
            .map_while(Result::ok)
            .find(|attribute| attribute.key.0 == key)?;
        let value = found.normalized_value(XmlVersion::Implicit1_0);
        Some(value.map_or(found.value.to_string(), Into::into))
    }

    pub fn string(&self, key: &str) -> String {
        self.attribute(key).unwrap_or_default()
    }

    pub fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        let text = self.string(key);
        match text.trim().parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) if text.trim().is_empty() => Ok(None),
            Err(_) => Err(self.fault(format!("`{key}` cannot be \"{text}\""))),
        }
    }

    pub fn number<T: FromStr + Default>(&self, key: &str) -> Result<T, Error> {
        Ok(self.optional(key)?.unwrap_or_default())
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.attribute(key)
            .map(|text| text != "0" && text != "false")
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    /// Reads the first child with this name, if there is one.
    pub fn first<T>(
        &self,
        name: &str,
        read: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.child(name).map(read).transpose()
    }

    /// Reads each child that has one of these names.
    pub fn each<T>(
        &self,
        names: &[&str],
        read: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.children
            .iter()
            .filter(|child| names.contains(&child.name()))
            .map(read)
            .collect()
    }
}
