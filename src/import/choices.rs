//! What the user says of a map, which comes before all that the map says.

use std::cmp::Reverse;

use super::drawing::Drawing;
use super::names;
use super::role::{Meaning, Role, Stated, name_of};
use super::rules::{Reason, Verdict};
use crate::file::Error;
use crate::geometry::{Point, point};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// A later one beats an earlier.
    pub roles: Vec<Stated>,
    /// Each is a thing's name, or `X,Y` in tiles.
    pub start: Option<String>,
    pub goal: Option<String>,
    /// An LDtk level's name or number.
    pub level: Option<String>,
    /// Pixels to a tile.
    pub scale: Option<f64>,
}

pub fn finite_number(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// `X,Y`, as typed after a flag.
pub fn position(typed: &str) -> Option<Point> {
    let (x, y) = typed.split_once(',')?;
    Some(point(finite_number(x)?, finite_number(y)?))
}

/// Reads what follows `--role`.
pub fn role_flag(typed: &str) -> Result<Stated, String> {
    let sides = typed
        .rsplit_once('=')
        .filter(|(name, _)| !name.trim().is_empty());
    let (name, meaning) = sides.ok_or("write it as NAME=ROLE, as in Pipes=ground")?;
    let meaning = Meaning::named(meaning).ok_or_else(Meaning::listed)?;
    Ok((name.into(), meaning))
}

/// Of the names that pick a part out, the nearest wins, and then the last.
pub fn give_roles(drawing: &mut Drawing, stated: &[Stated], reason: Reason) {
    let mut matches = names::find(drawing, stated);
    matches.sort_by_key(|found| (Reverse(found.nearness), found.stated));
    for found in matches {
        if let (_, Meaning::Role(role)) = stated[found.stated] {
            drawing.parts[found.part].verdict = Verdict::certain(role, reason);
        }
    }
}

/// Makes the thing that is `typed` the only start or goal. A place is left to the builder.
pub fn choose_only(drawing: &mut Drawing, role: Role, typed: &str) -> Result<(), Error> {
    for part in drawing.parts.iter_mut().filter(|part| part.is(role)) {
        part.verdict = Verdict::certain(Role::Ignore, Reason::Chosen);
    }
    if position(typed).is_none() {
        let matches = names::find(drawing, &[(typed.into(), Meaning::Role(role))]);
        let Some(nearest) = matches
            .iter()
            .min_by_key(|found| (found.nearness, found.part))
        else {
            return Err(names::no_such_name(drawing, &name_of(role), typed));
        };
        drawing.parts[nearest.part].verdict = Verdict::certain(role, Reason::Chosen);
    }
    Ok(())
}
