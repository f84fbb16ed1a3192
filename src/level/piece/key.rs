//! The keys of a table, and their values.

use crate::file::{Limits, decimal, quoted};

pub struct Key {
    pub name: &'static str,
    pub accepts: Accepts,
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "the inspector shows it"))]
    pub help: &'static str,
}

pub enum Accepts {
    /// Its value when it is left out, and its limits.
    Number(f64, Limits),
    /// False unless it is given.
    Flag,
    /// Text has to be given.
    Text,
}

impl Key {
    pub const fn number(
        name: &'static str,
        default: f64,
        limits: (f64, f64),
        help: &'static str,
    ) -> Self {
        Self { name, accepts: Accepts::Number(default, Limits::new(limits.0, limits.1)), help }
    }

    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self { name, accepts: Accepts::Flag, help }
    }

    pub fn default_value(&self) -> Value {
        match self.accepts {
            Accepts::Number(default, _) => Value::Number(default),
            Accepts::Flag => Value::Flag(false),
            Accepts::Text => Value::Text(String::new()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Text(String),
}

impl Value {
    pub fn to_toml(&self) -> String {
        match self {
            Self::Number(number) => decimal(*number),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => quoted(text),
        }
    }
}
