//! Jump profiles: every number that decides how the body moves.

pub(crate) mod read;
pub(crate) mod settings;
mod write;

use std::path::Path;
use std::sync::LazyLock;

pub(crate) use read::{has_profile_keys, is_profile};
pub(crate) use settings::SETTINGS;

use crate::file::{Error, Source, nearest};

const FORMAT: u32 = 1;

macro_rules! presets {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/presets/", $name, ".toml")))),*]
    };
}

/// Each preset's name and file, in the order that Tab goes through them.
pub(crate) const PRESETS: [(&str, &str); 12] = presets![
    "standard",
    "feather",
    "memo-sine",
    "memo-impulse",
    "celeste-like",
    "mario-like",
    "sonic-like",
    "inertia",
    "inertia-feather",
    "celeste-walls",
    "sonic-hills",
    "hollow-like"
];

/// How the body jumps, falls and runs. `docs/profiles.md` describes the file and each setting.
///
/// The default is the `standard` preset.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub(crate) name: String,
    pub(crate) jump: Jump,
    pub(crate) run: Run,
    pub(crate) wall: Wall,
    pub(crate) assist: Assist,
}

/// The shape of a jump's rise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Curve {
    #[default]
    Sine,
    Impulse,
    Parabola,
}

// The fields of the next four are in tiles and seconds. `SETTINGS` says what each one does.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Jump {
    pub curve: Curve,
    pub height: f64,
    pub animation: f64,
    pub impulse: f64,
    pub time_to_apex: f64,
    pub gravity: f64,
    pub safe_height: f64,
    pub max_fall_speed: f64,
    pub launch_gravity: f64,
    pub air_jumps: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub speed: f64,
    pub acceleration: f64,
    pub braking: f64,
    pub turning: f64,
    pub air_acceleration: f64,
    pub air_braking: f64,
    pub air_turning: f64,
    pub slope_pull: f64,
    pub fade: f64,
    pub coast_braking: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wall {
    pub slide_speed: f64,
    pub kick_speed: f64,
}

impl Jump {
    /// The acceleration of a fall, in tiles/s². `gravity` is the memo's constant, which is twice
    /// that (see `docs/physics.md`).
    pub fn fall_gravity(&self) -> f64 {
        self.gravity / 2.0
    }
}

impl Wall {
    pub fn is_used(&self) -> bool {
        self.slide_speed > 0.0 || self.kick_speed > 0.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Assist {
    pub coyote: f64,
    pub buffer: f64,
    pub release_cut: f64,
    pub apex_hang: f64,
    pub apex_gravity: f64,
    pub fast_fall_speed: f64,
    pub corner_nudge: f64,
    pub ledge_nudge: f64,
    pub platform_carry: f64,
    pub hazard_margin: f64,
}

impl Curve {
    pub const ALL: [Self; 3] = [Self::Sine, Self::Impulse, Self::Parabola];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sine => "sine",
            Self::Impulse => "impulse",
            Self::Parabola => "parabola",
        }
    }
}

impl Profile {
    /// The built-in profile of that name, such as `"standard"` or `"memo-sine"`.
    pub fn preset(name: &str) -> Option<Self> {
        Self::presets()
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(name))
            .cloned()
    }

    pub(crate) fn presets() -> &'static [Self] {
        static ALL: LazyLock<[Profile; PRESETS.len()]> =
            LazyLock::new(|| PRESETS.map(|(name, text)| read::preset(name, text)));
        &*ALL
    }

    /// The preset of that name, or else the profile file at that path.
    pub fn load(preset_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = preset_or_path.as_ref();
        let typed = path.to_string_lossy();
        match Self::preset(&typed) {
            Some(preset) => Ok(preset),
            None if path.exists() => Self::read_file(&Source::read(path)?),
            None => Err(Error::new(
                format!("there is no preset or profile file called `{typed}`"),
                Self::help_for_unknown(&typed),
            )),
        }
    }

    pub(crate) fn read_file(source: &Source) -> Result<Self, Error> {
        // More likely a save that failed than a wish for the standard jump.
        if source.text.trim().is_empty() {
            let help = "start it with a line such as base = \"standard\"";
            return Err(Error::new("the profile is empty", help).in_file(&source.name));
        }
        Self::read(source)
    }

    /// Reads the text of a profile file. Messages call it `file_name`.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Error> {
        Self::read(&Source::new(file_name, text))
    }

    /// The preset's name, the file's `name`, or else the file's name without its ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn preset_names() -> [&'static str; PRESETS.len()] {
        PRESETS.map(|(name, _)| name)
    }

    /// The help line for a name that is neither a preset nor a file.
    pub(crate) fn help_for_unknown(typed: &str) -> String {
        match nearest(typed, Self::preset_names()) {
            Some(preset) => format!("did you mean the preset `{preset}`?"),
            None => format!(
                "check the path, or use one of {}",
                Self::preset_names().join(", ")
            ),
        }
    }

    /// Whether the two move the body alike, whatever they are called.
    pub(crate) fn moves_like(&self, other: &Self) -> bool {
        let Self {
            name: _,
            jump,
            run,
            wall,
            assist,
        } = self;
        (jump, run, wall, assist) == (&other.jump, &other.run, &other.wall, &other.assist)
    }
}

impl Default for Profile {
    fn default() -> Self {
        static STANDARD: LazyLock<Profile> = LazyLock::new(|| {
            let (name, text) = PRESETS[0];
            read::preset(name, text)
        });
        STANDARD.clone()
    }
}
