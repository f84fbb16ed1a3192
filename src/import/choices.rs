//! What the user says of a map, which comes before all that the map says.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::drawing::{Drawing, Form, Layer, Part};
use super::mark::Mark;
use super::role::{Meaning, Role};
use super::rules::{Reason, Verdict};
use crate::file::{Error, nearest};
use crate::geometry::{Point, point};

/// A part with nothing else to go by answers to this.
pub const UNMARKED: &str = "unmarked";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Any name in the map, and what it is. A later one beats an earlier.
    pub roles: Vec<(String, Meaning)>,
    /// Each is a thing's name, or `X,Y` in tiles.
    pub start: Option<String>,
    pub goal: Option<String>,
    /// An LDtk level's name or number.
    pub level: Option<String>,
    /// Pixels to a tile.
    pub scale: Option<f64>,
}

/// `X,Y`, as typed after a flag.
pub fn position(typed: &str) -> Option<Point> {
    let (x, y) = typed.split_once(',')?;
    let [x, y] = [x, y].map(|part| {
        part.trim()
            .parse::<f64>()
            .ok()
            .filter(|value| value.is_finite())
    });
    Some(point(x?, y?))
}

/// Reads what follows `--role`.
pub fn role_flag(typed: &str) -> Result<(String, Meaning), String> {
    let parts = typed
        .rsplit_once('=')
        .filter(|(name, _)| !name.trim().is_empty());
    let (name, meaning) = parts.ok_or("write it as NAME=ROLE, as in Pipes=ground")?;
    Ok((
        name.into(),
        Meaning::named(meaning).ok_or_else(Meaning::listed)?,
    ))
}

fn names_of(mark: &Mark) -> impl Iterator<Item = String> {
    let with_value = mark.value().map(|value| format!("{}={value}", mark.name));
    mark.is_on()
        .then(|| mark.name.clone())
        .into_iter()
        .chain(with_value)
}

impl Part {
    fn own_names(&self) -> impl Iterator<Item = String> {
        let is_unmarked =
            self.called().next().is_none() && self.all_marks().all(|mark| mark.claim.is_none());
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
            .map(ToString::to_string)
            .enumerate()
            .chain([(0, self.path())]);
        let marks = self.marks.iter().enumerate();
        names.chain(marks.flat_map(|(depth, marks)| {
            marks
                .iter()
                .flat_map(names_of)
                .map(move |name| (depth, name))
        }))
    }
}

/// How nearly a name picks a part out, from the nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    /// As `layer/name`.
    InItsLayer,
    Itself,
    /// By its layer, or by a group so many steps further out.
    ByLayer(usize),
}

/// Visits each part that one of `names` picks out, with that name's index.
fn each_match(drawing: &Drawing, names: &[&str], mut visit: impl FnMut(usize, usize, Nearness)) {
    if names.is_empty() {
        return;
    }
    // `x` and `X` are two symbols of a grid, but one name in any other map.
    let is_grid = drawing
        .parts
        .first()
        .is_some_and(|part| part.form == Form::Symbol);
    let folded = |name: &str| {
        if is_grid {
            name.trim().to_owned()
        } else {
            name.trim().to_lowercase()
        }
    };
    let mut whole = HashMap::<String, Vec<usize>>::new();
    let mut scoped = HashMap::<String, Vec<(String, usize)>>::new();
    for (index, name) in names.iter().enumerate() {
        whole.entry(folded(name)).or_default().push(index);
        for (at, _) in name.match_indices('/') {
            scoped
                .entry(folded(&name[at + 1..]))
                .or_default()
                .push((folded(&name[..at]), index));
        }
    }
    let names_of_layer = |layer: &Layer| {
        layer
            .all_names()
            .map(|(depth, name)| (folded(&name), depth))
            .collect()
    };
    let layers: Vec<HashMap<String, usize>> = drawing.layers.iter().map(names_of_layer).collect();
    let by_layer = |layer: &HashMap<String, usize>| {
        let named = layer
            .iter()
            .filter_map(|(name, depth)| Some((whole.get(name)?, *depth)));
        named
            .flat_map(|(indices, depth)| indices.iter().map(move |index| (*index, depth)))
            .collect()
    };
    let by_layer: Vec<Vec<(usize, usize)>> = layers.iter().map(by_layer).collect();

    for (part_index, part) in drawing.parts.iter().enumerate() {
        for name in part.own_names().map(|name| folded(&name)) {
            for index in whole.get(&name).into_iter().flatten() {
                visit(part_index, *index, Nearness::Itself);
            }
            for (layer, index) in scoped.get(&name).into_iter().flatten() {
                if layers[part.layer].contains_key(layer) {
                    visit(part_index, *index, Nearness::InItsLayer);
                }
            }
        }
        // What another part follows is no part of its layer's role.
        for (index, depth) in by_layer[part.layer].iter().filter(|_| !part.is_path) {
            visit(part_index, *index, Nearness::ByLayer(*depth));
        }
    }
}

