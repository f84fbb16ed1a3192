//! The hero's keyframed animation clips, from `assets/clips.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::sketch::pose::Pose;

/// Indices into a [`Pose`]. Each foot's y follows its x.
pub const STRETCH: usize = 0;
pub const BOB: usize = 2;
pub const FEET_X: [usize; 2] = [3, 5];

/// Keyframes, each a time from 0 to 1 followed by a [`Pose`].
#[derive(Deserialize)]
pub struct Clip(Vec<[f64; 10]>);

#[derive(Deserialize)]
pub struct Clips {
    pub idle: Clip,
    pub run: Clip,
    pub jump: Clip,
    pub fall: Clip,
    pub glide: Clip,
    pub dive: Clip,
    pub slide: Clip,
    pub sprint: Clip,
    pub skid: Clip,
    pub land: Clip,
    pub swing: Clip,
    pub cheer: Clip,
    pub struck: Clip,
}

pub static CLIPS: LazyLock<Clips> = LazyLock::new(|| {
    toml_edit::de::from_str(include_str!("../../../assets/clips.toml"))
        .expect("the clips are tested to be valid")
});

impl Clip {
    /// The pose after so many `cycles` of a clip that repeats.
    pub fn looped(&self, cycles: f64) -> Pose {
        self.at(cycles.fract())
    }

    /// The pose at `time`, from 0 to 1. It is interpolated linearly between keyframes.
    pub fn at(&self, time: f64) -> Pose {
        let Self(keys) = self;
        let next = keys
            .partition_point(|key| key[0] <= time)
            .clamp(1, keys.len() - 1);
        let (from, to) = (keys[next - 1], keys[next]);
        let share = ((time - from[0]) / (to[0] - from[0])).clamp(0.0, 1.0);
        Pose::from_column_slice(&from[1..]).lerp(&Pose::from_column_slice(&to[1..]), share)
    }
}
