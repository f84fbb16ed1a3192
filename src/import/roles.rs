//! Deciding what the parts of a map are: by our own convention, or else as real maps hint.

use super::{Batch, Choices, Drawing, Shape, position, remark};
use crate::file::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Ground,
    OneWay,
    Hazard,
    Start,
    Goal,
    Checkpoint,
    Star,
    Ignore,
}

/// Each role's name in the convention, then the words that real maps use for it. The first role
/// with a word in a name wins, so "lava floor" is a hazard and "enemy spawn" is no start.
const VOCABULARY: [(Role, &str); 8] = [
    (
        Role::Ignore,
        "ignore background backgrounds bg foreground fg back front deco decor decoration decorations \
         parallax shadow shadows ladder ladders water enemy enemies mob monster npc dynamic",
    ),
    (Role::OneWay, "one_way oneway jumpthrough jumpthru passthrough semisolid"),
    (Role::Hazard, "hazard hazards spike spikes lava acid lethal deadly death kill danger damage"),
    (Role::Checkpoint, "checkpoint checkpoints savepoint"),
    (Role::Star, "star stars coin coins gem gems diamond collectible collectibles collectable"),
    (Role::Goal, "goal exit finish end win victory celebration"),
    (Role::Start, "start spawn spawnpoint player hero"),
    (
        Role::Ground,
        "ground solid solids collision collisions collides collide collider colliders collidable \
         static wall walls floor terrain platform platforms slope dirt stone rock brick",
    ),
];

/// The words of a name in any style, and each two neighbours joined: `OneWay_2` has `oneway`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let single: Vec<_> = spaced.split_whitespace().map(str::to_lowercase).collect();
    let joined: Vec<_> = single.windows(2).map(<[_]>::concat).collect();
    [single, joined].concat()
}

impl Role {
    pub fn of_name(name: &str) -> Option<Self> {
        let words = words(name);
        let is_used = |known: &str| words.iter().any(|word| word == known);
        VOCABULARY.iter().find(|(_, known)| known.split(' ').any(is_used)).map(|(role, _)| *role)
    }

    /// The role that a custom property gives, and how sure that is: higher is surer.
    pub fn of_property(name: &str, value: &str) -> Option<(Self, u8)> {
        match (name.to_lowercase().as_str(), value.to_lowercase().as_str()) {
            ("jumpnote", _) => Some((Self::of_name(value)?, 4)),
            ("bodytype" | "body_type" | "body" | "type" | "kind", _) => {
                Some((Self::of_name(value)?, 1))
            }
            // A trigger that names another map is the way out.
            ("to" | "next_level" | "nextlevel" | "next_map", _) => Some((Self::Goal, 0)),
            (_, "true" | "1") => {
                Self::of_name(name).map(|role| (role, if role == Self::Ground { 2 } else { 3 }))
            }
            (_, "false" | "0") if Self::of_name(name) == Some(Self::Ground) => {
                Some((Self::Ignore, 1))
            }
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        let known = VOCABULARY.iter().find(|(role, _)| *role == self).map(|(_, known)| *known);
        known.and_then(|known| known.split(' ').next()).unwrap_or_default()
    }

    fn is_floor(self) -> bool {
        matches!(self, Self::Ground | Self::OneWay)
    }
}

impl Batch {
    fn answers_to(&self, name: &str) -> bool {
        self.layers.iter().chain(&self.names).any(|own| own.eq_ignore_ascii_case(name.trim()))
    }

    /// What the layer's name suggests, or else that of a group round it.
    fn hint(&self) -> Option<Role> {
        self.layers.iter().rev().find_map(|name| Role::of_name(name))
    }

    fn is_collision_layer(&self) -> bool {
        let is_named_so = self
            .layers
            .iter()
            .flat_map(|name| words(name))
            .any(|word| word.starts_with("colli") || word.starts_with("solid"));
        self.layer_role == Some(Role::Ground) || (is_named_so && self.hint() == Some(Role::Ground))
    }

    fn has_extent(&self) -> bool {
        self.shapes.iter().any(|shape| shape.bounds().size().amax() > 0.0)
    }

