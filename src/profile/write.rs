//! A profile as a file.

use std::fmt::Write;
use std::path::Path;

use super::read::{SECTIONS, read};
use super::{FORMAT, Profile, SETTINGS};
use crate::file::{Error, Source, Splice, decimal, quoted, write_making_folder};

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

    /// Saves it, and gives the profile that the file reads back as: in other units than tiles, that
    /// may be a last bit off.
    pub(crate) fn save(&self, path: &Path) -> Result<Self, Error> {
        let source = match path.exists() {
            true => self.written_over(&Source::read(path)?)?,
            false => Source::new(path.display().to_string(), self.to_toml()),
        };
        let saved = Self::read(&source)?;
        write_making_folder(path, &source.to_bytes())?;
        Ok(saved)
    }

    /// Changes the values in `source` that differ from this profile's, and nothing else: comments,
    /// order and units stay.
    fn written_over(&self, source: &Source) -> Result<Source, Error> {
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
        Ok(source)
    }
}

/// `value × scale`, without the stray last digits that the product may have.
fn in_units(value: f64, scale: f64) -> f64 {
    let tidy = format!("{:.12e}", value * scale).parse().unwrap_or(value * scale);
    if scale == 1.0 { value } else { tidy }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::trace::replay;
    use crate::analysis::tuning::shaped;
    use crate::{Inputs, Level, Simulation};

    #[test]
    fn a_saved_profile_reloads_to_the_same_trace() {
        let folder = tempfile::tempdir().unwrap();
        let level = Level::parse("", "map = '''\n.P..../#\n########'''").unwrap();
        let trace = |profile: &Profile| {
            let (rules, mut states) = (Simulation::new(&level, profile), Vec::new());
            replay(
                &rules,
                rules.start(),
                &Inputs::parse("", "9,R\n70,R,J\n50,L").unwrap(),
                |state, _| states.push(state.clone()),
            );
            states
        };
        for preset in Profile::presets() {
            let tuned = shaped(preset, 10.0 / 3.0, 17);
            let path = folder.path().join(format!("{}.toml", preset.name));
            tuned.save(&path).unwrap();
            assert_eq!(trace(&Profile::load(&path).unwrap()), trace(&tuned));
        }
    }

    #[test]
    fn saving_over_a_file_keeps_its_comments_and_units() {
        let text = "# Mine.\r\nunits_per_tile = 16\r\n\r\n[jump] # up\r\nheight = 48 # pixels\r\n";
        let source = Source::new("mine.toml", text);
        let mut profile = Profile::read(&source).unwrap();
        profile.jump.height = 3.3;
        profile.jump.gravity = 100.0;
        profile.assist.coyote = 0.2;
        let expected =
            text.replace("48", "52.8") + "gravity = 1600\r\n\r\n[assist]\r\ncoyote = 0.2\r\n";
        assert_eq!(profile.written_over(&source).unwrap().text, expected);
    }
}
