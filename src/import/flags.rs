//! The user's flags, which come before all that a map says.

use std::collections::BTreeSet;

use super::drawing::{Drawing, Layer, Part, Verdict};
use super::vocabulary::{Mark, Role};
use super::{Choices, position, remark};
use crate::file::{Error, nearest};

fn names_of(mark: &Mark) -> impl Iterator<Item = String> {
    let pair = mark
        .value
        .as_ref()
        .map(|value| format!("{}={value}", mark.name));
    mark.is_on()
        .then(|| mark.name.clone())
        .into_iter()
        .chain(pair)
}

/// A part with nothing else to go by answers to this.
pub const UNMARKED: &str = "unmarked";
pub const BY_ROLE: &str = "by --role";

impl Part {
    fn own_names(&self) -> impl Iterator<Item = String> {
        let is_unmarked =
            self.called().next().is_none() && self.all_marks().all(|it| it.says.is_none());
        let names = self.names.iter().chain(&self.aliases).cloned();
        names
            .chain(self.all_marks().flat_map(names_of))
            .chain(is_unmarked.then(|| UNMARKED.into()))
    }
}

impl Layer {
    /// Each with how many groups out it is.
    fn all_names(&self) -> impl Iterator<Item = (usize, String)> {
        let names = self
            .names
            .iter()
            .map(|it| it.to_string())
            .enumerate()
            .chain([(0, self.path())]);
        let marks = self.marks.iter().enumerate();
        names.chain(
            marks.flat_map(|(depth, it)| {
                it.iter().flat_map(names_of).map(move |name| (depth, name))
            }),
        )
    }
}

/// For each part, how nearly `typed` names it: 0 as `layer/name`, 1 by itself, and more by its layer.
fn matches(drawing: &Drawing, typed: &str, flag: &str) -> Result<Vec<Option<usize>>, Error> {
    let wanted = typed.trim().to_lowercase();
    let is = |name: &str, wanted: &str| name.trim().to_lowercase() == wanted;
    let depths = |wanted: &str| -> Vec<_> {
        let depth = |layer: &Layer| {
            layer
                .all_names()
                .filter(|it| is(&it.1, wanted))
                .map(|it| it.0 + 2)
                .min()
        };
        drawing.layers.iter().map(depth).collect()
    };
    let (whole, scoped) = (
        depths(&wanted),
        wanted
            .rsplit_once('/')
            .map(|(layer, name)| (depths(layer), name)),
    );
    let nearness = |part: &Part| {
        let has = |wanted: &str| part.own_names().any(|name| is(&name, wanted));
        let is_scoped = scoped
            .as_ref()
            .is_some_and(|(layers, name)| layers[part.layer].is_some() && has(name));
        is_scoped
            .then_some(0)
            .or(has(&wanted).then_some(1))
            .or(whole[part.layer])
    };
    let found: Vec<_> = drawing.parts.iter().map(nearness).collect();
    if found.iter().any(Option::is_some) {
        return Ok(found);
    }
    let layers = layer_names(drawing);
    let of_layers = drawing
        .layers
        .iter()
        .flat_map(|it| it.all_names().map(|it| it.1));
    let mut known: BTreeSet<_> = drawing
        .parts
        .iter()
        .flat_map(Part::own_names)
        .chain(of_layers)
        .take(20_000)
        .collect();
    known.retain(|name| !is(name, &wanted));
    let near = std::iter::from_fn(|| {
        let name = nearest(typed, known.iter().map(String::as_str))?.to_owned();
        known.take(&name).map(|it| format!("`{it}`"))
    });
    let near: Vec<_> = near.take(4).collect();
    let help = if near.is_empty() {
        layers
    } else {
        format!("did you mean {}? Or else, {layers}", near.join(" or "))
    };
    Err(Error::new(
        format!("{flag} names `{typed}`, but nothing in the map is called that"),
        help,
    ))
}

