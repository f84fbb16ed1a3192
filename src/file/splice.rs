//! Changing one thing in a TOML file's text, and leaving every other byte as it was.

use toml_edit::{Document, Item, TableLike, Value};

use super::Span;

/// Rounds to so many decimal places, so that a number is short in a file.
pub fn to_places(value: f64, places: u32) -> f64 {
    let scale = f64::from(10_u32.pow(places));
    (value * scale).round() / scale
}

/// A number as people write it: `3`, `0.1`, `inf`. It reads back as the same bits.
pub fn decimal(value: f64) -> String {
    if value.abs() >= 1e15 && value.is_finite() {
        format!("{value:e}")
    } else {
        // Adding zero turns -0 into 0.
        (value + 0.0).to_string()
    }
}

/// Text as a TOML string on one line.
pub fn quoted(text: &str) -> String {
    // Every JSON string is a TOML string, but for the one control character that JSON lets be.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// The replacement of one stretch of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub span: Span,
    pub with: String,
}

/// A table in the text, and how a key of it has to be written.
struct Host<'a> {
    table: &'a dyn TableLike,
    style: Style,
}

enum Style {
    Root,
    Headed(Span),
    Inline(Span),
    Dotted,
}

impl<'a> Host<'a> {
    /// The `index`th table called `name`, or the root if the name is empty.
    fn find(document: &'a Document<&str>, name: &str, index: usize) -> Option<Self> {
        if name.is_empty() {
            return Some(Self { table: document.as_table(), style: Style::Root });
        }
        let inline = |value: &'a Value| {
            Some(Self { table: value.as_inline_table()?, style: Style::Inline(value.span()?) })
        };
        let headed = |table: &'a toml_edit::Table| {
            let style =
                if table.is_dotted() { Style::Dotted } else { Style::Headed(table.span()?) };
            Some(Self { table, style })
        };
        match document.get(name)? {
            Item::ArrayOfTables(list) => headed(list.get(index)?),
            Item::Table(table) => headed(table),
            Item::Value(Value::Array(list)) => inline(list.get(index)?),
            item => inline(item.as_value()?),
        }
    }

    /// Where the last of its own values ends.
    fn last_value_end(&self) -> Option<usize> {
        self.table.iter().filter_map(|(_, item)| Some(item.as_value()?.span()?.end)).max()
    }
}

impl Splice {
    /// Makes the change, and returns the splice that undoes it.
    pub fn apply(&self, text: &mut String) -> Self {
        let undo = Self {
            span: self.span.start..self.span.start + self.with.len(),
            with: text[self.span.clone()].to_owned(),
        };
        text.replace_range(self.span.clone(), &self.with);
        undo
    }

    /// The one splice that turns `from` into `to`.
    pub fn between(from: &str, to: &str) -> Self {
        let same = |pair: &(char, char)| pair.0 == pair.1;
        let head: usize =
            from.chars().zip(to.chars()).take_while(same).map(|(c, _)| c.len_utf8()).sum();
        let tails = from[head..].chars().rev().zip(to[head..].chars().rev());
        let tail: usize = tails.take_while(same).map(|(c, _)| c.len_utf8()).sum();
        Self { span: head..from.len() - tail, with: to[head..to.len() - tail].to_owned() }
    }

    /// How the text ends its lines.
    pub fn line_end(text: &str) -> &'static str {
        let first = text.find('\n').unwrap_or(0);
        if text[..first].ends_with('\r') { "\r\n" } else { "\n" }
    }

    fn insert(text: &str, at: usize, lines: &str) -> Self {
        Self { span: at..at, with: lines.replace('\n', Self::line_end(text)) }
    }

    /// Sets `key` to the TOML `value` in the `index`th table called `table`, adding the key or the
    /// table as needed. An empty `table` is the file's top level. `None` if the text is not TOML.
    pub fn set(text: &str, (table, index): (&str, usize), key: &str, value: &str) -> Option<Self> {
        let document = Document::parse(text).ok()?;
        let Some(host) = Host::find(&document, table, index) else {
            return Some(Self::append(text, &format!("[{table}]\n{key} = {value}")));
        };
        if let Some(old) = host.table.get(key) {
            return Some(Self { span: old.span()?, with: value.to_owned() });
        }
        let on_next_line =
            |after: usize, entry: String| Self::insert(text, end_of_line(text, after), &entry);
        Some(match (&host.style, host.last_value_end()) {
            (Style::Root, None) => Self::insert(text, 0, &format!("{key} = {value}\n")),
            (Style::Inline(span), None) => {
                Self::insert(text, span.start + 1, &format!(" {key} = {value} "))
            }
            (Style::Inline(_), Some(end)) => Self::insert(text, end, &format!(", {key} = {value}")),
            (Style::Dotted, end) => on_next_line(end?, format!("\n{table}.{key} = {value}")),
            (Style::Headed(header), None) => on_next_line(header.end, format!("\n{key} = {value}")),
            (_, Some(end)) => on_next_line(end, format!("\n{key} = {value}")),
        })
    }

    /// Adds `lines` at the end, after a blank line.
    pub fn append(text: &str, lines: &str) -> Self {
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        Self::insert(text, text.len(), &format!("{gap}{lines}\n"))
    }

    /// Adds one more `[[table]]` with these `key = value` entries, in the style of those before it.
    pub fn add_table(text: &str, table: &str, entries: &[String]) -> Option<Vec<Self>> {
        let document = Document::parse(text).ok()?;
        let headed = Self::append(text, &format!("[[{table}]]\n{}", entries.join("\n")));
        let inline = format!("{{ {} }}", entries.join(", "));
        let wrap = |span: Span, open: &str, close: &str| {
            [Self::insert(text, span.end, close), Self::insert(text, span.start, open)]
        };
        Some(match document.get(table) {
            None | Some(Item::ArrayOfTables(_)) => vec![headed],
            Some(Item::Table(lone)) if lone.is_dotted() => return None,
            Some(Item::Table(lone)) => {
                [headed].into_iter().chain(wrap(lone.span()?, "[", "]")).collect()
            }
            Some(Item::Value(Value::Array(list))) => vec![match list.iter().last() {
                Some(last) => Self::insert(text, last.span()?.end, &format!(", {inline}")),
                None => Self::insert(text, list.span()?.start + 1, &inline),
            }],
            Some(lone) => wrap(lone.span()?, "[", &format!(", {inline}]")).into(),
        })
    }

    /// Removes the `index`th table called `table`.
    pub fn remove_table(text: &str, (table, index): (&str, usize)) -> Option<Self> {
        let document = Document::parse(text).ok()?;
        let host = Host::find(&document, table, index)?;
        let span = match (&host.style, document.get(table)?.as_array()) {
            (Style::Headed(header), _) => {
                let end = end_of_line(text, host.last_value_end().unwrap_or(header.end));
                // The blank lines above go with it.
                end_of_line(text, text[..header.start].trim_end().len()).min(header.start)..end
            }
            (Style::Inline(span), None) => {
                return Some(Self { span: span.clone(), with: "[]".into() });
            }
            (Style::Inline(span), Some(list)) => match list.get(index + 1) {
                Some(next) => span.start..next.span()?.start,
                None => span.start..list.span()?.end - 1,
            },
            (Style::Root | Style::Dotted, _) => return None,
        };
        Some(Self { span, with: String::new() })
    }
}

fn end_of_line(text: &str, from: usize) -> usize {
    text[from..].find(['\r', '\n']).map_or(text.len(), |offset| from + offset)
}
