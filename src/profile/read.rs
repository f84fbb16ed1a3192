//! A profile file in, a profile or diagnostics out.

use std::path::Path;

use super::settings::Unit;
use super::{Curve, FORMAT, PRESETS, Profile, SETTINGS};
use crate::file::{Error, Fields, Limits, Report, Source, parse_toml};

pub(crate) const SECTIONS: [&str; 4] = ["jump", "run", "wall", "assist"];
const LARGEST_PROFILE: usize = 1 << 20;

pub(super) fn preset(name: &str, text: &str) -> Profile {
    // `standard` has no base, and sets every key.
    let blank = || Profile {
        name: String::new(),
        jump: Default::default(),
        run: Default::default(),
        wall: Default::default(),
        assist: Default::default(),
    };
    let (standard, _) = PRESETS[0];
    let default_base = if name == standard {
        blank
    } else {
        Profile::default
    };
    let (profile, _) =
        read(&Source::new(name, text), default_base).expect("the presets are tested to be valid");
    profile
}

impl Profile {
    pub(crate) fn read(source: &Source) -> Result<Self, Error> {
        let (profile, _) = read(source, Self::default)?;
        Ok(profile)
    }
}

/// Returns the profile and the file's `units_per_tile`. Keys that the file leaves out come from its
/// `base`, or else from `default_base`.
pub(crate) fn read(
    source: &Source,
    default_base: fn() -> Profile,
) -> Result<(Profile, f64), Error> {
    if source.text.len() > LARGEST_PROFILE {
        let error = Error::new(
            "a profile may be 1 MiB at most",
            "check that this is the right file",
        );
        return Err(error.in_file(&source.name));
    }
    let report = Report::new(source);
    let document = parse_toml(&report)?;
    let root = Fields::root(&report, &document);
    root.check_format(FORMAT)?;
    if root.has("map") {
        let help = "give a preset's name or a profile file here";
        return Err(report.fatal(
            root.span_of("map"),
            "this is a level, not a jump profile",
            help,
        ));
    }
    let top_keys = ["format", "name", "base", "units_per_tile"];
    root.allow_only(&[&top_keys[..], &SECTIONS].concat(), help_for_misplaced);

    let base = match root.choice("base", &Profile::preset_names()) {
        Some(index) => {
            let (name, text) = PRESETS[index];
            preset(name, text)
        }
        None => default_base(),
    };
    let units_per_tile = root
        .number("units_per_tile", Limits::new(0.001, 1e6))
        .unwrap_or(1.0);
    let stem = Path::new(&source.name)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let mut profile = Profile {
        name: root.text("name").unwrap_or(&stem).to_owned(),
        ..base
    };
    for section in SECTIONS {
        let Some(fields) = root.table(section) else {
            continue;
        };
        let mut keys = Vec::new();
        if section == "jump" {
            keys.push("curve");
            let chosen = fields.choice("curve", &Curve::ALL.map(Curve::name));
            profile.jump.curve = chosen.map_or(profile.jump.curve, |index| Curve::ALL[index]);
        }
        for setting in SETTINGS.iter().filter(|setting| setting.section == section) {
            keys.push(setting.key);
            let scale = setting.unit.scale(units_per_tile);
            if let Some(value) = fields.number(setting.key, setting.limits.scaled(scale)) {
                if setting.unit == Unit::Count && value.fract() != 0.0 {
                    let message = format!("`{}` is not a whole number", setting.key);
                    report.error(
                        fields.span_of(setting.key),
                        message,
                        "write it as 0, 1, 2 and so on",
                    );
                }
                (setting.set)(&mut profile, value / scale);
            }
        }
        fields.allow_only(&keys, |key| {
            let above = || format!("move `{key}` to the top of the file, above the first table");
            help_for_misplaced(key).or_else(|| top_keys.contains(&key).then(above))
        });
    }
    report.finish()?;
    Ok((profile, units_per_tile))
}

fn help_for_misplaced(key: &str) -> Option<String> {
    let section = match key {
        "curve" => "jump",
        _ => SETTINGS.iter().find(|setting| setting.key == key)?.section,
    };
    Some(format!("move `{key}` under [{section}]"))
}

/// Whether `text` sets something that only a profile has. It looks only at how lines begin, so that
/// a profile with a syntax error is still recognised.
pub fn has_profile_keys(text: &str) -> bool {
    let of_sections = SECTIONS.iter().flat_map(|table| {
        [
            format!("[{table}]"),
            format!("{table}."),
            format!("{table}={{"),
        ]
    });
    let starts: Vec<_> = of_sections
        .chain(["base=", "units_per_tile="].map(Into::into))
        .collect();
    has_line(text, &starts) && !has_line(text, &["map="])
}

/// Like [`has_profile_keys`], but a valid profile with only a `format` or a `name` counts too.
pub fn is_profile(text: &str) -> bool {
    has_profile_keys(text)
        || (has_line(text, &["format=", "name="])
            && !has_line(text, &["map="])
            && Profile::parse("", text).is_ok())
}

fn has_line(text: &str, starts: &[impl AsRef<str>]) -> bool {
    let mut lines = text
        .lines()
        .map(|line| line.replace([' ', '\t', '"', '\''], ""));
    lines.any(|line| starts.iter().any(|start| line.starts_with(start.as_ref())))
}
