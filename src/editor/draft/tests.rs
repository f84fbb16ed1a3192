use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::geometry::{point, vector};
use crate::level::piece::{Accepts, Kind, Piece, Value};
use crate::level::tiles::Tile;
use crate::ui::document::History;

const PLAIN: &str = "# A comment.\nname = 'Test' # another\nmap = '''\n..1...2...\n\n.p.  ..G  \n##########\n'''\n
[[platform]] # the ferry\npath = [\"1\", '2']\nspeed = 3.0\n\n[[polygon]]\npoints = [\n  [1, 1], # a corner\n  [3, 1], [2, 2.5],\n]\n";

/// The same level as people really save it.
fn styles() -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let inline = "map = 'P..G'\nrope = { at = [2, 5] }\nnote = [{ at = [1, 1], text = 'a' }, { at = [2, 2], text = 'b' }, ]\n[spring]\nat = [3, 1]";
    let texts = [
        PLAIN.into(),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace("\n.", "\n    .").replace("\n##", "\n    ##"),
        inline.into(),
        "map = 'P..G'\nrope.at = [2, 5]\nrope.length = 3\nname = 'Dotted'\n".into(),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16])
        .collect()
}

fn open(bytes: &[u8]) -> History<Draft> {
    History::new(Draft::read(Source::decode("test.toml", bytes).unwrap()).unwrap())
}

impl History<Draft> {
    fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.set(self.content().edited(edits).unwrap());
    }

    fn blueprint(&self) -> &Blueprint {
        &self.content().blueprint
    }

    fn text(&self) -> String {
        self.content().source.text.clone()
    }
}

#[test]
fn one_painted_tile_changes_one_line() {
    for (cell, was, becomes) in [
        ((0, 1), ".p.  ..G  ", "#p.  ..G  "),
        ((9, 1), ".p.  ..G  ", ".p.  ..G.#  "),
        ((2, 2), "...\r\n\r\n", "...\r\n..#\r\n"),
    ] {
        let text = PLAIN.replace('\n', "\r\n");
        let mut draft = open(text.as_bytes());
        draft.apply([Edit::Paint(vec![(cell, Tile::Solid)])]);
        assert_eq!(draft.text(), text.replacen(was, becomes, 1));
    }
}

#[test]
fn a_platform_follows_its_marker_and_outlives_it() {
    let mut draft = open(PLAIN.as_bytes());
    draft.apply([Edit::Paint(vec![
        ((0, 2), Tile::Marker(1)),
        ((6, 3), Tile::Empty),
    ])]);
    assert!(
        draft
            .text()
            .contains("[[platform]] # the ferry\npath = [\"1\", [6.5, 3]]\n")
    );
    assert_eq!(
        draft.blueprint().pieces[1].points,
        [point(0.5, 2.0), point(6.5, 3.0)]
    );
}

