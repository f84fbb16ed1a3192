//! What a map says of a thing: its class, its tags and its properties.

use std::rc::Rc;

use super::role::{Meaning, Measure, Role};
use super::vocabulary::{PATH, TOUCHED, has_word, is_known, is_one_of, letters_of, words};
use crate::file::Error;
use crate::geometry::Point;

const MOST_MARKS: usize = 256;
/// A report quotes no more characters of a value than this.
const LONGEST_QUOTE: usize = 40;

/// Things of one tile or template share theirs.
pub type Marks = Rc<[Mark]>;

#[derive(Clone)]
pub struct Mark {
    /// A member of a class has its owner's name too, as `drops.coin`.
    pub name: String,
    pub content: Content,
    pub claim: Option<Claim>,
    /// What its name suggests that it measures.
    pub measure: Option<Measure>,
}

#[derive(Clone)]
pub enum Content {
    Class,
    Tag,
    Value(String),
    /// The id of one of Tiled's objects.
    Link(String),
    /// Where its owner's middle would be at each of LDtk's points.
    Points(Vec<Point>),
    /// The same at each of the entities that it refers to.
    Entities(Vec<Point>),
}

/// The role that a mark speaks for.
#[derive(Clone, Copy)]
pub struct Claim {
    pub role: Role,
    pub strength: Strength,
    /// It says so in the role's own name, or as `solid` or `collides` do. Otherwise it is a guess.
    pub is_exact: bool,
}

/// From the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Strength {
    /// As `drops.coin = true`, which may be about something else than its owner.
    Member,
    /// As `collides = false`, which rules out only floors.
    NotSolid,
    /// As `collides = true`, which spikes and springs have too.
    Touched,
    /// As `drops_coin = true`, which only has a known word in it.
    PartOfName,
    /// As `type = "coin"`, or any word for ground, which is the least that a thing can be.
    Weak,
    Strong,
    /// Our own property, `jumpnote`.
    Explicit,
}

pub fn within_limit(marks: impl Iterator<Item = Mark>) -> Result<Marks, Error> {
    let marks: Marks = marks.take(MOST_MARKS + 1).collect();
    if marks.len() > MOST_MARKS {
        let message =
            format!("one thing in a map may have {MOST_MARKS} properties and tags at most");
        return Err(Error::new(message, "remove some"));
    }
    Ok(marks)
}

/// Takes the strongest claim of each group of marks, and then the nearest of those. A claim that is
/// less than [`Strength::Weak`] gives way to a clearly stronger one that is further off.
pub fn strongest(groups: &[Marks]) -> Option<(&Mark, Claim)> {
    use Strength::*;
    let of_each = groups.iter().filter_map(|marks| {
        let claims = marks.iter().filter_map(|mark| Some((mark, mark.claim?)));
        claims.max_by_key(|(_, claim)| claim.strength)
    });
    let at_least = |least| of_each.clone().find(|(_, claim)| claim.strength >= least);
    [Weak, PartOfName, NotSolid, Member]
        .into_iter()
        .find_map(at_least)
}

/// Without the `is` or `has` that a flag's name may start with.
fn without_verb(name: &str) -> String {
    letters_of(name)
        .trim_start_matches("is")
        .trim_start_matches("has")
        .into()
}

fn is_solidity(name: &str) -> bool {
    let word = without_verb(name);
    is_one_of(&word, TOUCHED) || word == "solid"
}

/// What the words of `text` claim, with at most that `strength`.
fn claim_of(text: &str, strength: Strength) -> Option<Claim> {
    let role = Role::of_name(text)?;
    let most = match role {
        Role::Ground if has_word(text, TOUCHED) => Strength::Touched,
        Role::Ground => Strength::Weak,
        _ => Strength::Strong,
    };
    Some(Claim {
        role,
        strength: strength.min(most),
        is_exact: Meaning::named(text) == Some(Meaning::Role(role)) || is_solidity(text),
    })
}

