//! What became of each part of a map, as facts. [`text`] puts them into words.

mod text;

use std::collections::{HashMap, HashSet};

use super::choices::UNMARKED;
use super::drawing::{Drawing, Form, Layer, Part};
use super::mark::{Content, Mark, Strength, strongest};
use super::role::{Meaning, Measure, Role};
use super::rules::{Reason, Verdict};
use super::vocabulary::{HOSTILE, has_word};
use crate::geometry::Vector;

#[derive(Clone, Default)]
pub struct Report {
    /// The level of a project that was taken, and all of its levels, unless the user chose it.
    pub level_among: Option<(String, Vec<String>)>,
    /// In tiles.
    pub size: [i32; 2],
    /// Pixels to a tile. A plain grid has none.
    pub scale: Option<Vector>,
    pub entries: Vec<Entry>,
    /// The properties that were acted on for their names alone.
    pub guessed_measures: Vec<(String, Measure)>,
    /// The map's own.
    pub unread: Vec<Unread>,
    pub images: Vec<String>,
    pub remarks: Vec<Remark>,
}

/// Parts that are alike, and fared alike.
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
    pub unread: Vec<Unread>,
}

/// A property or a tag that was not acted on.
#[derive(Clone)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "the editor's menus need its name")
)]
pub struct Unread {
    pub name: String,
    /// With its value.
    pub text: String,
    pub is_property: bool,
}

impl Unread {
    fn of(mark: &Mark) -> Self {
        Self {
            name: mark.name.clone(),
            text: mark.text(),
            is_property: mark.is_property(),
        }
    }
}

/// Something that came up while the level was built, and how often.
#[derive(Clone)]
pub struct Remark {
    pub topic: Topic,
    pub text: String,
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Skipped,
    Guess,
    Ground,
    Start,
    Goal,
    NoGoal,
    Hint,
}

/// Which measures of which parts went into the level.
pub type UsedMeasures = HashSet<(usize, Measure)>;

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
    let with_value = |mark: &Mark| Some(format!("{}={}", mark.name, mark.value()?));
    let number = part
        .aliases
        .first()
        .filter(|_| !matches!(part.form, Form::Object | Form::Tile));
    number
        .cloned()
        .or_else(|| deciding_mark(part).map(|mark| with_value(mark).unwrap_or(mark.name.clone())))
        .or_else(|| part.called().next().cloned())
        .or_else(|| with_value(strongest(&part.marks)?.0))
        .unwrap_or(UNMARKED.into())
}

fn things(part: &Part) -> String {
    let name = part
        .called()
        .next()
        .filter(|_| part.form != Form::Tile || !part.is_used());
    let quoted_name = name.map_or(String::new(), |name| format!("\"{name}\" "));
    let what = match part.form {
        _ if part.is_path => "paths that others follow".into(),
        _ if part.verdict.reason == Reason::Text => "text".into(),
        Form::Symbol => format!("symbol {}", part.aliases[0]),
        Form::GridValue => format!("IntGrid value {} {quoted_name}", part.aliases[0])
            .trim_end()
            .into(),
        Form::Object => format!("{quoted_name}objects"),
        Form::Tile => format!("{quoted_name}tiles"),
        Form::AutoTile => "auto-layer tiles".into(),
    };
    match deciding_mark(part) {
        Some(mark) if mark.is_property() || name != Some(&mark.name) => {
            format!("{what} with {}", mark.text())
        }
        _ => what,
    }
}

fn likely_role(part: &Part, layer: &Layer) -> Option<Role> {
    let mut names = part
        .called()
        .map(String::as_str)
        .chain(layer.names.iter().map(|name| &**name));
    names.find_map(|name| match Role::of_name(name) {
        Some(Role::Ignore) if has_word(name, HOSTILE) || Role::Hazard.is_in(name) => {
            Some(Role::Hazard)
        }
        role => role.filter(|role| *role != Role::Ignore),
    })
}

/// Whether what a mark claims has come true, at least in part: spikes are touched, and a lift is a floor.
fn is_borne_out(mark: &Mark, role: Role) -> bool {
    mark.claim
        .is_some_and(|claim| match (claim.strength, claim.role) {
            (Strength::NotSolid, _) => !role.is_floor(),
            (Strength::Touched, _) => true,
            (_, Role::Ground) => matches!(role, Role::Ground | Role::WholeCell | Role::Platform),
            (_, Role::OneWay) => matches!(role, Role::OneWay | Role::Platform),
            (_, Role::Hazard) => matches!(role, Role::Hazard | Role::Eraser),
            _ => claim.role == role,
        })
}