pub fn layer_names(drawing: &Drawing) -> String {
    let used: BTreeSet<_> = drawing.parts.iter().map(|part| part.layer).collect();
    let names: Vec<_> = used
        .iter()
        .map(|it| format!("\"{}\"", drawing.layers[*it].path()))
        .collect();
    if names.is_empty() {
        "no layer has anything in it".into()
    } else {
        format!("the layers are {}", names.join(", "))
    }
}

pub fn apply(drawing: &mut Drawing, choices: &Choices) -> Result<(), Error> {
    if !choices.solid.is_empty() {
        choose_ground(drawing, &choices.solid)?;
    }
    let mut best = vec![usize::MAX; drawing.parts.len()];
    for (name, role) in &choices.roles {
        let found = matches(drawing, name, "--role")?;
        for ((part, best), nearness) in drawing.parts.iter_mut().zip(&mut best).zip(found) {
            // What another part follows is no part of its layer's role.
            if let Some(nearness) = nearness.filter(|it| it <= best && (*it < 2 || !part.is_path)) {
                (*best, part.verdict) = (nearness, by_flag(Some(*role), BY_ROLE));
            }
        }
    }
    if let Some(start) = choices
        .start
        .as_deref()
        .filter(|start| position(start).is_none())
    {
        let found = matches(drawing, start, "--start")?;
        let chosen = (0..found.len())
            .filter(|it| found[*it].is_some())
            .min_by_key(|it| found[*it]);
        for (index, part) in drawing.parts.iter_mut().enumerate() {
            if Some(index) == chosen || part.verdict.role == Some(Role::Start) {
                part.verdict =
                    by_flag((Some(index) == chosen).then_some(Role::Start), "by --start");
            }
        }
    }
    Ok(())
}

fn by_flag(role: Option<Role>, reason: &'static str) -> Verdict {
    Verdict {
        role,
        mark: None,
        reason,
    }
}

/// These are ground, and nothing else is. Spikes that lie among a layer's ground stay spikes.
fn choose_ground(drawing: &mut Drawing, names: &[String]) -> Result<(), Error> {
    let mut is_chosen = vec![false; drawing.parts.len()];
    for name in names {
        let found = matches(drawing, name, "--solid")?;
        let is_special = |part: &Part| {
            let Verdict { role, mark, .. } = &part.verdict;
            let is_named = part.names.iter().any(|it| Role::of_name(it) == *role);
            part.is_path
                || (role.is_some_and(|it| it != Role::Ground)
                    && (mark.is_some() || is_named)
                    && !(*role == Some(Role::Ignore) && part.called().next().is_none()))
        };
        let each = || {
            drawing
                .parts
                .iter()
                .zip(&found)
                .enumerate()
                .filter_map(|(index, (it, near))| Some((index, it, (*near)?)))
        };
        let has_plain = each().any(|(_, part, _)| !is_special(part));
        let (kept, taken): (Vec<_>, Vec<_>) =
            each().partition(|(_, part, near)| *near > 1 && has_plain && is_special(part));
        taken.iter().for_each(|it| is_chosen[it.0] = true);
        if !kept.is_empty() {
            let what = format!(
                "what is marked otherwise in \"{name}\" stays so; --role would make it all ground"
            );
            drawing.notes.push(remark("--solid", what));
        }
    }
    for (part, is_chosen) in drawing.parts.iter_mut().zip(is_chosen) {
        if is_chosen || part.verdict.role == Some(Role::Ground) {
            part.verdict = by_flag(is_chosen.then_some(Role::Ground), "by --solid");
        }
    }
    Ok(())
}

/// Reads what follows `--role`.
pub fn role_flag(typed: &str) -> Result<(String, Role), String> {
    let (name, role) = typed
        .rsplit_once('=')
        .filter(|it| !it.0.trim().is_empty())
        .ok_or("write it as NAME=ROLE, as in Pipes=ground")?;
    let role =
        Role::named(role).ok_or_else(|| format!("the roles are {}", Role::names().join(", ")))?;
    Ok((name.into(), role))
}
