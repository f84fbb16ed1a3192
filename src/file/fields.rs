//! Typed values out of a TOML table, with a diagnostic for each one that is wrong.

use toml_edit::{Document, Item, TableLike, TomlError, Value};

use super::{Error, Report, Span, decimal, nearest};

pub fn parse_toml<'a>(report: &Report<'a>) -> Result<Document<&'a str>, Error> {
    let text = report.source.text.as_str();
    Document::parse(text).map_err(|fault| {
        let span = fault.span().unwrap_or(0..0);
        let message = format!(
            "this is not valid TOML: {}",
            fault.message().replace('\n', "; ")
        );
        report.fatal(span.clone(), message, syntax_help(text, &fault, span.start))
    })
}

/// Advice on a syntax error, from a guess at which of the usual mistakes its line holds.
fn syntax_help(text: &str, fault: &TomlError, at: usize) -> &'static str {
    let at = text.floor_char_boundary(at);
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or("");
    let value = line
        .split_once('=')
        .map_or("", |(_, value)| value.trim_start());
    let is_numeric = value.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    if line.contains(['“', '”', '‘', '’']) {
        "replace the curly quotes with straight ones"
    } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "this line holds a special space, such as a no-break space: retype it"
    } else if fault.message().contains("duplicate") {
        "keep one of the two; a table that may be repeated is written [[like_this]]"
    } else if text.matches("'''").count() % 2 == 1 {
        "a block that opens with ''' must close with ''' as well"
    } else if is_numeric && value.contains(',') {
        "write decimals with a point, as in 2.5"
    } else if is_numeric {
        "write a plain number with no unit and a digit before the point, as in 0.5"
    } else if value.starts_with('"') && value.contains('\\') {
        "a backslash is special between double quotes: use 'single quotes'"
    } else {
        "write each line as `key = value`, with text in \"quotes\" and comments after #"
    }
}

/// The values that a number may take.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub least: f64,
    pub most: f64,
    pub allows_infinity: bool,
}

impl Limits {
    pub const fn new(least: f64, most: f64) -> Self {
        Self {
            least,
            most,
            allows_infinity: false,
        }
    }

    pub fn scaled(self, by: f64) -> Self {
        Self {
            least: self.least * by,
            most: self.most * by,
            ..self
        }
    }

    pub fn allow(&self, value: f64) -> bool {
        // A limit that was written in other units may come back a last digit off.
        let slack = |limit: f64| limit.abs() * 1e-9;
        (self.least - slack(self.least)..=self.most + slack(self.most)).contains(&value)
            || (self.allows_infinity && value == f64::INFINITY)
    }
}

impl std::fmt::Display for Limits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let or_infinite = if self.allows_infinity { ", or inf" } else { "" };
        write!(
            f,
            "{} to {}{or_infinite}",
            decimal(self.least),
            decimal(self.most)
        )
    }
}

/// One table of a file. Each getter gives `None` for a key that is missing or reported as wrong.
#[derive(Clone)]
pub struct Fields<'a> {
    pub report: &'a Report<'a>,
    /// The table's header.
    pub span: Span,
    table: &'a dyn TableLike,
}

impl<'a> Fields<'a> {
    pub fn root(report: &'a Report<'a>, document: &'a Document<&'a str>) -> Self {
        Self {
            report,
            span: 0..0,
            table: document.as_table(),
        }
    }

