//! What a tick reports.

use std::fmt;

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The body came back at the last checkpoint.
    Respawn,
    /// It jumped, from anything.
    Jump,
    /// A spring threw it.
    Spring,
    /// A ceiling ended its rise.
    Bump,
    /// It landed.
    Land,
    /// It caught a rope.
    Rope,
    /// It touched a checkpoint other than its last.
    Checkpoint,
    /// It took a star.
    Star,
    /// It reached the goal.
    Goal,
    /// It died.
    Die,
    /// Its jump was from a wall.
    WallJump,
    /// Its jump was a double jump, in mid-air.
    AirJump,
    /// A pen changed its jump.
    Pen,
    /// A block of pencil ground crumbled away.
    RubOut,
}

impl Event {
    pub(crate) const NAMED: [(Self, &str); 14] = [
        (Self::Respawn, "respawn"),
        (Self::Jump, "jump"),
        (Self::Spring, "spring"),
        (Self::Bump, "bump"),
        (Self::Land, "land"),
        (Self::Rope, "rope"),
        (Self::Checkpoint, "checkpoint"),
        (Self::Star, "star"),
        (Self::Goal, "goal"),
        (Self::Die, "die"),
        (Self::WallJump, "wall_jump"),
        (Self::AirJump, "air_jump"),
        (Self::Pen, "pen"),
        (Self::RubOut, "rub_out"),
    ];
}

/// The events of one tick. They display as in a trace: `jump;bump`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Events(u16);

impl Events {
    /// Whether `event` happened.
    pub fn contains(self, event: Event) -> bool {
        self.0 & (1 << event as u16) != 0
    }

    /// Whether nothing happened.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each event that happened.
    pub fn iter(self) -> impl Iterator<Item = Event> {
        Event::NAMED
            .into_iter()
            .map(|(event, _)| event)
            .filter(move |event| self.contains(*event))
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        self.iter().map(|event| Event::NAMED[event as usize].1)
    }

    pub(crate) fn add(&mut self, event: Event) {
        self.0 |= 1 << event as u16;
    }
}

impl fmt::Display for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, name) in self.names().enumerate() {
            write!(f, "{}{name}", if index == 0 { "" } else { ";" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Events({self})")
    }
}
