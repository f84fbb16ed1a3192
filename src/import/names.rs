//! The names that a user can call a map's parts by, and finding the parts that a name picks out.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::drawing::{Drawing, Layer, Part};
use super::mark::Mark;
use super::role::{Meaning, Stated};
use crate::file::{Error, nearest};

/// A part with nothing else to go by answers to this.
pub const UNMARKED: &str = "unmarked";
/// For a name that matches nothing, so many of the map's are compared with it, and so many offered.
const MOST_COMPARED: usize = 20_000;
const MOST_OFFERED: usize = 4;

/// How nearly a name picks a part out, from the nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    /// As `layer/name`.
    InItsLayer,
    Itself,
    /// By its layer, or by a group so many steps further out.
    ByLayer(usize),
}

/// The indices of a stated name, and of a part that it picks out.
pub struct Match {
    pub stated: usize,
    pub part: usize,
    pub nearness: Nearness,
}

fn names_of_mark(mark: &Mark) -> impl Iterator<Item = String> {
    let bare = mark.is_on().then(|| mark.name.clone());
    bare.into_iter().chain(mark.name_and_value())
}

fn names_of_part(part: &Part) -> Vec<String> {
    let mut names = [&part.names[..], &part.aliases].concat();
    names.extend(part.own_marks().flat_map(names_of_mark));
    if part.called().next().is_none() && part.own_marks().all(|mark| mark.claim.is_none()) {
        names.push(UNMARKED.into());
    }
    names
}

/// Each with how many groups out it is.
fn names_of_layer(layer: &Layer) -> Vec<(String, usize)> {
    let mut names: Vec<_> = layer.names().map(String::from).zip(0..).collect();
    names.push((layer.path(), 0));
    for (depth, marks) in layer.marks.iter().enumerate() {
        names.extend(
            marks
                .iter()
                .flat_map(names_of_mark)
                .map(|name| (name, depth)),
        );
    }
    names
}

pub fn find(drawing: &Drawing, stated: &[Stated]) -> Vec<Match> {
    let mut matches = Vec::new();
    if stated.is_empty() {
        return matches;
    }
    // `x` and `X` are two symbols of a grid, but one name in any other map.
    let key = |name: &str| {
        if drawing.is_plain_grid {
            name.trim().to_owned()
        } else {
            name.trim().to_lowercase()
        }
    };
    // A name is listed whole, and also as `layer/name` for each slash in it.
    let mut wanted = HashMap::<_, Vec<_>>::new();
    for (index, (name, _)) in stated.iter().enumerate() {
        wanted.entry(key(name)).or_default().push((index, None));
        for (slash, _) in name.match_indices('/') {
            let layer = key(&name[..slash]);
            wanted
                .entry(key(&name[slash + 1..]))
                .or_default()
                .push((index, Some(layer)));
        }
    }
    let wanted = |name: &str| wanted.get(name).into_iter().flatten();

    for parts in drawing.parts_by_layer() {
        let layer_names = names_of_layer(&parts[0].layer).into_iter();
        let layer_names: HashMap<_, _> = layer_names
            .map(|(name, depth)| (key(&name), depth))
            .collect();
        let mut add = |stated, part: &Part, nearness| {
            matches.push(Match {
                stated,
                part: part.index,
                nearness,
            })
        };
        for (name, depth) in &layer_names {
            for (index, _) in wanted(name).filter(|(_, layer)| layer.is_none()) {
                // What another part follows is no part of its layer's role.
                for part in parts.iter().filter(|part| !part.is_path) {
                    add(*index, part, Nearness::ByLayer(*depth));
                }
            }
        }
        for part in parts {
            for (index, layer) in names_of_part(part)
                .iter()
                .flat_map(|name| wanted(&key(name)))
            {
                match layer {
                    None => add(*index, part, Nearness::Itself),
                    Some(layer) if layer_names.contains_key(layer) => {
                        add(*index, part, Nearness::InItsLayer)
                    }
                    Some(_) => {}
                }
            }
        }
    }
    matches
}

/// Those whose name nothing in the drawing has.
pub fn unmatched(drawing: &Drawing, stated: Vec<Stated>) -> Vec<Stated> {
    let matched: HashSet<_> = find(drawing, &stated)
        .iter()
        .map(|found| found.stated)
        .collect();
    let mut unmatched = Vec::new();
    for (index, (name, meaning)) in stated.into_iter().enumerate() {
        let is_there = match meaning {
            Meaning::Role(_) => matched.contains(&index),
            // A property that is 0 picks nothing out, but is there to be measured.
            Meaning::Measure(_) => {
                let mut marks = drawing.parts.iter().flat_map(Part::own_and_layer_marks);
                marks.any(|mark| {
                    mark.is_property() && mark.name.to_lowercase() == name.trim().to_lowercase()
                })
            }
        };
        if !is_there {
            unmatched.push((name, meaning));
        }
    }
    unmatched
}

pub fn no_such_name(drawing: &Drawing, flag: &str, typed: &str) -> Error {
    let of_parts = drawing.parts.iter().flat_map(names_of_part);
    let of_layers = drawing
        .layers
        .iter()
        .flat_map(|layer| names_of_layer(layer));
    let known = of_parts.chain(of_layers.map(|(name, _)| name));
    let mut known: BTreeSet<_> = known.take(MOST_COMPARED).collect();
    known.remove(typed);
    let mut offered = Vec::new();
    while offered.len() < MOST_OFFERED
        && let Some(name) = nearest(typed, known.iter().map(String::as_str)).map(String::from)
    {
        known.remove(&name);
        offered.push(format!("`{name}`"));
    }
    let mut help = list_contents(drawing);
    if !offered.is_empty() {
        help = format!("did you mean {}? Or else, {help}", offered.join(" or "));
    }
    let message = format!("--{flag} names `{typed}`, but nothing in the map is called that");
    Error::new(message, help)
}

/// Its layers, or a grid's symbols, for a message's help.
pub fn list_contents(drawing: &Drawing) -> String {
    if drawing.parts.is_empty() {
        "there is nothing in it".into()
    } else if drawing.is_plain_grid {
        let symbols = drawing
            .parts
            .iter()
            .map(|part| format!("{} ({})", part.aliases[0], part.count));
        format!("the symbols are {}", Vec::from_iter(symbols).join(", "))
    } else {
        let layers = drawing.parts_by_layer().map(|parts| parts[0].layer.path());
        format!(
            "the layers are \"{}\"",
            Vec::from_iter(layers).join("\", \"")
        )
    }
}