/// Those of `meanings` whose name nothing in the drawing has.
pub fn unmatched<'a>(
    drawing: &Drawing,
    meanings: Vec<&'a (String, Meaning)>,
) -> Vec<&'a (String, Meaning)> {
    let names: Vec<_> = meanings.iter().map(|(name, _)| name.as_str()).collect();
    let mut is_matched = vec![false; names.len()];
    each_match(drawing, &names, |_, index, _| is_matched[index] = true);
    // A property that is 0 picks nothing out, but is there to be measured.
    let is_property = |name: &str| {
        let mut marks = drawing
            .parts
            .iter()
            .flat_map(|part| part.all_marks().chain(&*part.layer_marks));
        marks.any(|mark| {
            mark.is_property() && mark.name.to_lowercase() == name.trim().to_lowercase()
        })
    };
    let is_there = |(name, meaning): &(String, Meaning), is_matched| match meaning {
        Meaning::Role(_) => is_matched,
        Meaning::Measure(_) => is_property(name),
    };
    let pairs = meanings.into_iter().zip(is_matched);
    pairs
        .filter(|(meaning, is_matched)| !is_there(meaning, *is_matched))
        .map(|(meaning, _)| meaning)
        .collect()
}

pub fn no_such_name(drawing: &Drawing, flag: &str, typed: &str) -> Error {
    let of_layers = drawing
        .layers
        .iter()
        .flat_map(Layer::all_names)
        .map(|(_, name)| name);
    let mut known: BTreeSet<_> = drawing
        .parts
        .iter()
        .flat_map(Part::own_names)
        .chain(of_layers)
        .take(20_000)
        .collect();
    known.remove(typed);
    let next_nearest = || {
        let name = nearest(typed, known.iter().map(String::as_str))?.to_owned();
        known.remove(&name);
        Some(format!("`{name}`"))
    };
    let near: Vec<_> = std::iter::from_fn(next_nearest).take(4).collect();
    let help = match near.is_empty() {
        true => what_it_has(drawing),
        false => format!(
            "did you mean {}? Or else, {}",
            near.join(" or "),
            what_it_has(drawing)
        ),
    };
    Error::new(
        format!("{flag} names `{typed}`, but nothing in the map is called that"),
        help,
    )
}

/// Its layers, or a grid's symbols.
pub fn what_it_has(drawing: &Drawing) -> String {
    let mut names = Vec::new();
    let mut last_layer = None;
    for part in &drawing.parts {
        if part.form == Form::Symbol {
            names.push(format!("{} ({})", part.aliases[0], part.count));
        } else if last_layer.replace(part.layer) != Some(part.layer) {
            names.push(format!("\"{}\"", drawing.layers[part.layer].path()));
        }
    }
    match drawing.parts.first().map(|part| part.form) {
        None => "there is nothing in it".into(),
        Some(Form::Symbol) => format!("the symbols are {}", names.join(", ")),
        Some(_) => format!("the layers are {}", names.join(", ")),
    }
}

fn stated(role: Option<Role>, reason: Reason) -> Verdict {
    Verdict {
        role,
        reason,
        is_guess: false,
    }
}

/// Of the names that pick a part out, the nearest wins, and then the last.
pub fn give_roles(drawing: &mut Drawing, meanings: &[(String, Meaning)], reason: Reason) {
    let (mut names, mut roles) = (Vec::new(), Vec::new());
    for (name, meaning) in meanings {
        if let Meaning::Role(role) = meaning {
            names.push(name.as_str());
            roles.push(*role);
        }
    }
    let mut best = HashMap::new();
    each_match(drawing, &names, |part, index, nearness| {
        let rank = (nearness, Reverse(index));
        let best_rank = best.entry(part).or_insert(rank);
        *best_rank = rank.min(*best_rank);
    });
    for (part, (_, Reverse(index))) in best {
        drawing.parts[part].verdict = stated(Some(roles[index]), reason);
    }
}

/// Makes the thing that is `typed` the only start or goal. A place is left to the builder.
pub fn choose_only(drawing: &mut Drawing, role: Role, typed: &str) -> Result<(), Error> {
    let mut matches = Vec::new();
    if position(typed).is_none() {
        each_match(drawing, &[typed], |part, _, nearness| {
            matches.push((nearness, part))
        });
        if matches.is_empty() {
            return Err(no_such_name(drawing, &format!("--{}", role.name()), typed));
        }
    }
    let chosen = matches.into_iter().min().map(|(_, part)| part);
    for (index, part) in drawing.parts.iter_mut().enumerate() {
        if Some(index) == chosen {
            part.verdict = stated(Some(role), Reason::Chosen);
        } else if part.verdict.role == Some(role) {
            part.verdict = stated(Some(Role::Ignore), Reason::Chosen);
        }
    }
    Ok(())
}
