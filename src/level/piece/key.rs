//! The keys of a table, and their values.

use crate::file::{Limits, decimal, quoted, to_places};

pub struct Key {
    pub name: &'static str,
    pub accepts: Accepts,
    #[cfg_attr(
        not(any(test, feature = "window")),
        expect(dead_code, reason = "the inspector shows it")
    )]
    pub help: &'static str,
}

pub enum Accepts {
    /// Its value when it is left out, and its limits.
    Number(f64, Limits),
    /// Two numbers, likewise. If they must be positive, one number stands for both.
    Pair([f64; 2], Limits),
    /// False unless it is given.
    Flag,
    /// Text has to be given.
    Text,
    /// Stretches of held keys, as in `20,R 15,R,J`, which have to be given too.
    Inputs,
    /// A preset's name or a profile's path, which has to be given too.
    Profile,
}

impl Key {
    pub const fn number(
        name: &'static str,
        default: f64,
        (least, most): (f64, f64),
        help: &'static str,
    ) -> Self {
        Self {
            name,
            accepts: Accepts::Number(default, Limits::new(least, most)),
            help,
        }
    }

    pub const fn pair(
        name: &'static str,
        default: [f64; 2],
        (least, most): (f64, f64),
        help: &'static str,
    ) -> Self {
        Self {
            name,
            accepts: Accepts::Pair(default, Limits::new(least, most)),
            help,
        }
    }

    pub const fn profile(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            accepts: Accepts::Profile,
            help,
        }
    }

    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            accepts: Accepts::Flag,
            help,
        }
    }

    /// Rounds `value` to three decimals, and clamps it to the key's limits.
    pub fn nearest_allowed(&self, value: f64) -> f64 {
        match self.accepts {
            Accepts::Number(_, limits) | Accepts::Pair(_, limits) => {
                to_places(value, 3).clamp(limits.least, limits.most)
            }
            _ => value,
        }
    }

    pub fn default_value(&self) -> Value {
        match self.accepts {
            Accepts::Number(default, _) => Value::Number(default),
            Accepts::Pair(default, _) => Value::Pair(default),
            Accepts::Profile => Value::Text("inertia-feather".into()),
            Accepts::Inputs => Value::Text("20,R 25,R,J 15,R".into()),
            Accepts::Flag => Value::Flag(false),
            Accepts::Text => Value::Text(String::new()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Pair([f64; 2]),
    Flag(bool),
    Text(String),
}

impl Value {
    pub fn to_toml(&self) -> String {
        match self {
            Self::Number(number) => decimal(*number),
            Self::Pair([x, y]) => format!("[{}, {}]", decimal(*x), decimal(*y)),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => quoted(text),
        }
    }
}
