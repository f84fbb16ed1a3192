//! What became of each part of a map, as facts. [`text`] puts them into words.

mod text;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::build::{Builder, Remark};
use super::drawing::{Drawing, Form, Part};
use super::mark::{Content, Mark, Strength, strongest};
use super::names::UNMARKED;
use super::role::{Measure, Role, Stated};
use super::rules::{Reason, Verdict};
use super::vocabulary::{HOSTILE, has_word};
use crate::geometry::Vector;

#[derive(Clone)]
pub struct Report {
    level_among: Option<(String, Vec<String>)>,
    /// In tiles.
    width: i32,
    height: i32,
    scale: Option<Vector>,
    pub entries: Vec<Entry>,
    /// The properties that were acted on for their names alone.
    pub guessed_measures: Vec<(String, Measure)>,
    /// The map's own properties.
    unread: Vec<Mark>,
    images: Vec<String>,
    pub remarks: Vec<Remark>,
}

/// Parts of one layer that are alike, and have the same role for the same reason.
#[derive(Clone)]
pub struct Entry {
    /// Empty in a plain grid.
    pub layer: String,
    /// What they are, as `"Lamp" objects`.
    pub things: String,
    pub count: usize,
    pub verdict: Verdict,
    /// What `--role` picks them out by.
    pub name: String,
    /// For those with no role, one that a word in their names points to.
    pub likely_role: Option<Role>,
    pub is_hidden: bool,
    /// They are tiles of a collision layer that are ground only within their collision shapes.
    pub is_less_than_cells: bool,
    /// Their properties and tags that were not acted on, each as it first appears.
    pub unread: Vec<Mark>,
}

impl Report {
    pub fn new(drawing: &Drawing, level: Builder, stated: &[Stated]) -> Self {
        let stated: HashSet<_> = stated.iter().map(|(name, _)| key_of(name)).collect();
        let mut entries = Vec::<Entry>::new();
        let mut guessed_measures = Vec::new();
        for parts in drawing.parts_by_layer() {
            let is_uniform = is_uniform(parts);
            let mut places = HashMap::new();
            let mut listed = HashSet::new();
            for part in parts {
                let measured = measured_marks(drawing, part, &level.measured[part.index]);
                for (mark, measure) in &measured {
                    let guess = (mark.name.clone(), *measure);
                    if drawing.measures.stated(mark).is_none() && !guessed_measures.contains(&guess)
                    {
                        guessed_measures.push(guess);
                    }
                }
                let entry = Entry::of(part, is_uniform);
                let Verdict { role, reason, .. } = part.verdict;
                let likeness = (
                    entry.things.clone(),
                    entry.name.clone(),
                    entry.is_hidden,
                    role,
                    reason,
                );
                let place = *places.entry(likeness).or_insert(entries.len());
                if let Some(alike) = entries.get_mut(place) {
                    alike.count += entry.count;
                    alike.is_less_than_cells |= entry.is_less_than_cells;
                } else {
                    entries.push(entry);
                }
                for mark in unread_marks(part, &measured, &stated) {
                    if listed.insert((place, &mark.name)) {
                        entries[place].unread.push(mark.clone());
                    }
                }
            }
        }
        guessed_measures.sort_by_key(|(name, _)| name.clone());
        Self {
            level_among: drawing.level_among.clone(),
            width: level.blueprint.tiles.width,
            height: level.blueprint.tiles.height,
            scale: level.scale,
            entries,
            guessed_measures,
            unread: drawing.marks.to_vec(),
            images: drawing.images.clone(),
            remarks: level.remarks,
        }
    }
}

/// The `key` of `layer/key=value`, in lower case.
fn key_of(name: &str) -> String {
    let key = name.split('=').next().unwrap_or(name);
    key.rsplit('/').next().unwrap_or(key).trim().to_lowercase()
}

/// Whether one flag suits all of a layer's parts: they have one role, or none and one name.
fn is_uniform(parts: &[Part]) -> bool {
    let parts = parts.iter().filter(|part| !part.is_path);
    let roles_or_names = parts.map(|part| part.verdict.role.ok_or_else(|| own_name(part)));
    roles_or_names.collect::<HashSet<_>>().len() == 1
}

/// The properties that went into the level, each with what it measures.
fn measured_marks<'a>(
    drawing: &Drawing,
    part: &'a Part,
    used: &HashSet<Measure>,
) -> Vec<(&'a Mark, Measure)> {
    let is_sloped = part.is_sloped && !part.is(Role::Ignore);
    let measures = used
        .iter()
        .copied()
        .chain(is_sloped.then_some(Measure::Slope));
    measures
        .filter_map(|measure| Some((drawing.measures.find(part, measure)?, measure)))
        .collect()
}

