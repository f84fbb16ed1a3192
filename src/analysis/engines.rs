//! The controller for another engine: a class, or a Godot project round that class.
//!
//! The templates are in `assets/engines`. In them, `{key}` stands for a value, and a line that
//! starts as `@sine,parabola ` does is only for those curves or those versions of Godot.

use std::path::{Path, PathBuf};

use crate::file::{checksum, one_line};
use crate::profile::{Curve, Profile, SETTINGS};
use crate::sim::jump::SINE_RISE_SHARE;
use crate::sim::{momentum, movement, walls};
use crate::tick::ticks_at;

pub const USUAL_PIXELS_PER_TILE: f64 = 32.0;

macro_rules! templates {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/engines/godot/", $name)))),*]
    };
}

/// All of a project but its class.
const PROJECT: [(&str, &str); 4] =
    templates!["project.godot", "course.tscn", "course.gd", "player.gd"];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Engine {
    /// A GDScript class, for Godot 3 and 4
    Godot,
    /// A C# class, for Unity, Godot or any other
    Csharp,
    /// A folder that Godot 4 opens and plays
    GodotProject,
    /// The same for Godot 3
    Godot3Project,
}

pub struct Export<'a> {
    pub engine: Engine,
    pub profile: &'a Profile,
    pub hz: f64,
    pub pixels_per_tile: f64,
}

impl Engine {
    /// That of the class's file. A project is a folder, and has none.
    pub fn ending(self) -> Option<&'static str> {
        match self {
            Self::Godot => Some("gd"),
            Self::Csharp => Some("cs"),
            Self::GodotProject | Self::Godot3Project => None,
        }
    }

    /// Where the class goes, in an export to `path`.
    pub fn class_path(self, path: &Path) -> PathBuf {
        match self.ending() {
            Some(_) => path.into(),
            None => path.join("jump.gd"),
        }
    }
}

impl Export<'_> {
    pub fn class(&self) -> String {
        checksum::sign(&self.fill(match self.engine {
            Engine::Csharp => include_str!("../../assets/engines/jump.cs"),
            _ => include_str!("../../assets/engines/jump.gd"),
        }))
    }

    /// The other files of a project in `folder`, but for any that are there. They are the user's to
    /// change, so exporting again replaces only the class.
    pub fn missing_project_files(&self, folder: &Path) -> Vec<(PathBuf, String)> {
        let templates = PROJECT.iter().filter(|_| self.engine.ending().is_none());
        let files = templates.map(|(name, template)| (folder.join(name), self.fill(template)));
        files.filter(|(path, _)| !path.exists()).collect()
    }

    fn fill(&self, template: &str) -> String {
        let version = if self.engine == Engine::Godot3Project {
            "godot3"
        } else {
            "godot4"
        };
        let tags = [self.profile.jump.curve.name(), version];
        let values = self.values();
        let mut text = String::new();
        for mut line in template.lines() {
            if let Some(tagged) = line.strip_prefix('@') {
                let (wanted, rest) = tagged.split_once(' ').unwrap_or((tagged, ""));
                if !wanted.split(',').any(|tag| tags.contains(&tag)) {
                    continue;
                }
                line = rest;
            }
            // One hole to a line, so that a name with braces in it stays as it is.
            match values.iter().find(|(hole, _)| line.contains(hole)) {
                Some((hole, value)) => text += &line.replace(hole, value),
                None => text += line,
            }
            text.push('\n');
        }
        text
    }

    /// Each hole, and what goes in it.
    fn values(&self) -> Vec<(String, String)> {
        let Profile {
            name, jump, assist, ..
        } = self.profile;
        let real = |value: f64| match self.engine {
            _ if value.is_finite() => format!("{value:?}"),
            Engine::Csharp => "double.PositiveInfinity".into(),
            _ => "INF".into(),
        };
        let ticks = |seconds| ticks_at(self.hz, seconds).to_string();
        let rise_time = match jump.curve {
            Curve::Sine => format!("{:?} * {SINE_RISE_SHARE:.2}", jump.animation),
            _ => real(jump.time_to_apex),
        };
        let derived = [
            // It stands in a comment, which nothing in it may end.
            ("name", one_line(name).replace(char::is_whitespace, " ")),
            ("checksum", checksum::PLACEHOLDER.into()),
            ("hz", self.hz.to_string()),
            ("pixels_per_tile", real(self.pixels_per_tile)),
            ("view_width", format!("{:.0}", 32.0 * self.pixels_per_tile)),
            ("view_height", format!("{:.0}", 18.0 * self.pixels_per_tile)),
            ("rise_time", rise_time),
            ("gravity", real(jump.fall_gravity())),
            ("air_jumps", jump.air_jumps.to_string()),
            ("hang_ticks", ticks(assist.apex_hang)),
            ("coyote_ticks", ticks(assist.coyote)),
            ("buffer_ticks", ticks(assist.buffer)),
            ("dive_time", real(movement::FAST_FALL_RAMP)),
            ("kick_ticks", ticks(walls::KICK_TIME)),
            ("stand_off", real(walls::STAND_OFF)),
            ("stand_off_time", real(walls::STAND_OFF_TIME)),
            ("fade_floor", real(momentum::FADE_FLOOR)),
            ("top_speed", real(momentum::TOP_SPEED)),
            ("slowest_climb", real(momentum::SLOWEST_CLIMB)),
            ("uphill_toll", real(momentum::UPHILL_TOLL)),
            ("ramp_share", real(momentum::RAMP_SHARE)),
            ("most_ramp_share", real(momentum::MOST_RAMP_SHARE)),
            ("ramp_ticks", ticks(momentum::RAMP_MEMORY)),
            (
                "ramp_jump_ticks",
                ticks(assist.coyote + momentum::RAMP_MEMORY),
            ),
        ];
        let settings = SETTINGS.iter().map(|setting| {
            (
                format!("{{{}.{}}}", setting.section, setting.key),
                real((setting.get)(self.profile)),
            )
        });
        let derived = derived
            .into_iter()
            .map(|(key, value)| (format!("{{{key}}}"), value));
        derived.chain(settings).collect()
    }
}
