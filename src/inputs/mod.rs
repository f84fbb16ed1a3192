//! Input files: one `ticks,keys` line for each stretch of held keys.

mod buttons;

use std::fmt;
use std::path::Path;

pub use buttons::Buttons;

use crate::file::{Error, Report, Source, Span};
use crate::tick::TICK_RATE;

/// Format 2 adds the key `B`.
const FORMAT: u32 = 2;
/// Ten hours.
const MOST_TICKS: u32 = 36_000 * TICK_RATE;

/// The buttons for each tick of a run. They display as an input file.
///
/// Collect them from an iterator of [`Buttons`], or read them with [`Inputs::load`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// Run-length encoded: for how many ticks, and which buttons.
    stretches: Vec<(u32, Buttons)>,
    ticks: u32,
}

impl Inputs {
    /// Reads an input file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Source::read(path.as_ref())?)
    }

    /// Reads the text of an input file. Messages call it `file_name`.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Error> {
        Self::read(&Source::new(file_name, text))
    }

    /// Reads the lines of an input file with spaces between them, as a level's demo has them.
    pub(crate) fn from_words(text: &str) -> Result<Self, Error> {
        // A space after a comma is still within a stretch.
        let lines = text.replace(", ", ",").replace(' ', "\n");
        Self::parse("", &lines)
    }

    /// How many ticks they last.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The buttons for each tick in turn.
    pub fn iter(&self) -> impl Iterator<Item = Buttons> + '_ {
        self.stretches
            .iter()
            .flat_map(|&(ticks, buttons)| std::iter::repeat_n(buttons, ticks as usize))
    }

    pub(crate) fn stretches(&self) -> impl Iterator<Item = (u32, Buttons)> {
        self.stretches.iter().copied()
    }

    pub(crate) fn hold(&mut self, buttons: Buttons, ticks: u32) {
        self.ticks = self.ticks.saturating_add(ticks);
        match self.stretches.last_mut() {
            Some((held, last)) if *last == buttons => *held = held.saturating_add(ticks),
            _ => self.stretches.push((ticks, buttons)),
        }
    }

    pub(crate) fn read(source: &Source) -> Result<Self, Error> {
        let report = Report::new(source);
        let mut inputs = Self::default();
        let span_of = |part: &str| {
            let start = part.as_ptr() as usize - source.text.as_ptr() as usize;
            start..start + part.len()
        };
        for line in source.text.lines().take_while(|_| !report.is_full()) {
            let (content, comment) = line.split_once('#').unwrap_or((line, ""));
            if format_in(comment).is_some_and(|format| format > FORMAT) {
                let help = format!("update Jumpnote: this one reads format {FORMAT}");
                return Err(report.fatal(
                    span_of(comment),
                    "these inputs are in a newer format",
                    help,
                ));
            }
            let spreadsheet_errors = ["N/A", "VALUE!", "REF!", "DIV/0!", "NAME?", "NUM!"];
            if spreadsheet_errors
                .iter()
                .any(|error| comment.starts_with(error))
            {
                report.error(
                    span_of(comment),
                    "this is a spreadsheet's error, not a comment",
                    "mend the cell, and save it again",
                );
            }
            // Spreadsheets save other separators, quotes, empty cells and a heading.
            let is_separator = |c: char| c.is_whitespace() || ",;\"'".contains(c);
            let mut words = content.split(is_separator).filter(|word| !word.is_empty());
            let Some(count) = words.next() else { continue };
            if inputs.ticks == 0 && (count.eq_ignore_ascii_case("ticks") || count == "sep=") {
                continue;
            }
            let ticks = read_ticks(count, span_of(count), &report);
            let mut buttons = Buttons::NONE;
            for word in words {
                buttons = buttons | read_keys(word, span_of(word), &report);
            }
            inputs.hold(buttons, ticks);
            if inputs.ticks > MOST_TICKS {
                let help = format!("keep them to {MOST_TICKS} ticks, which is ten hours");
                return Err(report.fatal(span_of(count), "the inputs are too long", help));
            }
        }
        report.finish()?;
        Ok(inputs)
    }
}

/// The number in a comment such as `# format = 1`.
fn format_in(comment: &str) -> Option<u32> {
    comment
        .trim()
        .strip_prefix("format")?
        .trim_start_matches([' ', '='])
        .parse()
        .ok()
}

fn read_ticks(word: &str, span: Span, report: &Report) -> u32 {
    match word.parse::<f64>() {
        Ok(ticks) if ticks >= 1.0 && ticks.fract() == 0.0 => ticks as u32,
        _ => {
            let help = "start each line with a whole number of ticks, 1 or more, as in 30,R";
            report.error(span, format!("`{word}` is not a number of ticks"), help);
            1
        }
    }
}

fn read_keys(word: &str, span: Span, report: &Report) -> Buttons {
    let mut held = Buttons::NONE;
    for typed in word.chars() {
        let known = Buttons::LETTERS
            .iter()
            .find(|(letter, _)| letter.eq_ignore_ascii_case(&typed));
        let Some(&(_, button)) = known else {
            let help =
                "the keys are L, R, U, D and J, for left, right, up, down and jump, and B for back";
            report.error(span, format!("unknown key `{word}`"), help);
            return Buttons::NONE;
        };
        held = held | button;
    }
    held
}

impl FromIterator<Buttons> for Inputs {
    fn from_iter<I: IntoIterator<Item = Buttons>>(ticks: I) -> Self {
        let mut inputs = Self::default();
        for buttons in ticks {
            inputs.hold(buttons, 1);
        }
        inputs
    }
}

impl fmt::Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# format = {FORMAT}")?;
        for (ticks, buttons) in &self.stretches {
            write!(f, "{ticks}")?;
            for letter in buttons.letters() {
                write!(f, ",{letter}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