impl Report {
    /// `stated` are the names that the user has given roles to.
    pub fn add_parts(&mut self, drawing: &Drawing, used: &UsedMeasures, stated: &[&str]) {
        // A layer whose parts all fared alike is named as a whole.
        let mut fates = vec![HashSet::new(); drawing.layers.len()];
        for part in drawing.parts.iter().filter(|part| !part.is_path) {
            let name = part.verdict.role.is_none().then(|| own_name(part));
            fates[part.layer].insert((part.verdict.role, name));
        }
        let mut measures_of = HashMap::<usize, Vec<Measure>>::new();
        for (part, measure) in used {
            measures_of.entry(*part).or_default().push(*measure);
        }
        let stated: HashSet<_> = stated.iter().map(|name| last_part_of(name)).collect();
        let (mut places, mut listed) = (HashMap::new(), HashSet::new());
        for (index, part) in drawing.parts.iter().enumerate() {
            let entry = Entry::of(
                part,
                &drawing.layers[part.layer],
                fates[part.layer].len() == 1,
            );
            let key = (
                part.layer,
                entry.things.clone(),
                entry.name.clone(),
                entry.is_hidden,
                part.verdict.role,
                part.verdict.reason,
            );
            let place = *places.entry(key).or_insert(self.entries.len());
            match self.entries.get_mut(place) {
                Some(known) => {
                    known.count += entry.count;
                    known.is_less_than_cells |= entry.is_less_than_cells;
                }
                None => self.entries.push(entry),
            }
            let mut measures = measures_of.remove(&index).unwrap_or_default();
            measures.extend(part.is_sloped.then_some(Measure::Slope));
            for mark in self.unread_marks(drawing, part, &measures) {
                let is_named_by_user =
                    matches!(part.verdict.reason, Reason::Flag | Reason::RolesFile)
                        && stated.contains(&mark.name.to_lowercase());
                if !is_named_by_user && listed.insert((place, &mark.name)) {
                    self.entries[place].unread.push(Unread::of(mark));
                }
            }
        }
        self.guessed_measures.sort_by(|a, b| a.0.cmp(&b.0));
        self.unread = drawing.marks.iter().map(Unread::of).collect();
        self.images.clone_from(&drawing.images);
    }

    /// The properties and tags of a part, and of its layers, that did nothing. It notes the guessed ones.
    fn unread_marks<'a>(
        &mut self,
        drawing: &'a Drawing,
        part: &'a Part,
        measures: &[Measure],
    ) -> Vec<&'a Mark> {
        if part.verdict.role == Some(Role::Ignore) {
            return Vec::new();
        }
        let mut measured = Vec::new();
        for &measure in measures {
            let Some(mark) = drawing.measures.find(part, measure) else {
                continue;
            };
            let guess = (mark.name.clone(), measure);
            if drawing.measures.stated(mark).is_none() && !self.guessed_measures.contains(&guess) {
                self.guessed_measures.push(guess);
            }
            measured.push(mark);
        }
        let of_layers = drawing.layers[part.layer]
            .marks
            .iter()
            .flat_map(|marks| marks.iter());
        let is_read = |mark: &Mark| {
            // A class is what a thing is called, which its entry gives.
            matches!(mark.content, Content::Class)
                || part
                    .verdict
                    .role
                    .is_some_and(|role| is_borne_out(mark, role))
                || measured
                    .iter()
                    .any(|measured| std::ptr::eq(*measured, mark))
        };
        part.all_marks()
            .chain(of_layers)
            .filter(|mark| !is_read(mark))
            .collect()
    }

    /// Each name that was guessed at or left out, with its guess if there is one, and which it is.
    pub fn open_questions(&self) -> impl Iterator<Item = (&str, Option<Meaning>, &'static str)> {
        let of_entries = self
            .entries
            .iter()
            .filter_map(|entry| match entry.verdict.role {
                None => Some((
                    &*entry.name,
                    entry.likely_role.map(Meaning::Role),
                    "left out",
                )),
                Some(role) => entry.verdict.is_guess.then_some((
                    &*entry.name,
                    Some(Meaning::Role(role)),
                    "a guess",
                )),
            });
        let measures = self.guessed_measures.iter();
        of_entries.chain(
            measures.map(|(name, measure)| (&**name, Some(Meaning::Measure(*measure)), "a guess")),
        )
    }
}

/// The `key` of `layer/key=value`, in lower case.
fn last_part_of(name: &str) -> String {
    let key = name.split('=').next().unwrap_or(name);
    key.rsplit('/').next().unwrap_or(key).trim().to_lowercase()
}

impl Entry {
    fn of(part: &Part, layer: &Layer, stands_for_layer: bool) -> Self {
        let path = layer.path();
        let name = match part.form {
            Form::Symbol => own_name(part),
            _ if stands_for_layer && !path.is_empty() => path.clone(),
            _ => format!("{path}/{}", own_name(part)),
        };
        let is_by_layer = matches!(
            part.verdict.reason,
            Reason::LayerName | Reason::LayerMark | Reason::NothingElseIsGround
        );
        Self {
            layer: if part.form == Form::Symbol {
                String::new()
            } else {
                path
            },
            things: things(part),
            count: part.count,
            verdict: part.verdict.clone(),
            name,
            likely_role: if part.is_used() {
                None
            } else {
                likely_role(part, layer)
            },
            is_hidden: part.is_hidden || layer.is_hidden,
            is_less_than_cells: part.has_shapes
                && is_by_layer
                && part.verdict.role == Some(Role::Ground),
            unread: Vec::new(),
        }
    }

    pub fn is_used(&self) -> bool {
        self.verdict.role.is_some_and(|role| role != Role::Ignore)
    }
}
