//! Changing a TOML file's text, and keeping its comments and its style.

use toml_edit::{DocumentMut, Item, TableLike, Value};

/// How the text ends its lines.
pub fn line_end(text: &str) -> &'static str {
    let first = text.find('\n').unwrap_or(0);
    if text[..first].ends_with('\r') {
        "\r\n"
    } else {
        "\n"
    }
}

/// The text after `edit`, with the line ends that it had. It panics unless `text` is valid TOML.
pub fn edit_toml(text: &str, edit: impl FnOnce(&mut DocumentMut)) -> String {
    let mut document: DocumentMut = text.parse().expect("it was read before");
    edit(&mut document);
    // toml_edit writes line feeds alone, except inside strings.
    document
        .to_string()
        .replace("\r\n", "\n")
        .replace('\n', line_end(text))
}

/// Sets `key` to `value`, which is TOML. A comment after the old value stays.
pub fn set_value(table: &mut dyn TableLike, key: &str, value: &str) {
    let mut new: Value = value.parse().expect("we wrote it");
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        None => {
            table.insert(key, new.into());
        }
    }
}
