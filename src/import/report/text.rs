//! A report in words, a line to each fact.

use super::{Entry, Report};
use crate::file::one_line;
use crate::import::build::Remark;
use crate::import::mark::Mark;
use crate::import::role::{Role, name_of};
use crate::import::rules::Reason;

/// Stands in a flag for a role that there is nothing to guess from.
const BLANK: &str = "ROLE";

/// A line with its `topic` in a column of its own.
fn line(topic: &str, text: String) -> String {
    one_line(&format!("{topic:<15} {text}"))
}

/// Quoted so that a shell on any system takes it, unless it has signs that only single quotes guard.
fn flag(name: &str, meaning: &str) -> String {
    let word = format!("{name}={meaning}");
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-=/.:".contains(letter);
    if word.chars().all(is_plain) && !word.starts_with('=') {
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
        let Self {
            layer,
            things,
            count,
            ..
        } = self;
        if layer.is_empty() {
            format!("{things} ({count})")
        } else {
            format!("layer \"{layer}\": {things} ({count})")
        }
    }

    /// Why they have their role. It may be empty.
    pub fn why(&self) -> String {
        match (self.verdict.is_guess, self.verdict.reason) {
            (true, Reason::OwnMark) => "a guess from that name".into(),
            (true, reason) => format!("a guess {}", reason.words()),
            (false, reason) => reason.words().into(),
        }
    }

    fn flag(&self, role: Role) -> String {
        flag(&self.name, &name_of(role))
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
            text += &format!("; {} settles it", self.flag(role));
        }
        if self.is_less_than_cells {
            let whole = self.flag(Role::WholeCell);
            text += &format!("; tiles took their collision shapes, and {whole} gives whole cells");
        }
        if self.is_hidden && role != Role::Ignore {
            text += &format!(
                "; it is hidden, and {} leaves it out",
                self.flag(Role::Ignore)
            );
        }
        match role {
            _ if self.verdict.reason == Reason::FollowedAsPath => line("path       from", text),
            Role::Ignore => line("skipped", text),
            _ => line(&format!("{:<10} from", name_of(role)), text),
        }
    }

    /// The flag that would bring them in, unless they are in or the user has left them out.
    fn hint(&self) -> Option<String> {
        use Reason::*;
        let is_settled = matches!(
            self.verdict.reason,
            Flag | RolesFile | Chosen | FollowedAsPath | UsualSymbol
        );
        let role = self.likely_role.map_or(BLANK.into(), name_of);
        (!self.verdict.is_used() && !is_settled).then(|| flag(&self.name, &role))
    }
}

impl Remark {
    pub fn line(&self) -> String {
        match self.count {
            1 => line(self.topic, self.text.clone()),
            count => line(self.topic, format!("{} ({count})", self.text)),
        }
    }
}

fn not_understood(subject: &str, marks: &[Mark]) -> Option<String> {
    let texts = Vec::from_iter(marks.iter().map(Mark::text)).join(", ");
    (!marks.is_empty()).then(|| line("not understood", format!("{subject}: {texts}")))
}

impl Report {
    pub fn lines(&self) -> Vec<String> {
        let mut size = format!("{} × {} tiles", self.width, self.height);
        if let Some(scale) = self.scale {
            size += &format!(
                ", at {} × {} pixels a tile; --scale changes that",
                scale.x, scale.y
            );
        }
        let mut lines = vec![line("size", size)];
        if let Some((level, all)) = &self.level_among {
            let all = all.join(", ");
            lines.push(line(
                "level",
                format!("{level}; --level chooses among {all}"),
            ));
        }
        let mut used_first = Vec::from_iter(&self.entries);
        used_first.sort_by_key(|entry| !entry.verdict.is_used());
        lines.extend(used_first.into_iter().map(Entry::line));
        for image in &self.images {
            lines.push(line("skipped", format!("{image}: an image")));
        }
        for (name, measure) in &self.guessed_measures {
            let measure = name_of(*measure);
            let flag = flag(name, &measure);
            lines.push(line(
                "guess",
                format!("the property `{name}` is a {measure}; {flag} settles it"),
            ));
        }
        for entry in &self.entries {
            lines.extend(not_understood(&entry.subject(), &entry.unread));
        }
        lines.extend(not_understood("the map itself", &self.unread));
        lines.extend(self.remarks.iter().map(Remark::line));
        let mut hints: Vec<_> = self.entries.iter().filter_map(Entry::hint).collect();
        hints.dedup();
        if !hints.is_empty() {
            let text = format!(
                "what was skipped, in these roles or others: {}",
                hints.join(" ")
            );
            lines.push(line("to bring in", text));
        }
        lines
    }
}