fn claim_of_property(name: &str, value: &str) -> Option<Claim> {
    use Strength::*;
    let claim = |role, strength, is_exact| {
        Some(Claim {
            role,
            strength,
            is_exact,
        })
    };
    let own_name = name.rsplit('.').next().unwrap_or(name);
    if own_name != name && !is_solidity(own_name) {
        // A member speaks by its own name, or by its owner's if it is true, as `hazard.enabled` does.
        let by_owner = claim_of(name, Member).filter(|_| value == "true");
        let role = claim_of_property(own_name, value).or(by_owner)?.role;
        return claim(role, Member, false);
    }
    let name = own_name;
    let number = value.parse::<f64>().ok();
    match (letters_of(name).as_str(), value.to_lowercase().as_str()) {
        ("jumpnote", _) => match Meaning::named(value) {
            Some(Meaning::Role(role)) => claim(role, Explicit, true),
            _ => claim(Role::of_name(value)?, Explicit, false),
        },
        ("bodytype" | "body" | "type" | "kind" | "class" | "tag", _) => claim_of(value, Weak),
        // A trigger that names another map is the way out.
        ("to" | "nextlevel" | "nextmap", _) if number.is_none() && !value.is_empty() => {
            claim(Role::Goal, Weak, false)
        }
        (_, "false" | "0" | "no" | "none") if is_solidity(name) => {
            claim(Role::Ignore, NotSolid, true)
        }
        (_, "true" | "yes") if is_known(&without_verb(name)) || is_known(name) => {
            claim_of(name, Strong)
        }
        (_, "true" | "yes") => claim_of(name, PartOfName),
        // A 1 in `start_angle` is no yes.
        (_, "1") if words(name).len() == 1 || is_known(&without_verb(name)) => {
            claim_of(name, Strong)
        }
        ("damage", _) if number.is_some_and(|number| number > 0.0) => claim_of(name, Weak),
        (key, _) if is_solidity(name) || key == "collisiontype" => claim_of(value, Strong),
        _ => None,
    }
}

impl Mark {
    pub fn new(name: &str, content: Content) -> Self {
        let (claim, measure) = match &content {
            Content::Class | Content::Tag => (claim_of(name, Strength::Strong), None),
            Content::Value(value) => {
                let measure = Measure::of_name(name).filter(|measure| *measure != Measure::Path);
                (claim_of_property(name, value), measure)
            }
            _ => (None, has_word(name, PATH).then_some(Measure::Path)),
        };
        Self {
            name: name.into(),
            content,
            claim,
            measure,
        }
    }

    pub fn is_property(&self) -> bool {
        !matches!(self.content, Content::Class | Content::Tag)
    }

    pub fn value(&self) -> Option<&str> {
        match &self.content {
            Content::Value(value) | Content::Link(value) => Some(value),
            _ => None,
        }
    }

    /// As a flag picks it out: `key=value`.
    pub fn name_and_value(&self) -> Option<String> {
        Some(format!("{}={}", self.name, self.value()?))
    }

    pub fn is_on(&self) -> bool {
        !matches!(self.value(), Some("" | "false" | "0"))
    }

    /// Whether it takes the place of an `inherited` one, as in Tiled.
    pub fn overrides(&self, inherited: &Self) -> bool {
        match (&self.content, &inherited.content) {
            (Content::Class, Content::Class) => true,
            _ => self.is_property() && inherited.is_property() && self.name == inherited.name,
        }
    }

    /// As a report quotes it.
    pub fn text(&self) -> String {
        let name = &self.name;
        match &self.content {
            Content::Class => format!("class \"{name}\""),
            Content::Tag => format!("tag \"{name}\""),
            Content::Value(value) if value.is_empty() => format!("{name} = \"\""),
            Content::Value(value) => format!("{name} = {value:.LONGEST_QUOTE$}"),
            Content::Link(id) => format!("{name} = object {id:.LONGEST_QUOTE$}"),
            Content::Points(_) | Content::Entities(_) => name.clone(),
        }
    }
}