/// The properties and tags of a part, and of its layers, that did nothing.
fn unread_marks<'a>(
    part: &'a Part,
    measured: &[(&Mark, Measure)],
    stated: &HashSet<String>,
) -> Vec<&'a Mark> {
    let is_by_user = matches!(part.verdict.reason, Reason::Flag | Reason::RolesFile);
    let is_read = |mark: &Mark| {
        part.is(Role::Ignore)
            // A class is what a thing is called, which its entry gives.
            || matches!(mark.content, Content::Class)
            || is_fulfilled(mark, part)
            || measured.iter().any(|(used, _)| std::ptr::eq(*used, mark))
            || (is_by_user && stated.contains(&mark.name.to_lowercase()))
    };
    let marks = part
        .marks
        .iter()
        .chain(&part.layer.marks)
        .flat_map(Rc::as_ref);
    marks.filter(|mark| !is_read(mark)).collect()
}

/// Whether what a mark claims has come true, at least in part: spikes are touched, and a lift is a floor.
fn is_fulfilled(mark: &Mark, part: &Part) -> bool {
    use Role::*;
    let Some((claim, role)) = mark.claim.zip(part.verdict.role) else {
        return false;
    };
    match (claim.strength, claim.role, role) {
        (Strength::NotSolid, ..) => !role.is_floor(),
        (Strength::Touched, ..) => true,
        (_, Ground, WholeCell) | (_, Ground | OneWay, MovingPlatform) | (_, Hazard, Eraser) => true,
        _ => claim.role == role,
    }
}

impl Entry {
    /// `stands_for_layer` has it named by its layer alone.
    fn of(part: &Part, stands_for_layer: bool) -> Self {
        let Part { count, verdict, .. } = *part;
        let layer = if part.form == Form::Symbol {
            String::new()
        } else {
            part.layer.path()
        };
        let name = match part.form {
            Form::Symbol => own_name(part),
            _ if stands_for_layer && !layer.is_empty() => layer.clone(),
            _ => format!("{layer}/{}", own_name(part)),
        };
        let is_by_layer = matches!(
            verdict.reason,
            Reason::LayerName | Reason::LayerMark | Reason::NothingElseIsGround
        );
        Self {
            layer,
            things: things(part),
            count,
            verdict,
            name,
            likely_role: likely_role(part),
            is_hidden: part.is_hidden || part.layer.is_hidden,
            is_less_than_cells: part.has_shapes && is_by_layer && part.is(Role::Ground),
            unread: Vec::new(),
        }
    }
}

/// The mark that gave it its role, if one did.
fn deciding_mark(part: &Part) -> Option<&Mark> {
    let (mark, _) = strongest(&part.marks)?;
    matches!(
        part.verdict.reason,
        Reason::OwnMark | Reason::GroundTilesAsScenery
    )
    .then_some(mark)
}

/// What picks it out from the rest of its layer.
fn own_name(part: &Part) -> String {
    if !matches!(part.form, Form::Object | Form::Tile) {
        part.aliases[0].clone()
    } else if let Some(mark) = deciding_mark(part) {
        mark.name_and_value().unwrap_or(mark.name.clone())
    } else if let Some(name) = part.called().next() {
        name.into()
    } else {
        let property = strongest(&part.marks).and_then(|(mark, _)| mark.name_and_value());
        property.unwrap_or(UNMARKED.into())
    }
}

fn things(part: &Part) -> String {
    // Tiles that are used are told apart only by the mark that decided it.
    let is_named = part.form != Form::Tile || !part.verdict.is_used();
    let name = part.called().next().filter(|_| is_named);
    let quoted = name.map_or(String::new(), |name| format!("\"{name}\" "));
    let what = match part.form {
        _ if part.is_path => "paths that others follow".into(),
        _ if part.verdict.reason == Reason::Text => "text".into(),
        Form::Symbol => format!("symbol {}", part.aliases[0]),
        Form::GridValue => format!("IntGrid value {} {quoted}", part.aliases[0])
            .trim_end()
            .into(),
        Form::Object => quoted + "objects",
        Form::Tile => quoted + "tiles",
        Form::AutoTile => "auto-layer tiles".into(),
    };
    match deciding_mark(part) {
        Some(mark) if mark.is_property() || name != Some(&mark.name) => {
            format!("{what} with {}", mark.text())
        }
        _ => what,
    }
}

fn likely_role(part: &Part) -> Option<Role> {
    if part.verdict.is_used() {
        return None;
    }
    let mut names = part.called().chain(part.layer.names());
    names.find_map(|name| match Role::of_name(name)? {
        Role::Ignore => {
            (has_word(name, HOSTILE) || Role::Hazard.is_in(name)).then_some(Role::Hazard)
        }
        role => Some(role),
    })
}
