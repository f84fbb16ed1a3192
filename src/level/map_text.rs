//! The `map` string, read from the file's own text so that each glyph keeps its place.

use super::tiles::{Cell, LONGEST_SIDE, MOST_CELLS, Tile, Tiles};
use crate::file::{Error, Report, Span};

const QUOTES: [&str; 4] = ["'''", "\"\"\"", "'", "\""];
/// The most bytes of a level file that may lie outside its map.
const MOST_BESIDE_MAP: usize = 2 << 20;

/// Where the map's rows stand in the file, top row first, without indent or trailing spaces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapText {
    pub rows: Vec<Span>,
    /// The spaces that all of the rows start with.
    pub indent: usize,
    /// The whole string, quotes and all.
    pub value: Span,
}

impl MapText {
    /// Finds the rows in the TOML string at `value`, and checks their number and length.
    pub fn locate(report: &Report, value: Span) -> Result<Self, Error> {
        let text = &report.source.text;
        let quote = QUOTES
            .into_iter()
            .find(|quote| text[value.clone()].starts_with(quote));
        let quote = value.start..value.start + quote.map_or(0, str::len);
        let inside = quote.end..(value.end - quote.len()).max(quote.end);
        if text[quote.clone()].starts_with('"') && text[inside.clone()].contains('\\') {
            return Err(wrong_quotes(report, quote));
        }

        // Blank lines are skipped, so the first row is the line that holds the first glyph.
        let first_glyph = inside.end - text[inside.clone()].trim_start().len();
        let first = text[inside.start..first_glyph]
            .rfind('\n')
            .map_or(inside.start, |n| inside.start + n + 1);
        let mut rows = Vec::new();
        let mut start = first;
        for line in text[first..inside.end]
            .trim_end()
            .split_inclusive('\n')
            .take(LONGEST_SIDE + 1)
        {
            rows.push(start..start + line.trim_end().len());
            start += line.len();
        }
        if rows.is_empty() {
            return Err(report.fatal(
                quote,
                "the map is empty",
                "draw at least a start over some ground: P above #",
            ));
        }

        // A first row that shares its line with the quotes cannot be indented like the others.
        let unindented = usize::from(first == inside.start && rows.len() > 1);
        let indent_of = |row: &Span| {
            text[row.clone()]
                .bytes()
                .take_while(|&byte| byte == b' ')
                .count()
        };
        let indent = rows[unindented..]
            .iter()
            .filter(|row| !row.is_empty())
            .map(indent_of)
            .min()
            .unwrap_or(0);
        for row in &mut rows {
            row.start += indent_of(row).min(indent);
        }

        if !Tiles::fits_limits(widest(text, &rows), rows.len()) {
            let help =
                format!("a map may be {LONGEST_SIDE} tiles a side and {MOST_CELLS} cells in all");
            return Err(report.fatal(quote, "the map is too large", help));
        }
        Ok(Self {
            rows,
            indent,
            value,
        })
    }

    pub fn read(&self, report: &Report) -> Tiles {
        let text = &report.source.text;
        let mut tiles = Tiles::new(widest(text, &self.rows), self.rows.len());
        for (row, y) in self.rows.iter().zip((0..tiles.height).rev()) {
            // Each unknown glyph is reported once a row.
            let mut unknown = Vec::new();
            let comment = find_comment(&text[row.clone()]).map(|offset| row.start + offset);
            if let Some(start) = comment {
                let message =
                    "this looks like a comment, but between the map's quotes it is read as tiles";
                report.error(
                    start..row.end,
                    message,
                    "move it above `map`, or below the closing quotes",
                );
            }
            let glyphs = &text[row.start..comment.unwrap_or(row.end)];
            for ((offset, glyph), x) in glyphs.char_indices().zip(0..) {
                match Tile::from_glyph(glyph) {
                    Some(Tile::Empty) => {}
                    Some(tile) => tiles.set((x, y), tile),
                    None if report.is_full() => return tiles,
                    None if unknown.contains(&glyph) => {}
                    None => {
                        unknown.push(glyph);
                        let start = row.start + offset;
                        let (message, help) = describe_unknown(glyph);
                        report.error(start..start + glyph.len_utf8(), message, help);
                    }
                }
            }
        }
        self.warn_of_uneven_indent(report);
        tiles
    }

    /// Where dots stand for empty cells, a row that starts with a space was most likely
    /// mis-indented.
    fn warn_of_uneven_indent(&self, report: &Report) {
        let text = &report.source.text;
        let indented = self
            .rows
            .iter()
            .find(|row| text[(*row).clone()].starts_with(' '));
        if let Some(row) = indented
            && self.rows.iter().any(|row| text[row.clone()].contains('.'))
        {
            report.warn(
                row.start..row.start + 1,
                "this row is indented further than the others, so it starts with empty cells",
                "line the rows up, or write `.` for each empty cell",
            );
        }
    }

