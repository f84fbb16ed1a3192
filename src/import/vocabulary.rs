//! The words that maps use. Whatever is inferred from them is only a guess.

use clap::ValueEnum;

use super::drawing::LONGEST_NAME;
use super::role::{Measure, Role, name_of};

/// The first row with a word in a name wins, so "lava floor" is a hazard and "enemy spawn" is no
/// start. Plurals need no entry.
const VOCABULARY: [(Role, &str); 18] = [
    (
        Role::Ignore,
        "ignore background bg bkg backdrop foreground fg back front deco decor decoration scenery \
         parallax shadow water enemy enemies mob monster npc dynamic",
    ),
    (Role::Eraser, "eraser movinghazard movingsaw movingspike"),
    (Role::MovingPlatform, "movingplatform elevator"),
    (
        Role::Crumbling,
        "crumbling crumble crumbly pencil breakable fragile collapsing fallingplatform \
         fallingblock disappearing vanishing",
    ),
    (Role::Ladder, "ladder climbable"),
    (
        Role::OneWay,
        "oneway jumpthrough jumpthru passthrough dropthrough semisolid",
    ),
    (
        Role::Hazard,
        "hazard spike lava acid lethal deadly death kill killzone deathzone danger damage hurt \
         harmful trap saw sawblade thorn",
    ),
    (
        Role::Spring,
        "spring springboard trampoline bounce bouncepad bouncer bouncy jumppad",
    ),
    (Role::Rope, "rope vine"),
    (Role::Checkpoint, "checkpoint savepoint"),
    (
        Role::Star,
        "star coin gem diamond collectible collectable pickup fruit cherry cherries",
    ),
    (Role::Goal, "goal exit finish end win victory celebration"),
    (Role::Start, "start spawn spawnpoint player hero"),
    (Role::Goal, "flag flagpole trophy"),
    (
        Role::Ground,
        "ground solid collision collide collider collidable static wall floor terrain platform \
         slope dirt stone rock brick block crate box boxes barrel pipe bridge ledge",
    ),
    (Role::Star, "item gold silver"),
    (Role::MovingPlatform, "lift"),
    (Role::Note, "note"),
];

/// Words that say that a thing is touched, and leave open what then happens.
pub const TOUCHED: &str = "collision collide collider collidable static";
/// Words that say that a layer holds what is solid.
pub const SOLID: &str = "collision collide collider collidable solid";
/// Words that yield to any word for ground, as in `bridge_end` and `PlayerCollision`.
const YIELDING: [&str; 3] = ["start", "end", "player"];
/// Words for where a thing is drawn, which yield to [`SOLID`], as in `ForegroundCollider`.
const DEPTHS: [&str; 7] = [
    "foreground",
    "fg",
    "front",
    "background",
    "bg",
    "bkg",
    "back",
];
/// A property with one of these in its name, which refers to a place, says where its owner goes.
pub const PATH: &str = "path target to destination dest end waypoint route track";
/// We have no enemies and no swimming, so the nearest thing to these is a hazard.
pub const HOSTILE: &str = "enemy enemies mob monster water";

/// The words of a name in any style, and each two neighbours joined: `OneWay_2` has `oneway`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars().take(LONGEST_NAME) {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let single: Vec<_> = spaced.split_whitespace().map(str::to_lowercase).collect();
    let joined: Vec<_> = single.windows(2).map(<[_]>::concat).collect();
    [single, joined].concat()
}

/// In lower case, with no digits, spaces or signs.
pub fn letters_of(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphabetic(), "")
        .to_lowercase()
}

/// `known` has spaces between its words.
pub fn is_one_of(word: &str, known: &str) -> bool {
    known
        .split_terminator(' ')
        .any(|known| word == known || word.strip_suffix('s') == Some(known))
}

pub fn has_word(name: &str, known: &str) -> bool {
    words(name).iter().any(|word| is_one_of(word, known))
}

/// Whether the whole of a name is one word of the vocabulary.
pub fn is_known(name: &str) -> bool {
    let whole = letters_of(name);
    VOCABULARY.iter().any(|(_, known)| is_one_of(&whole, known))
}

impl Role {
    pub fn of_name(name: &str) -> Option<Self> {
        let words = words(name);
        let first_role_without = |left_out: &[&str]| {
            let kept = words
                .iter()
                .filter(|word| !left_out.contains(&word.as_str()));
            let (role, _) = VOCABULARY
                .iter()
                .find(|(_, known)| kept.clone().any(|word| is_one_of(word, known)))?;
            Some(*role)
        };
        let role = first_role_without(&[])?;
        let mut yielding = YIELDING.to_vec();
        if has_word(name, SOLID) {
            yielding.extend(DEPTHS);
        }
        match first_role_without(&yielding) {
            Some(Self::Ground) => Some(Self::Ground),
            _ => Some(role),
        }
    }

    /// Whether a name has a word for it, whatever else it has.
    pub fn is_in(self, name: &str) -> bool {
        VOCABULARY
            .iter()
            .any(|(role, known)| *role == self && has_word(name, known))
    }
}

impl Measure {
    /// Of a class's member, as `motion.speed`, only the member's own name counts.
    pub fn of_name(name: &str) -> Option<Self> {
        let whole = letters_of(name.rsplit('.').next().unwrap_or(name));
        let is_named = |measure: &Self| {
            let synonyms = match measure {
                Self::Speed => "velocity movespeed",
                Self::DistanceX => "dx movex rangex travelx",
                Self::DistanceY => "dy movey rangey travely",
                _ => "",
            };
            name_of(*measure).replace('_', "") == whole || is_one_of(&whole, synonyms)
        };
        Self::value_variants().iter().copied().find(is_named)
    }
}
