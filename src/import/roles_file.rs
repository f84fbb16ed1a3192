//! `jumpnote.roles`: what a user has said of all the maps in one folder.

use std::path::{Path, PathBuf};

use super::report::Report;
use super::role::{Meaning, Stated, name_of};
use crate::file::{
    self, Error, Fields, Limits, Source, decimal, edit_toml, line_end, parse_toml, quoted,
    set_value, write_atomically,
};

const NAME: &str = "jumpnote.roles";
const FORMAT: u32 = 1;

#[derive(Default)]
pub struct RolesFile {
    pub roles: Vec<Stated>,
    pub scale: Option<f64>,
}

pub fn beside(map: &Path) -> PathBuf {
    map.with_file_name(NAME)
}

impl RolesFile {
    /// With no file there, nothing has been said.
    pub fn load(path: &Path) -> Result<Self, Error> {
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::read(&Source::read(path)?)
    }

    fn read(source: &Source) -> Result<Self, Error> {
        let report = file::Report::new(source);
        let document = parse_toml(&report)?;
        let root = Fields::root(&report, &document);
        root.check_format(FORMAT)?;
        root.allow_only(&["format", "scale", "roles"], |_| Some("roles".into()));
        let mut roles = Vec::new();
        if let Some(fields) = root.table("roles")
            && let Some(table) = document["roles"].as_table_like()
        {
            for (name, item) in table.iter() {
                let span = fields.span_of(name);
                let Some(typed) = item.as_str() else {
                    let help = "put both sides in quotes, as \"motion.target\" = \"path\"";
                    report.error(span, "this is not a name and its role", help);
                    continue;
                };
                match Meaning::named(typed) {
                    Some(meaning) => roles.push((name.into(), meaning)),
                    // A blank is still to be filled in.
                    None if typed.trim().is_empty() => {}
                    None => report.error(span, "there is no such role", Meaning::listed()),
                }
            }
        }
        let scale = root.number("scale", Limits::new(1.0, 4096.0));
        report.finish()?;
        Ok(Self { roles, scale })
    }

    /// Adds this to the file at `path`, whose other lines stay. What the `report` has guessed or left
    /// out follows in comments, to be checked and switched on.
    pub fn add_to(&self, path: &Path, report: &Report) -> Result<(), Error> {
        let old = if path.exists() {
            let source = Source::read(path)?;
            Self::read(&source)?;
            source.text
        } else {
            format!(
                "# What the names in this folder's maps mean to Jumpnote. Take the # off a line to say so.\n\
                 # {}.\nformat = {FORMAT}\n\n[roles]\n",
                Meaning::listed()
                    .replace("; ", ";\n# ")
                    .replacen('t', "T", 1)
            )
        };
        let mut text = edit_toml(&old, |document| {
            if let Some(scale) = self.scale {
                set_value(document.as_table_mut(), "scale", &decimal(scale));
            }
            let table = document["roles"]
                .or_insert(toml_edit::table())
                .as_table_like_mut();
            let table = table.expect("it was read as a table");
            for (name, meaning) in &self.roles {
                set_value(table, name, &quoted(&meaning.name()));
            }
        });
        let line_end = line_end(&old);
        for (name, meaning, why) in open_questions(report) {
            let key = format!("{} = ", quoted(name));
            if !text.contains(&key) {
                text += &format!("# {key}{}  # {why}{line_end}", quoted(&meaning));
            }
        }
        write_atomically(path, text.as_bytes())
    }
}

/// Each name that was guessed at or left out, its guess or a blank, and which of the two it was.
fn open_questions(report: &Report) -> Vec<(&String, String, &str)> {
    let mut questions = Vec::new();
    for entry in &report.entries {
        match entry.verdict.role {
            None => {
                let likely = entry.likely_role.map(name_of).unwrap_or_default();
                questions.push((&entry.name, likely, "left out"));
            }
            Some(role) if entry.verdict.is_guess => {
                questions.push((&entry.name, name_of(role), "a guess"))
            }
            Some(_) => {}
        }
    }
    for (name, measure) in &report.guessed_measures {
        questions.push((name, name_of(*measure), "a guess"));
    }
    questions
}
