//! A profile file being tuned. A change keeps its comments, its order and its units.

use std::path::Path;

use crate::file::{Error, Source, decimal, edit_toml, quoted, set_value};
use crate::profile::{Profile, SETTINGS, read};
use crate::ui::document::Content;

#[derive(Clone)]
pub struct ProfileFile {
    pub profile: Profile,
    source: Source,
}

impl Content for ProfileFile {
    const NOUN: &str = "jump";

    fn read(source: Source) -> Result<Self, Error> {
        Ok(Self {
            profile: Profile::read_file(&source)?,
            source,
        })
    }

    fn source(&self) -> &Source {
        &self.source
    }
}

impl ProfileFile {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::read(Source::read(path)?)
    }

    /// A new file, which sets every key.
    pub fn of(profile: &Profile) -> Self {
        let source = Source::new(format!("{}.toml", profile.name), profile.to_toml());
        Self {
            profile: profile.clone(),
            source,
        }
    }

    /// `text` with its values changed to those of `profile`. In other units than tiles, they may
    /// read back a last bit off.
    pub fn written_over(text: &str, profile: &Profile) -> Result<Self, Error> {
        let name = format!("{}.toml", profile.name);
        let (old, units_per_tile) = read::read(&Source::new(&name, text), Profile::default)?;
        let mut changes = Vec::new();
        if old.jump.curve != profile.jump.curve {
            changes.push(("jump", "curve", quoted(profile.jump.curve.name())));
        }
        for setting in &SETTINGS {
            let value = (setting.get)(profile);
            if value != (setting.get)(&old) {
                let value = in_units(value, setting.unit.scale(units_per_tile));
                changes.push((setting.section, setting.key, decimal(value)));
            }
        }
        if changes.is_empty() {
            return Self::read(Source::new(name, text));
        }
        let edited = edit_toml(text, |document| {
            for (section, key, value) in changes {
                let table = document[section]
                    .or_insert(toml_edit::table())
                    .as_table_like_mut();
                set_value(table.expect("it was read as a table"), key, &value);
            }
        });
        Self::read(Source::new(name, edited))
    }
}

/// `value × scale`, without the stray last digits that the product may have.
fn in_units(value: f64, scale: f64) -> f64 {
    if scale == 1.0 {
        return value;
    }
    let product = value * scale;
    format!("{product:.12e}").parse().unwrap_or(product)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::trace::replay;
    use crate::lab::shape::Shape;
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
            let tuned = Shape {
                apex: 10.0 / 3.0,
                rise: 0.29,
                fall_ratio: 0.7,
            }
            .applied_to(preset);
            let path = folder.path().join(format!("{}.toml", preset.name));
            std::fs::write(&path, ProfileFile::of(&tuned).source.text).unwrap();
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
        assert_eq!(
            ProfileFile::written_over(text, &profile)
                .unwrap()
                .source
                .text,
            expected
        );
    }
}