/// An edit made from random numbers, and the blueprint that it should give.
fn edit_from(
    old: &Blueprint,
    (kind, a, b, text): (u8, usize, usize, String),
) -> Option<(Edit, Blueprint)> {
    let mut new = old.clone();
    let cell = (
        (a % old.tiles.width as usize) as i32,
        (b % old.tiles.height as usize) as i32,
    );
    let at = point(a as f64 / 4.0, b as f64 / 8.0);
    let index = a.checked_rem(old.pieces.len());
    let edit = match kind {
        0..3 => {
            let tile = Tile::PLAIN[(a + b) % 10];
            old.tiles
                .find(tile)
                .into_iter()
                .filter(|_| tile.is_unique())
                .for_each(|other| new.tiles.set(other, Tile::Empty));
            new.tiles.set(cell, tile);
            Edit::Paint(vec![(cell, tile)])
        }
        3 => {
            let kind = Kind::ALL[b % 6];
            let piece = Piece::new(
                kind,
                [at, at + vector(1.0, 0.0), at + vector(0.0, 2.5)][..kind.fewest_points()].into(),
            );
            new.pieces.insert(
                old.pieces
                    .partition_point(|other| other.kind as u8 <= kind as u8),
                piece.clone(),
            );
            Edit::Add(piece)
        }
        4 => {
            new.pieces.remove(index?);
            Edit::Remove(index?)
        }
        5 => {
            let piece = &mut new.pieces[index?];
            if piece.kind.has_many_points() && b % 2 == 0 {
                piece.points.push(at)
            } else {
                piece.points[0] = at
            }
            Edit::Reshape(index?, piece.points.clone())
        }
        6 => {
            let piece = &mut new.pieces[index?];
            let key = b.checked_rem(piece.values.len())?;
            piece.values[key] = match piece.kind.keys()[key].accepts {
                Accepts::Number(_, limits) => {
                    Value::Number(limits.least + (limits.most - limits.least) * a as f64 / 100.0)
                }
                Accepts::Pair(_, limits) => Value::Pair([limits.least, limits.most]),
                Accepts::Profile => Value::Text("memo-sine".into()),
                Accepts::Flag => Value::Flag(a % 2 == 0),
                Accepts::Text => Value::Text(text),
                Accepts::Inputs => Value::Text(format!("{},R,J", a + 1)),
            };
            Edit::Set(index?, key, piece.values[key].clone())
        }
        7 => {
            new.name = text.clone();
            Edit::SetText("name", text)
        }
        _ => {
            let (left, bottom) = ((a % 3) as i32, (b % 2) as i32);
            new.tiles = crate::level::tiles::Tiles::new(
                (old.tiles.width + left + 1) as usize,
                (old.tiles.height + bottom) as usize,
            );
            for (x, y) in
                (0..old.tiles.width).flat_map(|x| (0..old.tiles.height).map(move |y| (x, y)))
            {
                new.tiles.set((x + left, y + bottom), old.tiles.get((x, y)));
            }
            new.pieces = old
                .pieces
                .iter()
                .map(|piece| piece.moved(vector(left.into(), bottom.into())))
                .collect();
            Edit::Resize([left, bottom, 1, 0])
        }
    };
    Some((edit, new))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_survive_a_save_and_undo_to_the_same_text(
        style in 0..styles().len(),
        rolls in prop::collection::vec((0..9_u8, 0..100_usize, 0..100_usize, "[a-c \"'\\\\\n#한\u{7f}]{0,6}"), 0..25),
    ) {
        let mut draft = open(&styles()[style]);
        let original = draft.text();
        for roll in rolls {
            let Some((edit, expected)) = edit_from(draft.blueprint(), roll) else { continue };
            draft.apply([edit]);
            draft.commit();
            let reloaded = open(draft.text().as_bytes());
            prop_assert_eq!(reloaded.blueprint(), &expected);
        }
        let edited = draft.text();
        (0..25).for_each(|_| draft.undo());
        prop_assert_eq!(draft.text(), original);
        (0..25).for_each(|_| draft.redo());
        prop_assert_eq!(draft.text(), edited);
    }
}

#[test]
fn a_region_moves_and_is_copied_with_its_pieces() {
    let mut draft = open(b"map = '''\n......\n.P^...\n######'''\n[[rope]]\nat = [2.5, 2]");
    let region = Region::between((1, 1), (2, 1));
    let clipping = region.copy(draft.blueprint());
    draft.apply(region.move_edits(
        draft.blueprint(),
        &region.copy(draft.blueprint()),
        region.moved((1, 0)).min,
    ));
    draft.apply(clipping.paste_edits(draft.blueprint(), (4, 2)));
    assert_eq!(
        draft.text(),
        "map = '''\n.....^\n..P^..\n######'''\n[[rope]]\nat = [3.5, 2]\n\n[[rope]]\nat = [5.5, 3]\n"
    );
}

#[test]
fn adding_and_removing_tables_keeps_comments_and_line_ends() {
    let text = "map = 'P.G' # a\r\n\r\n# b\r\n[[rope]]\r\nat = [1, 5]\r\n\r\n[[spring]] # c\r\nat = [1, 1] # d\r\n";
    let mut draft = open(text.as_bytes());
    draft.apply([
        Edit::Add(Piece::new(Kind::Polygon, vec![point(0.0, 0.0); 3])),
        Edit::Remove(0),
    ]);
    assert_eq!(draft.text(), text);
    draft.apply([Edit::Remove(1)]);
    assert_eq!(
        draft.text(),
        text.replace("[[rope]]\r\nat = [1, 5]\r\n", "")
    );
}

#[test]
fn neither_a_paste_nor_a_move_covers_the_start() {
    let draft = open(b"map = '''\n.P...G\n######'''");
    let (level, blueprint) = (draft.content(), draft.blueprint());
    let floor = Region::between((0, 0), (2, 0));
    let clipping = floor.copy(blueprint);
    for edits in [
        clipping.paste_edits(blueprint, (0, 1)),
        floor.move_edits(blueprint, &clipping, (0, 1)),
    ] {
        let edited = level.edited(edits).unwrap();
        assert_eq!(edited.blueprint.tiles.row_text(1), "#P#..G");
    }
}
