//! Messages that name the file, the place, and what to do about it.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::Source;

/// A range of bytes in a [`Source`].
pub type Span = Range<usize>;

/// The most errors kept for one file, and the most warnings. More would only bury the first.
const MOST_KEPT: usize = 20;
const LONGEST_QUOTED_LINE_BYTES: usize = 8192;
const LONGEST_MESSAGE_BYTES: usize = 400;
/// The Jaro-Winkler similarity, from 0 to 1, above which a known word is suggested for a mistyped one.
const LEAST_SIMILARITY: f64 = 0.78;

/// One error or warning. It displays as a compiler's would, with the line and a marker.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    is_error: bool,
    file: Option<String>,
    place: Option<Place>,
    message: String,
    help: String,
}

#[derive(Clone, Debug, PartialEq)]
struct Place {
    line: usize,
    column: usize,
    /// The line itself, and the bytes of it to mark.
    quote: Option<(String, Span)>,
}

impl Place {
    fn of(text: &str, span: Span) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next().unwrap_or("");
        let within = |offset: usize| line.floor_char_boundary(offset.max(start) - line_start);
        Self {
            line: text[..start].bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            quote: (line.len() <= LONGEST_QUOTED_LINE_BYTES)
                .then(|| (line.to_owned(), within(start)..within(span.end))),
        }
    }
}

impl Diagnostic {
    fn new(is_error: bool, message: impl fmt::Display, help: impl fmt::Display) -> Self {
        Self {
            is_error,
            file: None,
            place: None,
            message: shortened(message.to_string()),
            help: shortened(help.to_string()),
        }
    }

    /// False for a warning, which does not stop the file from loading.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The file concerned, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line and the column, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    pub(crate) fn render(&self, coloured: bool) -> String {
        let level = if self.is_error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group =
            annotate_snippets::Group::with_title(level.primary_title(printable(&self.message)));
        let file = self.file.as_deref().map(printable);
        if let Some(file) = &file {
            group = match &self.place {
                Some(Place {
                    line,
                    quote: Some((text, marked)),
                    ..
                }) if !text.is_empty() => group.element(
                    Snippet::source(text)
                        .path(file)
                        .line_start(*line)
                        .annotation(AnnotationKind::Primary.span(marked.clone())),
                ),
                Some(place) => group.element(
                    Origin::path(file)
                        .line(place.line)
                        .char_column(place.column),
                ),
                None => group.element(Origin::path(file)),
            };
        }
        let renderer = if coloured {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.render(&[group.element(Level::HELP.message(printable(&self.help)))])
    }
}

/// The text with each control character replaced, except for line feeds and tabs. Names and titles
/// come from strangers' files, and a terminal would obey any escape sequences in them.
pub fn printable(text: &str) -> String {
    let is_command = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    text.replace(is_command, "\u{fffd}")
}

/// The text with a space for each control character, so that a name cannot break the row or the
/// comment that it is put in.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Messages quote users' text, which may be megabytes of it.
fn shortened(mut text: String) -> String {
    if text.len() > LONGEST_MESSAGE_BYTES {
        text.truncate(text.floor_char_boundary(LONGEST_MESSAGE_BYTES));
        text.push('…');
    }
    text
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// Why something could not be loaded or done: one error or more, and any warnings beside them.
#[derive(Clone, PartialEq)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    pub(crate) fn new(message: impl fmt::Display, help: impl fmt::Display) -> Self {
        Self(vec![Diagnostic::new(true, message, help)])
    }

    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        for diagnostic in &mut self.0 {
            diagnostic.file.get_or_insert_with(|| file.to_string());
        }
        self
    }

    /// The errors in the order of the file, then the warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// The first error and its line, without the help.
    #[cfg(feature = "window")]
    pub(crate) fn first_fault(&self) -> String {
        let line = self.0[0]
            .position()
            .map(|(line, _)| format!("line {line}: "));
        line.unwrap_or_default() + &self.0[0].message
    }

    /// The first error, which is all that fits in a status line.
    #[cfg(feature = "window")]
    pub(crate) fn summary(&self) -> String {
        format!("{}: {}", self.0[0].message, self.0[0].help)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rendered: Vec<_> = self.0.iter().map(Diagnostic::to_string).collect();
        f.write_str(&rendered.join("\n\n"))
    }
}

/// As [`fmt::Display`], so that `unwrap` and a `main` that returns it are readable too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Gathers the diagnostics for one file, so that reading can go on past the first.
pub struct Report<'a> {
    pub source: &'a Source,
    found: RefCell<Vec<Diagnostic>>,
}

impl<'a> Report<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            found: RefCell::default(),
        }
    }

    pub fn error(&self, span: Span, message: impl fmt::Display, help: impl fmt::Display) {
        self.add(true, span, &message, &help);
    }

    pub fn warn(&self, span: Span, message: impl fmt::Display, help: impl fmt::Display) {
        self.add(false, span, &message, &help);
    }

    fn add(&self, is_error: bool, span: Span, message: &dyn fmt::Display, help: &dyn fmt::Display) {
        if self.count(is_error) < MOST_KEPT {
            self.found.borrow_mut().push(Diagnostic {
                file: Some(self.source.name.clone()),
                place: Some(Place::of(&self.source.text, span)),
                ..Diagnostic::new(is_error, message, help)
            });
        }
    }

    fn count(&self, is_error: bool) -> usize {
        self.found
            .borrow()
            .iter()
            .filter(|found| found.is_error == is_error)
            .count()
    }

    pub fn has_errors(&self) -> bool {
        self.count(true) > 0
    }

    /// True once further errors would be dropped, so that long loops can stop.
    pub fn is_full(&self) -> bool {
        self.count(true) >= MOST_KEPT
    }

    /// Reports an error that reading cannot go on from, and returns it with those before it.
    pub fn fatal(&self, span: Span, message: impl fmt::Display, help: impl fmt::Display) -> Error {
        self.error(span, message, help);
        Error(self.sorted())
    }

    /// The warnings, or everything if there was an error.
    pub fn finish(&self) -> Result<Vec<Diagnostic>, Error> {
        if self.has_errors() {
            Err(Error(self.sorted()))
        } else {
            Ok(self.sorted())
        }
    }

    fn sorted(&self) -> Vec<Diagnostic> {
        let mut found = self.found.borrow().clone();
        found.sort_by_key(|found| (!found.is_error, found.position()));
        found
    }
}

/// The known word that `typed` was most likely meant to be.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word))
        .filter(|(similarity, _)| *similarity > LEAST_SIMILARITY)
        .max_by(|(a, _), (b, _)| a.total_cmp(b))
        .map(|(_, word)| word)
}
