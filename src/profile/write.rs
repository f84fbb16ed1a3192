//! A profile as a file.

use std::fmt::Write;

use super::read::{SECTIONS, read};
use super::{FORMAT, Profile, SETTINGS};
use crate::file::{Error, Source, Splice, decimal, quoted};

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

    /// Changes the values in `source` that differ from this profile's, and nothing else: comments,
    /// order and units stay. Also gives the profile that the new text reads back as, which in other
    /// units than tiles may be a last bit off.
    pub(crate) fn write_over(&self, source: &Source) -> Result<(Source, Self), Error> {
        let (old, header) = read(source, Self::default)?;
        let mut changes = Vec::new();
        if old.jump.curve != self.jump.curve {
            changes.push(("jump", "curve", quoted(self.jump.curve.name())));
        }
        for setting in SETTINGS.iter().filter(|setting| (setting.get)(&old) != (setting.get)(self))
        {
            let value = in_units((setting.get)(self), setting.unit.scale(header.units_per_tile));
            changes.push((setting.section, setting.key, decimal(value)));
        }
        let mut source = source.clone();
        for (section, key, value) in changes {
            if let Some(splice) = Splice::set(&source.text, (section, 0), key, &value) {
                splice.apply(&mut source.text);
            }
        }
        let reread = Self::read(&source)?;
        Ok((source, reread))
    }
}

/// `value × scale`, without the stray last digits that the product may have.
fn in_units(value: f64, scale: f64) -> f64 {
    let tidy = format!("{:.12e}", value * scale).parse().unwrap_or(value * scale);
    if scale == 1.0 { value } else { tidy }
}
