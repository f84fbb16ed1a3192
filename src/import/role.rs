//! What a thing in a map can be to us, and what one of its properties can measure.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Platform,
    Eraser,
    Spring,
    Crumbling,
    Ladder,
    Rope,
    Note,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    StepX,
    StepY,
}

/// What a user can say that a name is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Role(Role),
    Measure(Measure),
}

pub const ROLES: [(Role, &str); 16] = [
    (Role::Ground, "ground"),
    (Role::WholeCell, "whole_cell"),
    (Role::OneWay, "one_way"),
    (Role::Hazard, "hazard"),
    (Role::Start, "start"),
    (Role::Goal, "goal"),
    (Role::Checkpoint, "checkpoint"),
    (Role::Star, "star"),
    (Role::Platform, "moving_platform"),
    (Role::Eraser, "eraser"),
    (Role::Spring, "spring"),
    (Role::Crumbling, "crumbling"),
    (Role::Ladder, "ladder"),
    (Role::Rope, "rope"),
    (Role::Note, "note"),
    (Role::Ignore, "ignore"),
];

pub const MEASURES: [(Measure, &str); 15] = [
    (Measure::Slope, "slope"),
    (Measure::Length, "length"),
    (Measure::Path, "path"),
    (Measure::Speed, "speed"),
    (Measure::Distance, "distance"),
    (Measure::Direction, "direction"),
    (Measure::DistanceX, "distance_x"),
    (Measure::DistanceY, "distance_y"),
    (Measure::Radius, "radius"),
    (Measure::BoundaryLeft, "boundary_left"),
    (Measure::BoundaryRight, "boundary_right"),
    (Measure::BoundaryBottom, "boundary_bottom"),
    (Measure::BoundaryTop, "boundary_top"),
    (Measure::StepX, "change_x"),
    (Measure::StepY, "change_y"),
];

impl Role {
    pub fn name(self) -> &'static str {
        ROLES[self as usize].1
    }

    pub fn is_floor(self) -> bool {
        matches!(self, Self::Ground | Self::WholeCell | Self::OneWay)
    }
}

impl Measure {
    pub fn name(self) -> &'static str {
        MEASURES[self as usize].1
    }
}

impl Meaning {
    pub fn name(self) -> &'static str {
        match self {
            Self::Role(role) => role.name(),
            Self::Measure(measure) => measure.name(),
        }
    }

    /// By its own name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace(['-', ' '], "_");
        let roles = ROLES.map(|(role, _)| Self::Role(role));
        let measures = MEASURES.map(|(measure, _)| Self::Measure(measure));
        roles
            .into_iter()
            .chain(measures)
            .find(|meaning| meaning.name() == name)
    }

    /// A sentence that lists those that most maps need.
    pub fn listed() -> String {
        let roles = ROLES.map(|(_, name)| name).join(", ");
        format!(
            "the roles are {roles}; a property may be a slope, length, path, speed, distance or direction"
        )
    }
}
