//! What a thing in a map can be to us, and what one of its properties can measure.
//! A user types each by its name in snake case.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Role {
    Ground,
    /// Ground that fills its cell, whatever collision shapes its tile has.
    WholeCell,
    OneWay,
    Hazard,
    Start,
    Goal,
    Checkpoint,
    Star,
    MovingPlatform,
    Eraser,
    Spring,
    Crumbling,
    Ladder,
    Rope,
    Note,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Measure {
    Slope,
    Length,
    Path,
    Speed,
    Distance,
    Direction,
    DistanceX,
    DistanceY,
    Radius,
    BoundaryLeft,
    BoundaryRight,
    BoundaryBottom,
    BoundaryTop,
    /// In pixels a frame.
    ChangeX,
    ChangeY,
}

/// What a user can say that a name is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Role(Role),
    Measure(Measure),
}

/// A name in a map, and what the user says that it is.
pub type Stated = (String, Meaning);

/// As a user types it.
pub fn name_of(value: impl ValueEnum) -> String {
    value
        .to_possible_value()
        .unwrap_or_default()
        .get_name()
        .into()
}

impl Role {
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Ground | Self::WholeCell | Self::OneWay)
    }
}

impl Meaning {
    pub fn name(self) -> String {
        match self {
            Self::Role(role) => name_of(role),
            Self::Measure(measure) => name_of(measure),
        }
    }

    /// By its own name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace(['-', ' '], "_");
        let role = Role::from_str(&name, false).map(Self::Role);
        let measure = Measure::from_str(&name, false).map(Self::Measure);
        role.or(measure).ok()
    }

    /// A sentence that lists those that most maps need.
    pub fn listed() -> String {
        let roles: Vec<_> = Role::value_variants()
            .iter()
            .copied()
            .map(name_of)
            .collect();
        format!(
            "the roles are {}; a property may be a slope, length, path, speed, distance or direction",
            roles.join(", ")
        )
    }
}