    pub fn value(&self, key: &str) -> Option<&'a Value> {
        self.typed(key, "a value, not a table", Item::as_value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Where the key's value stands, or else the table's header.
    pub fn span_of(&self, key: &str) -> Span {
        self.table
            .get(key)
            .and_then(Item::span)
            .unwrap_or_else(|| self.key_span(key))
    }

    fn key_span(&self, key: &str) -> Span {
        self.table
            .key(key)
            .and_then(|key| key.span())
            .unwrap_or(self.span.clone())
    }

    /// Refuses a file from a later release, whose keys may mean something else.
    pub fn check_format(&self, newest: u32) -> Result<(), Error> {
        let Some(format) = self.typed("format", "a whole number", |item| number(item.as_value()?))
        else {
            return Ok(());
        };
        if format > f64::from(newest) && format.fract() == 0.0 {
            let message =
                format!("this file is in format {format}, newer than this Jumpnote reads");
            let help = format!("update Jumpnote: this one reads format {newest}");
            return Err(self.report.fatal(self.span_of("format"), message, help));
        }
        if format < 1.0 || format.fract() != 0.0 {
            let message = format!("there is no format {format}");
            self.report.error(
                self.span_of("format"),
                message,
                format!("write format = {newest}"),
            );
        }
        Ok(())
    }

    /// Reports each key that is not `known`. For a key that belongs in another table, `home` gives
    /// the help that says so.
    pub fn allow_only(&self, known: &[&str], home: impl Fn(&str) -> Option<String>) {
        for (key, _) in self.table.iter().filter(|(key, _)| !known.contains(key)) {
            if self.report.is_full() {
                return;
            }
            let help = home(key)
                .or_else(|| {
                    Some(format!(
                        "did you mean `{}`?",
                        nearest(key, known.iter().copied())?
                    ))
                })
                .unwrap_or_else(|| format!("the keys here are {}", known.join(", ")));
            self.report
                .error(self.key_span(key), format!("unknown key `{key}`"), help);
        }
    }

    pub fn number(&self, key: &str, limits: Limits) -> Option<f64> {
        let expected = "a number, with no quotes";
        let value = self.typed(key, expected, |item| number(item.as_value()?))?;
        if !limits.allow(value) {
            let message = format!("`{key}` is out of range");
            self.report.error(
                self.span_of(key),
                message,
                format!("use a number from {limits}"),
            );
            return None;
        }
        Some(value)
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.typed(key, "text in \"quotes\"", Item::as_str)
    }

    /// The position of the key's text among `options`.
    pub fn choice(&self, key: &str, options: &[&str]) -> Option<usize> {
        let typed = self.text(key)?;
        let found = options
            .iter()
            .position(|option| option.eq_ignore_ascii_case(typed.trim()));
        if found.is_none() {
            let help = match nearest(typed, options.iter().copied()) {
                Some(option) => format!("did you mean \"{option}\"?"),
                None => format!("choose one of {}", options.join(", ")),
            };
            self.report.error(
                self.span_of(key),
                format!("unknown {key} \"{typed}\""),
                help,
            );
        }
        found
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.typed(key, "true or false, with no quotes", Item::as_bool)
    }

    pub fn table(&self, key: &str) -> Option<Self> {
        let table = self.typed(key, &format!("a table headed [{key}]"), Item::as_table_like)?;
        Some(self.within(table, self.span_of(key)))
    }

    /// Each `[[key]]` table. A lone `[key]` or a list of inline tables means the same.
    pub fn tables(&self, key: &str) -> Vec<Self> {
        let within = |table: &'a dyn TableLike, span: Option<Span>| {
            self.within(table, span.unwrap_or_else(|| self.key_span(key)))
        };
        let read = |item: &'a Item| match item {
            Item::ArrayOfTables(list) => Some(list.iter().map(|t| within(t, t.span())).collect()),
            Item::Value(Value::Array(list)) => list
                .iter()
                .map(|value| Some(within(value.as_inline_table()?, value.span())))
                .collect(),
            _ => Some(vec![within(item.as_table_like()?, item.span())]),
        };
        self.typed(key, &format!("a table headed [[{key}]]"), read)
            .unwrap_or_default()
    }

    fn within(&self, table: &'a dyn TableLike, span: Span) -> Self {
        Self {
            report: self.report,
            span,
            table,
        }
    }

    /// The key's value as `read` converts it. If `read` refuses it, reports what was `expected`.
    fn typed<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl Fn(&'a Item) -> Option<T>,
    ) -> Option<T> {
        let item = self.table.get(key)?;
        let value = read(item);
        if value.is_none() {
            let message = format!("`{key}` cannot be of type {}", item.type_name());
            self.report
                .error(self.span_of(key), message, format!("make it {expected}"));
        }
        value
    }

    /// A pair such as `[3, 4.5]`.
    pub fn pair(value: &Value) -> Option<[f64; 2]> {
        let list = value.as_array().filter(|list| list.len() == 2)?;
        Some([number(list.get(0)?)?, number(list.get(1)?)?])
    }
}

fn number(value: &Value) -> Option<f64> {
    value
        .as_float()
        .or_else(|| value.as_integer().map(|whole| whole as f64))
}
