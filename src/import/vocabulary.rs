//! The roles that a part of a map can have, and the words that maps use for them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Ground,
    OneWay,
    Hazard,
    Start,
    Goal,
    Checkpoint,
    Star,
    Platform,
    Eraser,
    Spring,
    Crumbling,
    Ladder,
    Rope,
    Note,
    Ignore,
}

/// The first row with a word in a name wins, so "lava floor" is a hazard and "enemy spawn" is no
/// start. A role's own name is the first word of its first row. Plurals need no entry.
const VOCABULARY: [(Role, &str); 18] = [
    (
        Role::Ignore,
        "ignore background bg bkg backdrop foreground fg back front deco decor decoration scenery \
         parallax shadow water enemy enemies mob monster npc dynamic",
    ),
    (Role::Eraser, "eraser movinghazard movingsaw movingspike"),
    (Role::Platform, "moving_platform movingplatform elevator"),
    (
        Role::Crumbling,
        "crumbling crumble crumbly pencil breakable fragile collapsing fallingplatform \
         fallingblock disappearing vanishing",
    ),
    (Role::Ladder, "ladder climbable"),
    (
        Role::OneWay,
        "one_way oneway jumpthrough jumpthru passthrough dropthrough semisolid",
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
    (Role::Platform, "lift"),
    (Role::Note, "note"),
];

/// Words that say that a thing is touched, and leave open what then happens.
const TOUCHED: [&str; 5] = ["collision", "collide", "collider", "collidable", "static"];

/// Words that yield to ground, as in `bridge_end` and `PlayerCollision`.
const YIELDING: [&str; 3] = ["start", "end", "player"];

/// The words of a name in any style, and each two neighbours joined: `OneWay_2` has `oneway`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars().take(200) {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let single: Vec<_> = spaced.split_whitespace().map(str::to_lowercase).collect();
    let joined: Vec<_> = single.windows(2).map(<[_]>::concat).collect();
    [single, joined].concat()
}

fn is_among(words: &[String], known: &str) -> bool {
    words
        .iter()
        .any(|word| word == known || word.strip_suffix('s') == Some(known))
}

/// Whether the whole of a lower-case name is one word of the vocabulary.
fn is_known(name: &str) -> bool {
    let whole = [name.replace(|it: char| !it.is_alphabetic(), "")];
    VOCABULARY
        .iter()
        .flat_map(|row| row.1.split(' '))
        .any(|known| is_among(&whole, known))
}

pub fn has_word(name: &str, known: &[&str]) -> bool {
    let words = words(name);
    known.iter().any(|known| is_among(&words, known))
}

/// Whether a property of this name, which refers to an object, says where its owner goes.
pub fn has_path_word(name: &str) -> bool {
    has_word(
        name,
        &[
            "path",
            "target",
            "to",
            "destination",
            "dest",
            "end",
            "waypoint",
            "route",
            "track",
        ],
    )
}

impl Role {
    pub fn of_name(name: &str) -> Option<Self> {
        let words = words(name);
        let first_with = |words: &[String]| {
            let mut rows = VOCABULARY.iter().filter(|_| !words.is_empty());
            Some(
                rows.find(|row| row.1.split(' ').any(|known| is_among(words, known)))?
                    .0,
            )
        };
        let role = first_with(&words)?;
        let firm: Vec<_> = words
            .into_iter()
            .filter(|it| !YIELDING.contains(&&**it))
            .collect();
        first_with(&firm)
            .filter(|it| *it == Self::Ground)
            .or(Some(role))
    }

    /// Whether a name has a word for it, whatever else it has.
    pub fn is_in(self, name: &str) -> bool {
        let rows = VOCABULARY.iter().filter(|row| row.0 == self);
        has_word(
            name,
            &rows.flat_map(|row| row.1.split(' ')).collect::<Vec<_>>(),
        )
    }

