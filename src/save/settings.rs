//! What the player has chosen in Options.

use serde::{Deserialize, Serialize};

use super::file::Stored;
use crate::file::ending;
use crate::profile::Profile;
use crate::save::bindings::Bindings;
use crate::sim::Assists;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GhostChoice {
    Off,
    Best,
    Gold,
    Par,
}

impl GhostChoice {
    pub const ALL: [Self; 4] = [Self::Off, Self::Best, Self::Gold, Self::Par];

    pub fn label(self) -> &'static str {
        ["none", "your best", "gold", "par"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// A preset, or a file in the folder of jumps, to play every level with, in place of its own jump.
    pub jump: Option<String>,
    /// These four are percentages.
    pub effects_volume: u8,
    pub music_volume: u8,
    pub game_speed: u8,
    pub text_size: u8,
    pub hazards_kill: bool,
    pub extra_air_jumps: u8,
    pub reduced_motion: bool,
    pub unlock_all: bool,
    pub fullscreen: bool,
    pub ghost: GhostChoice,
    /// Whether `controls` names keys by physical position. Files from the first release lack this,
    /// and under X11 named keys by what they type. See [`Bindings::move_to_places`].
    #[serde(default)]
    pub controls_by_place: bool,
    /// The editor's last files, newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recent_levels: Vec<String>,
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            jump: None,
            effects_volume: 80,
            music_volume: 60,
            game_speed: 100,
            text_size: 100,
            hazards_kill: true,
            extra_air_jumps: 0,
            reduced_motion: false,
            unlock_all: false,
            fullscreen: false,
            ghost: GhostChoice::Best,
            controls_by_place: true,
            recent_levels: Vec::new(),
            controls: Bindings::default(),
        }
    }
}

impl Settings {
    pub const GAME_SPEEDS: [u8; 6] = [100, 90, 80, 70, 60, 50];
    pub const TEXT_SIZES: [u8; 3] = [100, 120, 140];
    pub const EXTRA_AIR_JUMPS: [u8; 4] = [0, 1, 2, 3];

    pub fn assists(&self) -> Assists {
        Assists {
            is_safe_from_hazards: !self.hazards_kill,
            extra_air_jumps: self.extra_air_jumps,
        }
    }

    /// Whether a time would not be comparable with others.
    pub fn is_assisted(&self) -> bool {
        self.game_speed < 100 || self.assists() != Assists::default()
    }
}

impl Stored for Settings {
    /// Format 2 adds a control, a ghost, jumps of one's own and recent levels. Format 3 adds the text
    /// size and extra air jumps.
    const FORMAT: i64 = 3;

    fn normalise(&mut self) {
        self.controls_by_place |= self.controls == Bindings::default();
        self.jump
            .take_if(|name| Profile::preset(name).is_none() && ending(name.as_ref()) != "toml");
        self.effects_volume = self.effects_volume.min(100);
        self.music_volume = self.music_volume.min(100);
        self.game_speed = self.game_speed.clamp(50, 100);
        self.text_size = self.text_size.clamp(100, 140);
        self.extra_air_jumps = self.extra_air_jumps.min(3);
    }

    /// Each setting that was changed here wins, and the others stay as they are on disk.
    fn merge_into(&self, on_disk: &mut Self, before: &Self) {
        macro_rules! keep_changes {
            ($($field:ident),*) => {
                let Self { $($field),* } = self;
                $(if *$field != before.$field { on_disk.$field = $field.clone(); })*
            };
        }
        keep_changes!(
            jump,
            effects_volume,
            music_volume,
            game_speed,
            text_size,
            hazards_kill,
            extra_air_jumps,
            reduced_motion,
            unlock_all,
            fullscreen,
            ghost,
            controls_by_place,
            recent_levels,
            controls
        );
    }
}
