//! Saying what became of each part of a map.

use std::collections::HashMap;

use super::drawing::{Drawing, Form, Layer, Part, Shape};
use super::flags::{BY_ROLE, UNMARKED};
use super::remark;
use super::vocabulary::{Role, has_word};

/// Parts that are told of in one line.
struct Line<'a> {
    first: &'a Part,
    label: String,
    count: usize,
}

fn label(part: &Part) -> String {
    // Skipped tiles are told apart, so that each kind gets its flag.
    let is_lumped = part.form == Form::AutoTile || (part.form == Form::Tile && part.is_used());
    let name = part.called().next().filter(|_| !is_lumped);
    let is_text = part.verdict.role == Some(Role::Note);
    let what = match (part.form, name) {
        _ if part.is_path => "paths that others follow".into(),
        _ if is_text => "text".into(),
        (Form::GridValue, Some(name)) => format!("IntGrid value {} \"{name}\"", part.aliases[0]),
        (Form::GridValue, None) => format!("IntGrid value {}", part.aliases[0]),
        (Form::Object, Some(name)) => format!("\"{name}\" objects"),
        (Form::Object, None) => "objects".into(),
        (Form::Tile, Some(name)) => format!("\"{name}\" tiles"),
        (Form::Tile, None) => "tiles".into(),
        (Form::AutoTile, _) => "auto-layer tiles".into(),
    };
    let mark = part
        .verdict
        .mark
        .as_ref()
        .filter(|mark| name.is_none_or(|name| **mark != format!("class \"{name}\"")));
    mark.map_or(what.clone(), |mark| format!("{what} with {mark}"))
}

/// As a shell on any system takes it, unless it has the odd signs that only single quotes guard.
fn shell_word(word: &str) -> String {
    match word {
        _ if word
            .chars()
            .all(|it| it.is_alphanumeric() || "_-=/.:".contains(it)) =>
        {
            word.into()
        }
        _ if !word.contains(['"', '$', '`', '\\', '!']) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', "'\\''")),
    }
}

/// The lines on what was used and skipped, and the flags that would bring in the latter.
pub fn describe(drawing: &Drawing) -> (Vec<String>, Option<String>) {
    let (mut lines, mut places) = (Vec::<Line>::new(), HashMap::new());
    let mut lines_in = vec![0; drawing.layers.len()];
    for part in &drawing.parts {
        let key = (
            part.layer,
            part.verdict.role,
            part.verdict.reason,
            part.is_hidden,
            label(part),
        );
        let place = *places.entry(key.clone()).or_insert_with(|| {
            lines.push(Line {
                first: part,
                label: key.4,
                count: 0,
            });
            lines_in[part.layer] += 1;
            lines.len() - 1
        });
        lines[place].count += part.count;
    }
    let (mut used, mut skipped, mut flags) = (Vec::new(), Vec::new(), Vec::new());
    for Line {
        first: part,
        label,
        count,
    } in lines
    {
        let (layer, reason) = (&drawing.layers[part.layer], part.verdict.reason);
        let mut text = format!("layer \"{}\": {label} ({count})", layer.path());
        text.extend((!reason.is_empty()).then(|| format!(", {reason}")));
        let name = match name_of(part) {
            name if lines_in[part.layer] > 1 || layer.path().is_empty() => {
                format!("{}/{name}", layer.path())
            }
            _ => layer.path(),
        };
        let flag = |role: Role| {
            let word = shell_word(&format!("{name}={}", role.name()));
            format!(
                "--role{}{word}",
                if name.starts_with('-') { '=' } else { ' ' }
            )
        };
        match part.verdict.role.filter(|it| *it != Role::Ignore) {
            None if part.is_path => used.push(remark("path       from", text)),
            None => {
                skipped.push(remark("skipped", text));
                flags.extend((reason != BY_ROLE).then(|| flag(likely_role(part, layer))));
            }
            Some(role) => {
                if part.is_hidden || layer.is_hidden {
                    text += &format!("; it is hidden, and {} leaves it out", flag(Role::Ignore));
                }
                used.push(remark(&format!("{:<10} from", role.name()), text));
            }
        }
    }
    flags.dedup();
    let advice = format!(
        "what was skipped, in these roles or others: {}",
        flags.join(" ")
    );
    (
        [used, skipped].concat(),
        (!flags.is_empty()).then(|| remark("to bring in", advice)),
    )
}

/// What picks it out from the rest of its layer.
fn name_of(part: &Part) -> String {
    let mark = part
        .all_marks()
        .find(|it| it.says.is_some() && it.value.is_some());
    let mark = mark.map(|it| format!("{}={}", it.name, it.value.as_deref().unwrap_or_default()));
    let number = part
        .aliases
        .first()
        .filter(|_| matches!(part.form, Form::GridValue | Form::AutoTile));
    number
        .or(part.called().next())
        .cloned()
        .or(mark)
        .unwrap_or(UNMARKED.into())
}

fn likely_role(part: &Part, layer: &Layer) -> Role {
    let is_point = |shapes: &Vec<Shape>| Shape::bounds_of(shapes).size().amax() == 0.0;
    let names = part
        .called()
        .map(String::as_str)
        .chain(layer.names.iter().map(|it| &**it));
    match () {
        () if names.clone().any(|it| Role::Hazard.is_in(it)) => Role::Hazard,
        () if names
            .clone()
            .any(|it| has_word(it, &["enemy", "enemies", "mob", "monster", "water"])) =>
        {
            Role::Hazard
        }
        () if part.placings.first().is_some_and(is_point) => Role::Star,
        () => Role::Ground,
    }
}
