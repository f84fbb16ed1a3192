//! The notebook's handwriting: the strokes of `assets/handwriting.txt`, a little different each time.
//!
//! Lengths here are in ems, from the left end of a letter's baseline.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

use super::paper::Paper;
use super::{Align, Canvas, Face, Lettering, noise};
use crate::geometry::{Bounds, Point, point, vector};

/// How many slightly different shapes each letter has.
const VARIANTS: u8 = 4;
/// The file's units to an em.
const EM: f64 = 20.0;
const X_HEIGHT: f64 = 0.5;
const LETTER_GAP: f64 = 0.135;
const SPACE: f64 = 0.34;
/// All digits are this wide, so that a running clock stays still.
const DIGIT: f64 = 0.535;
const SLANT: f64 = 0.11;
/// Each stretch between two of the file's points is drawn in this many straight pieces.
const PIECES: u32 = 4;

/// Superscripts and subscripts: the characters, the full-size ones that they are shrunk from, and the
/// height of their baseline.
const SCRIPTS: [(&str, &str, f64); 2] = [
    ("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ⁺⁻", "0123456789n+−", 0.42),
    ("₀₁₂₃₄₅₆₇₈₉ₙ₊₋", "0123456789n+−", -0.17),
];
const SCRIPT_SIZE: f64 = 0.6;

#[derive(Clone, Default)]
pub struct Letter {
    pub advance: f64,
    strokes: Vec<Vec<Point>>,
}

static ALPHABET: LazyLock<FxHashMap<char, Letter>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/handwriting.txt").lines();
    let mut alphabet: FxHashMap<_, _> = lines.filter_map(read_letter).collect();
    for space in [' ', '\u{a0}'] {
        alphabet.insert(
            space,
            Letter {
                advance: SPACE,
                ..Letter::default()
            },
        );
    }
    for (small, full, baseline) in SCRIPTS {
        for (small, full) in small.chars().zip(full.chars()) {
            alphabet.insert(small, alphabet[&full].shrunk(baseline));
        }
    }
    for character in ('À'..='ț').chain('Ḁ'..='ỹ') {
        if let Some(letter) = accented(character, &alphabet) {
            alphabet.insert(character, letter);
        }
    }
    alphabet
});

/// `None` for a comment or a blank line.
fn read_letter(line: &str) -> Option<(char, Letter)> {
    let (name, strokes) = line.split_once(' ')?;
    let character = match name.strip_prefix("U+") {
        Some(code) => char::from_u32(u32::from_str_radix(code, 16).ok()?)?,
        None => name.parse().ok()?,
    };
    let strokes: Vec<_> = strokes.split(';').map(read_stroke).collect::<Option<_>>()?;
    let advance = match character {
        '0'..='9' => DIGIT,
        _ => Bounds::of(strokes.concat()).max.x + LETTER_GAP,
    };
    Some((character, Letter { advance, strokes }))
}

/// Reads points such as `0,0 3,5! 6,0`. The curve through them has a sharp turn at each `!`.
fn read_stroke(text: &str) -> Option<Vec<Point>> {
    let mut stroke = Vec::new();
    let mut since_turn = Vec::new();
    for word in text.split_whitespace() {
        let (x, y) = word.trim_end_matches('!').split_once(',')?;
        let at = point(x.parse().ok()?, y.parse().ok()?) / EM;
        since_turn.push(at);
        if word.ends_with('!') {
            stroke.extend(catmull_rom(&since_turn));
            since_turn = vec![at];
        }
    }
    stroke.extend(catmull_rom(&since_turn));
    stroke.push(*since_turn.last()?);
    Some(stroke)
}

/// A Catmull-Rom spline through `points`, without the last point, where the next curve starts.
fn catmull_rom(points: &[Point]) -> Vec<Point> {
    let mut curve = Vec::new();
    for (index, pair) in points.windows(2).enumerate() {
        let chord = pair[1] - pair[0];
        let tangent = |at: usize| {
            let across = points[(at + 1).min(points.len() - 1)] - points[at.saturating_sub(1)];
            across.normalize() * chord.norm()
        };
        // How far the tangent at each end departs from the straight chord.
        let leaving = tangent(index) - chord;
        let arriving = tangent(index + 1) - chord;
        for t in (0..PIECES).map(|piece| f64::from(piece) / f64::from(PIECES)) {
            curve.push(pair[0] + chord * t + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t));
        }
    }
    curve
}

/// A letter put together from a plain one and one accent, if the alphabet has both.
fn accented(character: char, alphabet: &FxHashMap<char, Letter>) -> Option<Letter> {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let [base, accent] = parts[..] else {
        return None;
    };
    let accent = &alphabet.get(&accent)?.strokes;
    let is_above = accent[0][0].y > X_HEIGHT;
    let mut letter = alphabet
        .get(&if base == 'i' && is_above { 'ı' } else { base })?
        .clone();
    let body = Bounds::of(letter.strokes.concat());
    let lift = if is_above { body.max.y - X_HEIGHT } else { 0.0 };
    let onto_letter = |at: &Point| at + vector(body.centre().x, lift);
    letter.strokes.extend(
        accent
            .iter()
            .map(|stroke| stroke.iter().map(onto_letter).collect()),
    );
    Some(letter)
}