    pub fn name(self) -> &'static str {
        let row = VOCABULARY.iter().find(|row| row.0 == self);
        row.and_then(|row| row.1.split(' ').next())
            .unwrap_or_default()
    }

    pub fn names() -> Vec<&'static str> {
        let mut roles: Vec<_> = VOCABULARY.iter().map(|row| row.0).collect();
        roles.sort();
        roles.dedup();
        roles.into_iter().map(Self::name).collect()
    }

    /// By its own name alone.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace(['-', ' '], "_");
        VOCABULARY
            .iter()
            .map(|row| row.0)
            .find(|role| role.name() == name)
    }

    pub fn is_floor(self) -> bool {
        matches!(self, Self::Ground | Self::OneWay)
    }
}

/// From the least sure to the most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
pub enum Sureness {
    /// As `collides = false`, which rules out only ground.
    NotSolid,
    /// As `collides = true`, which spikes and springs have too.
    Touched,
    /// As `drops_coin = true`, which only has a known word in it.
    Guessed,
    Loose,
    Plain,
    /// Our own property.
    Ours,
}

/// A class, a tag or a property.
#[derive(Clone, Debug)]
pub struct Mark {
    pub name: String,
    /// A class or a tag has none.
    pub value: Option<String>,
    pub says: Option<(Role, Sureness)>,
}

/// Ground is the least that a thing can say of itself.
fn reading(text: &str, sureness: Sureness) -> Option<(Role, Sureness)> {
    Role::of_name(text).map(|role| match role {
        Role::Ground if has_word(text, &TOUCHED) => (role, Sureness::Touched),
        Role::Ground => (role, Sureness::Loose),
        _ => (role, sureness),
    })
}

impl Mark {
    pub fn class(name: &str) -> Self {
        Self {
            name: name.into(),
            value: None,
            says: reading(name, Sureness::Plain),
        }
    }

    pub fn property(name: &str, value: &str) -> Self {
        let (key, number) = (name.to_lowercase(), value.parse::<f64>().ok());
        let bare = key
            .trim_start_matches("is")
            .trim_start_matches("has")
            .trim_start_matches('_');
        let is_solidity = ["solid", "collides"]
            .iter()
            .chain(&TOUCHED)
            .any(|it| *it == bare);
        let says = match (key.as_str(), value.to_lowercase().as_str()) {
            ("jumpnote", _) => Role::of_name(value).map(|role| (role, Sureness::Ours)),
            ("bodytype" | "body_type" | "body" | "type" | "kind" | "class" | "tag", _) => {
                reading(value, Sureness::Loose)
            }
            // A trigger that names another map is the way out.
            ("to" | "next_level" | "nextlevel" | "next_map", _)
                if number.is_none() && !value.is_empty() =>
            {
                Some((Role::Goal, Sureness::Loose))
            }
            (_, "false" | "0" | "no" | "none") => {
                is_solidity.then_some((Role::Ignore, Sureness::NotSolid))
            }
            (_, "true" | "yes") if is_known(bare) || is_known(&key) => {
                reading(name, Sureness::Plain)
            }
            (_, "true" | "yes") => {
                reading(name, Sureness::Guessed).map(|it| (it.0, it.1.min(Sureness::Guessed)))
            }
            // A 1 in `start_angle` is no yes.
            (_, "1") if words(bare).len() == 1 || Role::named(name).is_some() => {
                reading(name, Sureness::Plain)
            }
            ("damage", _) if number.is_some_and(|it| it > 0.0) => reading(name, Sureness::Loose),
            _ if is_solidity || key == "collisiontype" => reading(value, Sureness::Plain),
            _ => None,
        };
        Self {
            name: name.into(),
            value: Some(value.into()),
            says,
        }
    }

    /// As a report quotes it.
    pub fn text(&self) -> String {
        self.value
            .as_ref()
            .map_or(format!("class \"{}\"", self.name), |it| {
                format!("{} = {it}", self.name)
            })
    }

    pub fn is_on(&self) -> bool {
        !matches!(self.value.as_deref(), Some("" | "false" | "0"))
    }
}
