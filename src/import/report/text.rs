//! A report in words, a line to each fact.

use std::fmt::Display;

use super::{Entry, Remark, Report, Topic};
use crate::import::role::Role;
use crate::import::rules::Reason;

/// Stands in a flag for a role that there is nothing to guess from.
const BLANK: &str = "ROLE";

/// A line with its `topic` in a column of its own.
fn line(topic: &str, text: impl Display) -> String {
    format!("{topic:<15} {text}").replace(char::is_control, " ")
}

/// As a shell on any system takes it, unless it has the odd signs that only single quotes guard.
fn flag(name: &str, meaning: &str) -> String {
    let word = format!("{name}={meaning}");
    if word
        .chars()
        .all(|letter| letter.is_alphanumeric() || "_-=/.:".contains(letter))
        && !word.starts_with('=')
    {
        format!("--role {word}")
    } else if !word.contains(['"', '$', '`', '\\', '!']) {
        format!("--role \"{word}\"")
    } else {
        format!("--role '{}'", word.replace('\'', "'\\''"))
    }
}

impl Reason {
    fn words(self) -> &'static str {
        match self {
            Self::None | Self::FollowedAsPath | Self::Text | Self::OwnMark => "",
            Self::Flag => "by --role",
            Self::RolesFile => "by jumpnote.roles",
            Self::Chosen => "by --start or --goal",
            Self::Parallax => "scenery, as it has parallax",
            Self::LayerMark => "by its layer's class or property",
            Self::CollisionShapes => "as they have collision shapes",
            Self::GroundTilesAsScenery => {
                "as they are the ground's own tiles in a layer of scenery"
            }
            Self::OwnName => "from its name",
            Self::LayerName => "from its layer's name",
            Self::PlatformsBesideTerrain => "as another layer is the ground",
            Self::PlatformAsLine => "as it is a platform among collision shapes or a bare line",
            Self::UsualSymbol => "from what that symbol usually is",
            Self::Moves => "as a name or a property says that it moves",
            Self::NothingElseIsGround => "as nothing else is ground",
        }
    }
}

impl Entry {
    /// What they are, where, and how many.
    pub fn subject(&self) -> String {
        let layer = if self.layer.is_empty() {
            String::new()
        } else {
            format!("layer \"{}\": ", self.layer)
        };
        format!("{layer}{} ({})", self.things, self.count)
    }

    /// Why they have their role. It may be empty.
    pub fn why(&self) -> String {
        match (self.verdict.is_guess, self.verdict.reason) {
            (true, Reason::OwnMark) => "a guess from that name".into(),
            (true, reason) => format!("a guess {}", reason.words()),
            (false, reason) => reason.words().into(),
        }
    }

    fn line(&self) -> String {
        let mut text = self.subject();
        if !self.why().is_empty() {
            text += &format!(", {}", self.why());
        }
        let Some(role) = self.verdict.role else {
            return line("skipped", text);
        };
        if self.verdict.is_guess {
            text += &format!("; {} settles it", flag(&self.name, role.name()));
        }
        if self.is_less_than_cells {
            let whole = flag(&self.name, Role::WholeCell.name());
            text += &format!("; tiles took their collision shapes, and {whole} gives whole cells");
        }
        if self.is_hidden && self.is_used() {
            text += &format!(
                "; it is hidden, and {} leaves it out",
                flag(&self.name, Role::Ignore.name())
            );
        }
        match role {
            _ if self.verdict.reason == Reason::FollowedAsPath => line("path       from", text),
            Role::Ignore => line("skipped", text),
            _ => line(&format!("{:<10} from", role.name()), text),
        }
    }

    /// The flag that would bring them in, unless they are in or the user has left them out.
    fn hint(&self) -> Option<String> {
        let is_settled = matches!(
            self.verdict.reason,
            Reason::Flag
                | Reason::RolesFile
                | Reason::Chosen
                | Reason::FollowedAsPath
                | Reason::UsualSymbol
        );
        (!self.is_used() && !is_settled)
            .then(|| flag(&self.name, self.likely_role.map_or(BLANK, Role::name)))
    }
}

impl Remark {
    pub fn line(&self) -> String {
        let topic = match self.topic {
            Topic::Skipped => "skipped",
            Topic::Guess => "guess",
            Topic::Ground => "ground",
            Topic::Start => "start",
            Topic::Goal => "goal",
            Topic::NoGoal => "no goal",
            Topic::Hint => "hint",
        };
        match self.count {
            1 => line(topic, &self.text),
            count => line(topic, format!("{} ({count})", self.text)),
        }
    }
}

impl Report {
    pub fn lines(&self) -> Vec<String> {
        let [width, height] = self.size;
        let pixels = self.scale.map(|scale| {
            format!(
                ", at {} × {} pixels a tile; --scale changes that",
                scale.x, scale.y
            )
        });
        let mut lines = vec![line(
            "size",
            format!("{width} × {height} tiles{}", pixels.unwrap_or_default()),
        )];
        if let Some((level, all)) = &self.level_among {
            lines.push(line(
                "level",
                format!("{level}; --level chooses among {}", all.join(", ")),
            ));
        }
        let (used, skipped): (Vec<_>, Vec<_>) =
            self.entries.iter().partition(|entry| entry.is_used());
        lines.extend(used.into_iter().chain(skipped).map(Entry::line));
        lines.extend(
            self.images
                .iter()
                .map(|image| line("skipped", format!("{image}: an image"))),
        );
        for (name, measure) in &self.guessed_measures {
            let (measure, settles) = (measure.name(), flag(name, measure.name()));
            lines.push(line(
                "guess",
                format!("the property `{name}` is a {measure}; {settles} settles it"),
            ));
        }
        let of_entries = self
            .entries
            .iter()
            .map(|entry| (entry.subject(), &entry.unread));
        for (subject, unread) in of_entries.chain([("the map itself".into(), &self.unread)]) {
            if !unread.is_empty() {
                let texts: Vec<_> = unread.iter().map(|unread| unread.text.as_str()).collect();
                lines.push(line(
                    "not understood",
                    format!("{subject}: {}", texts.join(", ")),
                ));
            }
        }
        lines.extend(self.remarks.iter().map(Remark::line));
        let mut hints: Vec<_> = self.entries.iter().filter_map(Entry::hint).collect();
        hints.dedup();
        if !hints.is_empty() {
            lines.push(line(
                "to bring in",
                format!(
                    "what was skipped, in these roles or others: {}",
                    hints.join(" ")
                ),
            ));
        }
        lines
    }
}