    pub fn span_of(&self, (x, y): Cell) -> Span {
        let row = &self.rows[self.rows.len() - 1 - y as usize];
        let start = (row.start + x as usize).min(row.end);
        start..(start + 1).min(row.end)
    }
}

/// What has to be caught before the TOML parser sees the file: it would stumble over a slope in
/// double quotes without saying why, and spend seconds on a file that is past the limits.
pub fn check_before_parsing(report: &Report) -> Result<(), Error> {
    let text = &report.source.text;
    let mut map_length = 0;
    if let Some(quote) = opening_quote(text) {
        let mark = &text[quote.clone()];
        let inside = text[quote.end..].split(mark).next().unwrap_or("");
        map_length = inside.len();
        if mark.starts_with('"') && inside.contains('\\') {
            return Err(wrong_quotes(report, quote));
        }
        if mark == "\"\"\"" {
            let message =
                "in \"\"\" quotes, a backslash slope added to this map would be swallowed";
            report.warn(quote, message, "put the map between ''' quotes");
        } else if mark.len() == 1 && inside.contains('\n') {
            let help = "open it with ''' and close it with '''";
            return Err(report.fatal(quote, "a map of several rows needs triple quotes", help));
        }
    }
    if text.len() - map_length > MOST_BESIDE_MAP {
        let message = "apart from its map, a level file may be 2 MiB at most";
        return Err(report.fatal(
            0..0,
            message,
            "use fewer tables, or draw more of the ground in the map",
        ));
    }
    Ok(())
}

/// The number of characters in the longest row.
fn widest(text: &str, rows: &[Span]) -> usize {
    let widths = rows.iter().map(|row| text[row.clone()].chars().count());
    widths.max().unwrap_or(0)
}

/// The quotes after `map =`, found without parsing the TOML.
fn opening_quote(text: &str) -> Option<Span> {
    let mut line_end = 0;
    text.split_inclusive('\n').find_map(|line| {
        line_end += line.len();
        let value = line
            .trim_start()
            .strip_prefix("map")?
            .trim_start()
            .strip_prefix('=')?
            .trim_start();
        let quote = QUOTES.into_iter().find(|quote| value.starts_with(quote))?;
        Some(line_end - value.len()..line_end - value.len() + quote.len())
    })
}

fn wrong_quotes(report: &Report, quote: Span) -> Error {
    let marks = &report.source.text[quote.clone()];
    let message = format!("in {marks} quotes, the map's backslashes would be swallowed");
    report.fatal(
        quote,
        message,
        "put the map between ''' quotes, with one row to a line",
    )
}

/// Where a comment starts in a row: a `#` or `//` with a space or nothing before it, and then a word
/// that cannot be tiles.
fn find_comment(row: &str) -> Option<usize> {
    let is_in_word = |letter: char| letter.is_alphabetic() && Tile::from_glyph(letter).is_none();
    let word = row.find(is_in_word)?;
    let before = &row[..word];
    let is_mark = |at: &usize| {
        let rest = before[*at..].trim_start_matches(['#', '/']);
        let is_apart = *at == 0 || before[..*at].ends_with(char::is_whitespace);
        is_apart
            && rest
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter == ' ')
    };
    let mut marks = before.rmatch_indices(['#', '/']).map(|(at, _)| at).take(3);
    let letters = row[word..].chars().filter(|letter| letter.is_alphabetic());
    marks.find(is_mark).filter(|_| letters.count() > 1)
}

fn describe_unknown(glyph: char) -> (String, String) {
    if glyph == '\t' {
        let help = "editors disagree on a tab's width: use `.` or spaces";
        return ("there is a tab in the map".into(), help.into());
    }
    let meant = match glyph {
        'O' | '0' | '*' | '$' | '°' => Some("`o`, a star"),
        'X' | 'x' | 'W' | 'H' | 'B' | '█' | '■' | '＃' => Some("`#`, solid ground"),
        '-' | '_' | '~' | '—' => Some("`=`, a one-way floor"),
        'v' | 'V' | '<' | '>' | 'A' | 'M' | '!' => {
            Some("`^`, spikes, which turn to suit their wall")
        }
        'S' | 's' | '@' => Some("`P`, the start"),
        'E' | 'e' | 'F' | 'f' => Some("`G`, the goal"),
        '₩' | '¥' => Some("`\\`, a slope"),
        '…' => Some("three dots, which an editor has joined"),
        ',' | '·' | ':' => Some("`.`, an empty cell"),
        _ if glyph.is_whitespace() => Some("a plain space"),
        _ => None,
    };
    let shown = if glyph.is_ascii() && !glyph.is_control() {
        format!("`{glyph}`")
    } else {
        format!("`{}` (U+{:04X})", glyph.escape_debug(), u32::from(glyph))
    };
    let help = match meant {
        Some(meant) => format!("did you mean {meant}?"),
        None => format!(
            "the glyphs are {} and 1 to 9",
            Tile::PLAIN.map(|tile| tile.glyph().to_string()).join(" ")
        ),
    };
    (format!("unknown glyph {shown} in the map"), help)
}
