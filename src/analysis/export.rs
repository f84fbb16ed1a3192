//! A jump for another engine: its figures, as JSON.

use serde_json::{Map, Value, json};

use super::measure::Measurements;
use crate::file::{checksum, six_decimals};
use crate::profile::{Curve, Profile, SETTINGS};
use crate::sim::jump::rise_time;

const FORMAT: u32 = 1;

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
    let speed = 2.0 * jump.apex / time;
    let gravity = 2.0 * jump.apex / (time * time);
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
