//! A profile as a file.

use std::fmt::Write;

use super::read::SECTIONS;
use super::{FORMAT, Profile, SETTINGS};
use crate::file::{decimal, quoted};

impl Profile {
    /// A profile file that sets every key, in tiles and seconds.
    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\n");
        for section in SECTIONS {
            let _ = writeln!(text, "\n[{section}]");
            if section == "jump" {
                let _ = writeln!(text, "curve = {}", quoted(self.jump.curve.name()));
            }
            for setting in SETTINGS.iter().filter(|setting| setting.section == section) {
                let entry = format!("{} = {}", setting.key, decimal((setting.get)(self)));
                let _ = writeln!(text, "{entry:<28} # {}", setting.unit.symbol());
            }
        }
        text
    }
}
