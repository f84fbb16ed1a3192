//! A jump for another engine: its figures as JSON, or a class that plays it.

use serde_json::{Map, Value, json};

use super::measure::Measurements;
use crate::file::{checksum, six_decimals};
use crate::profile::{Curve, Profile, SETTINGS};
use crate::sim::jump::{SINE_RISE_SHARE, rise_time};
use crate::tick::ticks_at;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Engine {
    /// GDScript, for Godot 3 and 4
    Godot,
    /// C#, for Unity, Godot or any other
    Csharp,
}

impl Engine {
    pub const ALL: [Self; 2] = [Self::Godot, Self::Csharp];

    pub fn ending(self) -> &'static str {
        ["gd", "cs"][self as usize]
    }

    /// The class, for a file whose name has that `stem`. A line of a template that starts with
    /// `@sine,parabola` is for those curves alone.
    pub fn class(self, profile: &Profile, hz: f64, stem: &str) -> String {
        let (template, infinity) = match self {
            Self::Godot => (include_str!("../../assets/engines/jump.gd"), "INF"),
            Self::Csharp => (
                include_str!("../../assets/engines/jump.cs"),
                "double.PositiveInfinity",
            ),
        };
        let Profile { jump, assist, .. } = profile;
        let real = |it: f64| {
            if it.is_finite() {
                format!("{it:?}")
            } else {
                infinity.into()
            }
        };
        let ticks = |seconds| ticks_at(hz, seconds).to_string();
        // These stand in comments, which nothing in them may end.
        let one_line =
            |text: &str| text.replace(|it: char| it.is_control() || it.is_whitespace(), " ");
        let rise = if jump.curve == Curve::Sine {
            format!("{:?} * {SINE_RISE_SHARE:.2}", jump.animation)
        } else {
            real(jump.time_to_apex)
        };
        let values = [
            ("name", one_line(&profile.name)),
            ("file", one_line(stem)),
            ("checksum", checksum::PLACEHOLDER.into()),
            ("hz", hz.to_string()),
            ("height", real(jump.height)),
            ("rise_time", rise),
            ("impulse", real(jump.impulse)),
            ("release_cut", real(assist.release_cut)),
            ("gravity", real(jump.fall_gravity())),
            ("max_fall_speed", real(jump.max_fall_speed)),
            ("hang", ticks(assist.apex_hang)),
            ("hang_gravity", real(assist.apex_gravity)),
            ("coyote", ticks(assist.coyote)),
            ("buffer", ticks(assist.buffer)),
            ("air_jumps", jump.air_jumps.to_string()),
            ("safe_height", real(jump.safe_height)),
        ];
        let wanted = template.lines().filter_map(|line| {
            let Some(marked) = line.strip_prefix('@') else {
                return Some(line);
            };
            let (curves, line) = marked.split_once(' ').unwrap_or((marked, ""));
            curves.contains(jump.curve.name()).then_some(line)
        });
        let filled = |line: &str| {
            let mut holes = values
                .iter()
                .map(|(key, value)| (format!("{{{key}}}"), value));
            let hole = holes.find(|(hole, _)| line.contains(hole));
            hole.map_or(line.to_owned(), |(hole, value)| line.replace(&hole, value)) + "\n"
        };
        checksum::sign(&wanted.map(filled).collect::<String>())
    }
}

/// A JSON list with an object for each jump.
pub fn as_json<'a>(jumps: impl IntoIterator<Item = (&'a Profile, &'a Measurements)>) -> String {
    let objects = jumps
        .into_iter()
        .map(|(profile, jump)| json_object(profile, jump));
    checksum::sign(&format!("{:#}\n", Value::from_iter(objects)))
}

fn json_object(profile: &Profile, jump: &Measurements) -> Value {
    let section = |name: &str| -> Map<String, Value> {
        let settings = SETTINGS.iter().filter(|setting| setting.section == name);
        // JSON has no infinity, so "no limit" becomes null.
        settings
            .map(|setting| (setting.key.to_owned(), (setting.get)(profile).into()))
            .collect()
    };
    let mut curve = section("jump");
    curve.insert("curve".into(), profile.jump.curve.name().into());
    let rounded = |heights: &[f64]| {
        heights
            .iter()
            .copied()
            .map(six_decimals)
            .collect::<Vec<_>>()
    };
    json!({
        "format": FORMAT,
        "name": profile.name,
        "hz": jump.hz,
        "units": "tiles and seconds; jump.impulse is in tiles a tick; null is no limit",
        "physics": physics(profile, jump),
        "jump": curve,
        "run": section("run"),
        "wall": section("wall"),
        "assist": section("assist"),
        "heights": rounded(&jump.heights),
        "tap_heights": rounded(&jump.tap_heights),
    "checksum": checksum::PLACEHOLDER,
    })
}

/// The parabola that peaks where and when the jump does, and how far from the jump it strays.
fn physics(profile: &Profile, jump: &Measurements) -> Value {
    let dt = 1.0 / jump.hz;
    let time = rise_time(&profile.jump)
        .unwrap_or(f64::from(jump.rise_ticks) * dt)
        .max(dt);
    let (speed, gravity) = (2.0 * jump.apex / time, 2.0 * jump.apex / (time * time));
    let errors = (0..=jump.rise_ticks)
        .zip(&jump.heights)
        .map(|(tick, height)| {
            let time = time.min(f64::from(tick) * dt);
            (speed * time - gravity * time * time / 2.0 - height).abs()
        });
    let rise = match profile.jump.curve {
        Curve::Parabola => "the rise is this parabola".into(),
        curve => {
            format!(
                "this parabola only approximates the {} curve, within rise_error",
                curve.name()
            )
        }
    };
    json!({
        "launch_speed": six_decimals(speed),
        "stepped_launch_speed": six_decimals(speed + gravity * dt / 2.0),
        "rise_gravity": six_decimals(gravity),
        "fall_gravity": six_decimals(profile.jump.fall_gravity()),
        "max_fall_speed": profile.jump.max_fall_speed,
        "rise_error": six_decimals(errors.fold(0.0, f64::max)),
        "note": format!(
            "{rise}; the fall leaves out the hang; a loop of `v -= g * dt; y += v * dt` takes \
             stepped_launch_speed"
        ),
    })
}