    fn describe(&self) -> String {
        format!("layer \"{}\": {} ({})", self.layers.join("/"), self.label, self.shapes.len())
    }
}

/// Leaves each batch with its final role, and notes what became of it.
pub fn assign(drawing: &mut Drawing, choices: &Choices) -> Result<(), Error> {
    let batches = &mut drawing.batches;
    batches.retain(|batch| !batch.shapes.is_empty());
    let roles: Vec<_> = batches.iter().map(|batch| infer(batch, batches)).collect();
    batches.iter_mut().zip(roles).for_each(|(batch, role)| batch.role = role);
    if choices.solid.is_empty() {
        fall_back_on_the_only_grid(batches)?;
    } else {
        choose_ground(batches, &choices.solid)?;
    }
    if let Some(start) = choices.start.as_deref().filter(|start| position(start).is_none()) {
        choose_start(batches, start)?;
    }

    let mut unused = Vec::new();
    for batch in batches.iter() {
        let made = |what: &str| remark(&format!("{what:<10} from"), batch.describe());
        match (batch.role, &batch.shapes[0]) {
            (None | Some(Role::Ignore), Shape::Text(..)) => unused.push(made("note")),
            (None | Some(Role::Ignore), _) => unused.push(remark("skipped", batch.describe())),
            (Some(role), _) => drawing.notes.push(made(role.name())),
        }
    }
    drawing.notes.extend(unused);
    Ok(())
}

fn infer(batch: &Batch, all: &[Batch]) -> Option<Role> {
    let is_marked = |role: Role| move |other: &Batch| other.role == Some(role);
    match (batch.role, batch.layer_role, batch.hint()) {
        (_, Some(Role::Ignore), _) => None,
        // Tiles carry their marks into every layer, scenery included.
        (Some(_), None, Some(Role::Ignore)) if batch.is_grid => None,
        (Some(Role::Ground), Some(role), _)
        | (Some(Role::Ground), None, Some(role @ (Role::Hazard | Role::OneWay))) => Some(role),
        (Some(role), ..) | (None, Some(role), _) => Some(role),
        (None, None, Some(Role::Ground)) => {
            // "Ground" may be mere art, if something else says more exactly what is solid.
            let is_outranked = all.iter().any(|other| {
                other.is_collision_layer()
                    || (other.layers == batch.layers && is_marked(Role::Ground)(other))
            });
            (batch.has_extent() && (batch.is_collision_layer() || !is_outranked))
                .then_some(Role::Ground)
        }
        (None, None, Some(role @ (Role::Start | Role::Goal))) => {
            (!all.iter().any(is_marked(role))).then_some(role)
        }
        (None, None, hint) => hint,
    }
}

fn layer_names(batches: &[Batch]) -> String {
    let mut names: Vec<_> = batches
        .iter()
        .filter_map(|batch| batch.layers.last())
        .map(|name| format!("\"{name}\""))
        .collect();
    names.dedup();
    if names.is_empty() { "none with anything in it".into() } else { names.join(", ") }
}

fn fall_back_on_the_only_grid(batches: &mut [Batch]) -> Result<(), Error> {
    if batches.iter().any(|batch| batch.role.is_some_and(Role::is_floor)) {
        return Ok(());
    }
    let is_candidate =
        |batch: &Batch| batch.is_grid && batch.role.is_none() && batch.hint().is_none();
    let mut layers: Vec<_> =
        batches.iter().filter(|batch| is_candidate(batch)).map(|batch| &batch.layers).collect();
    layers.dedup();
    if layers.len() != 1 {
        let help = format!("name it with --solid; the layers are {}", layer_names(batches));
        return Err(Error::new("nothing in this map says which of it is ground", help));
    }
    for batch in batches.iter_mut().filter(|batch| is_candidate(batch)) {
        batch.role = Some(Role::Ground);
        batch.label += ", a guess, as no other layer could be ground";
    }
    Ok(())
}

fn choose_ground(batches: &mut [Batch], solid: &[String]) -> Result<(), Error> {
    if let Some(unknown) =
        solid.iter().find(|name| !batches.iter().any(|batch| batch.answers_to(name)))
    {
        let help = format!("the layers are {}", layer_names(batches));
        return Err(Error::new(
            format!("--solid names `{unknown}`, but no layer or value in use is called that"),
            help,
        ));
    }
    for batch in batches {
        let is_chosen = solid.iter().any(|name| batch.answers_to(name));
        let is_named_itself = solid
            .iter()
            .any(|name| batch.names.iter().any(|own| own.eq_ignore_ascii_case(name.trim())));
        batch.role = match batch.role {
            _ if is_named_itself => Some(Role::Ground),
            None if is_chosen => Some(Role::Ground),
            Some(Role::Ignore) if is_chosen && batch.names.is_empty() => Some(Role::Ground),
            Some(Role::Ground) if !is_chosen => None,
            role => role,
        };
    }
    Ok(())
}

fn choose_start(batches: &mut [Batch], name: &str) -> Result<(), Error> {
    let Some(chosen) = batches.iter().position(|batch| batch.answers_to(name)) else {
        let help = "give an object's or an entity's name, or X,Y in tiles from the bottom left";
        return Err(Error::new(
            format!("--start names `{name}`, but nothing in the map is called that"),
            help,
        ));
    };
    batches
        .iter_mut()
        .filter(|batch| batch.role == Some(Role::Start))
        .for_each(|batch| batch.role = None);
    batches[chosen].role = Some(Role::Start);
    Ok(())
}