impl Letter {
    /// `None` if the hand cannot write it.
    pub fn of(character: char) -> Option<&'static Self> {
        ALPHABET.get(&character)
    }

    fn moved(&self, place: impl Fn(Point) -> Point) -> Vec<Vec<Point>> {
        let move_stroke = |stroke: &Vec<Point>| stroke.iter().copied().map(&place).collect();
        self.strokes.iter().map(move_stroke).collect()
    }

    fn shrunk(&self, baseline: f64) -> Self {
        Self {
            advance: self.advance * SCRIPT_SIZE + 0.03,
            strokes: self.moved(|at| at * SCRIPT_SIZE + vector(0.0, baseline)),
        }
    }

    /// Its strokes as the hand makes them in that `variant`: leaning, and a little out of shape.
    pub fn strokes(&self, variant: u8) -> Vec<Vec<Point>> {
        let [lean, height, lift, across, along] = [1.0, 2.0, 3.0, 4.0, 5.0]
            .map(|which| noise(self.advance + which, f64::from(variant) + 1.0));
        self.moved(|at| {
            let x =
                at.x + at.y * (SLANT + 0.045 * lean) + 0.014 * (at.y * 8.0 + across * 3.0).sin();
            let y = at.y * (1.0 + 0.05 * height)
                + 0.018 * lift
                + 0.014 * (at.x * 8.0 + along * 3.0).sin();
            point(x, y)
        })
    }

    /// Draws the first `share` of its strokes, with the left end of its baseline `at` that point.
    pub fn draw(
        &self,
        canvas: &mut dyn Canvas,
        variant: u8,
        at: Point,
        lettering: Lettering,
        share: f64,
    ) {
        let pen = lettering
            .colour
            .pen(pen_width(canvas.paper(), lettering) * lettering.size);
        let strokes = self.strokes(variant);
        let mut points_left = (strokes.concat().len() as f64 * share) as usize;
        for stroke in strokes {
            let written = stroke.iter().take(points_left);
            let placed: Vec<_> = written
                .map(|offset| at + offset.coords * lettering.size)
                .collect();
            points_left -= placed.len();
            canvas.line(&placed, pen);
        }
    }
}

/// Writes a line stroke by stroke, leaving out what the hand cannot write.
pub fn write(canvas: &mut dyn Canvas, text: &str, at: Point, lettering: Lettering) {
    let share_before = match lettering.align {
        Align::Left => 0.0,
        Align::Centre => 0.5,
        Align::Right => 1.0,
    };
    let along = vector(1.0, lettering.slope) * lettering.size;
    let mut pen = at - along * share_before * width_of(text);
    for (index, character) in text.nfc().enumerate() {
        if let Some(letter) = Letter::of(character) {
            letter.draw(canvas, variant_at(index, character), pen, lettering, 1.0);
            pen += along * letter.advance;
        }
    }
}

/// The variant for the character at `index` in its line. The two letters of a pair such as `ll` differ.
pub fn variant_at(index: usize, character: char) -> u8 {
    let drift = index + index / 5 + character as usize;
    (drift % usize::from(VARIANTS)) as u8
}

/// The stroke width in ems. Large writing is done with the same pen, and so is finer for its size.
pub fn pen_width(paper: &Paper, lettering: Lettering) -> f64 {
    let pressure = if lettering.face == Face::Bold {
        1.5
    } else {
        1.0
    };
    paper.medium.letters * pressure * (0.6 / lettering.size).powf(0.25).min(1.05)
}

/// The width of a line in ems. That of a character which the alphabet lacks is a guess.
pub fn width_of(text: &str) -> f64 {
    let advance = |character| Letter::of(character).map_or(0.8, |letter| letter.advance);
    text.chars().map(advance).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::paper::PAPERS;

    #[test]
    fn it_writes_ascii_the_accents_of_europe_and_all_the_workings() {
        let accents = "àâäãåæçéèêëíîïñóôöõøœùúûüýÿßÀÉÎÖÜÑÇłńśźżąęčďěřšťůžőűğışțðþ¿¡«»";
        let workings = PAPERS
            .iter()
            .flat_map(|paper| paper.workings.concat().chars().collect::<Vec<_>>());
        for character in (' '..='~').chain(accents.chars()).chain(workings) {
            assert!(
                character == '\n' || Letter::of(character).is_some(),
                "{character}"
            );
        }
    }

    #[test]
    fn a_letter_differs_a_little_from_its_double_and_is_the_same_each_time() {
        let letter = Letter::of('l').unwrap();
        for index in 0..40 {
            let [first, again, second] = [index, index, index + 1]
                .map(|index| letter.strokes(variant_at(index, 'l')).concat());
            let apart = first.iter().zip(&second).map(|(a, b)| (a - b).norm());
            assert!((0.005..0.2).contains(&apart.fold(0.0, f64::max)));
            assert_eq!(first, again);
        }
    }
}
