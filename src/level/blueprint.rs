//! A level as its file describes it, before any geometry is built.

use std::path::Path;

use super::map_text::{self, MapText};
use super::piece::{Kind, MOST_POINTS, Markers, Piece, TOP_KEYS, short_text};
use super::tiles::Tiles;
use crate::file::{Error, Fields, Report, Span, parse_toml, quoted};
use crate::profile::has_profile_keys;

const FORMAT: u32 = 1;
/// The rows of `assets/papers.toml`. The first is the default.
pub const PAPERS: [&str; 5] = ["squared", "engineering", "dotted", "blueprint", "midnight"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blueprint {
    pub name: String,
    /// The preset or the path that `jump` names.
    pub jump: Option<String>,
    /// Its index in [`PAPERS`].
    pub paper: usize,
    pub tiles: Tiles,
    /// Kind by kind, and within a kind in the order of the file.
    pub pieces: Vec<Piece>,
}

/// Where each part of a blueprint is in its file, for messages to point at.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub jump: Span,
    pub map: MapText,
    /// For each piece, the span of each of its points.
    pub points: Vec<Vec<Span>>,
    /// Each pen's `jump`.
    pub pen_jumps: Vec<Span>,
}

impl Blueprint {
    /// Reads as much as it can. Faults go to the report, and only those that end the reading fail.
    pub fn read(report: &Report) -> Result<(Self, Layout), Error> {
        map_text::check_before_parsing(report)?;
        let document = parse_toml(report)?;
        let root = Fields::root(report, &document);
        root.check_format(FORMAT)?;
        if !root.has("map") && has_profile_keys(&report.source.text) {
            let help = "name a level here, and the profile after --jump";
            return Err(report.fatal(0..0, "this is a jump profile, not a level", help));
        }
        root.allow_only(
            &[&TOP_KEYS[..], &Kind::ALL.map(Kind::name)].concat(),
            |_| None,
        );

        let stem = Path::new(&report.source.name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let name = short_text(&root, "name").unwrap_or_else(|| stem.into_owned());
        let jump = root.text("jump").map(str::to_owned);
        if root.text("map").is_none() {
            let help = "above the first table, add map = ''' and then its rows and a closing '''";
            return Err(report.fatal(root.span_of("map"), "the level has no map", help));
        }
        let map = MapText::locate(report, root.span_of("map"))?;
        let tiles = map.read(report);
        let (pieces, points) = read_pieces(&root, &Markers::of(&tiles))?
            .into_iter()
            .unzip();
        let pen_jumps = root
            .tables(Kind::Pen.name())
            .iter()
            .map(|pen| pen.span_of("jump"))
            .collect();
        let layout = Layout {
            jump: root.span_of("jump"),
            map,
            points,
            pen_jumps,
        };
        let blueprint = Self {
            name,
            jump,
            paper: read_paper(&root),
            tiles,
            pieces,
        };
        Ok((blueprint, layout))
    }

    pub fn pieces_of(&self, kind: Kind) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.kind == kind)
    }

    /// Whether the two have the same map and pieces, apart from what is only there to be looked at.
    #[cfg(feature = "window")]
    pub fn plays_like(&self, other: &Self) -> bool {
        let is_played = |piece: &&Piece| piece.kind.purpose() != super::piece::Purpose::Decoration;
        let [own_pieces, other_pieces] =
            [self, other].map(|blueprint| blueprint.pieces.iter().filter(is_played));
        self.tiles == other.tiles && own_pieces.eq(other_pieces)
    }

    /// The text of a new level file.
    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\nname = {}\n", quoted(&self.name));
        if let Some(jump) = &self.jump {
            text += &format!("jump = {}\n", quoted(jump));
        }
        if self.paper != 0 {
            text += &format!("paper = {}\n", quoted(PAPERS[self.paper]));
        }
        text += "map = '''\n";
        text.extend(
            (0..self.tiles.height)
                .rev()
                .map(|y| self.tiles.row_text(y) + "\n"),
        );
        text += "'''\n";
        for piece in &self.pieces {
            text += &format!(
                "\n[[{}]]\n{}\n",
                piece.kind.name(),
                piece.entries().join("\n")
            );
        }
        text
    }
}

fn read_paper(root: &Fields) -> usize {
    let Some(name) = root.text("paper") else {
        return 0;
    };
    let index = PAPERS
        .iter()
        .position(|paper| paper.eq_ignore_ascii_case(name.trim()));
    if index.is_none() {
        let help = format!("the papers are {}", PAPERS.join(", "));
        root.report
            .error(root.span_of("paper"), "there is no such paper", help);
    }
    index.unwrap_or(0)
}

fn read_pieces(root: &Fields, markers: &Markers) -> Result<Vec<(Piece, Vec<Span>)>, Error> {
    let mut pieces = Vec::new();
    let mut points = 0;
    for kind in Kind::ALL {
        let tables = root.tables(kind.name());
        if let Some(extra) = tables.get(kind.most()) {
            let message = format!(
                "a level may have {} [[{}]] tables at most",
                kind.most(),
                kind.name()
            );
            return Err(root.report.fatal(
                extra.span.clone(),
                message,
                "remove some, or split the level",
            ));
        }
        for fields in tables {
            let Some((piece, spans)) = Piece::read(kind, &fields, markers) else {
                continue;
            };
            points += piece.outline().len();
            if points > MOST_POINTS {
                let message = format!(
                    "a level's tables may have {MOST_POINTS} points in all, counting those of smooth curves"
                );
                return Err(root.report.fatal(
                    fields.span,
                    message,
                    "simplify the shapes, or split the level",
                ));
            }
            pieces.push((piece, spans));
        }
    }
    Ok(pieces)
}
