//! A level's tables, in any of the ways that TOML can write a list of them.

use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, Table, TableLike, Value};

/// The `index`th table called `name`.
pub fn table<'a>(
    document: &'a mut DocumentMut,
    (name, index): (&str, usize),
) -> &'a mut dyn TableLike {
    let item = &mut document[name];
    let item = if item.is_table_like() {
        item
    } else {
        &mut item[index]
    };
    item.as_table_like_mut()
        .expect("the blueprint has a piece for each table")
}

/// Adds a table with these `key = value` entries, in the style of those before it.
pub fn add(document: &mut DocumentMut, name: &str, entries: &[String]) {
    let mut headed: Table = entries
        .join("\n")
        .parse::<DocumentMut>()
        .expect("we wrote it")
        .into_table();
    headed.set_position(Some(isize::MAX));
    let inline = headed.clone().into_inline_table();
    let item = &mut document[name];
    *item = match std::mem::take(item) {
        Item::None => ArrayOfTables::from_iter([headed]).into(),
        Item::Table(mut lone) => {
            lone.set_dotted(false);
            ArrayOfTables::from_iter([lone, headed]).into()
        }
        Item::ArrayOfTables(mut list) => {
            list.push(headed);
            list.into()
        }
        Item::Value(Value::Array(mut list)) => {
            list.push(inline);
            list.into()
        }
        Item::Value(lone) => {
            let decor = lone.decor().clone();
            let mut list = Value::from_iter([lone, inline.into()]);
            *list.decor_mut() = decor;
            list.into()
        }
    };
}

pub fn remove(document: &mut DocumentMut, (name, index): (&str, usize)) {
    let removed = match &mut document[name] {
        Item::ArrayOfTables(list) => Some(Item::Table(list.remove(index))),
        Item::Value(Value::Array(list)) => Some(Item::Value(list.remove(index))),
        _ => document.remove(name),
    };
    if let Some(Item::Table(removed)) = removed {
        keep_comments_above(document, &removed);
    }
}

/// Moves the comments above a removed table to whatever comes next, as they may be the heading of a
/// whole part of the file.
fn keep_comments_above(document: &mut DocumentMut, removed: &Table) {
    let above = |decor: &Decor| {
        decor
            .prefix()
            .and_then(|item| item.as_str())
            .unwrap_or("")
            .to_owned()
    };
    let comments = above(removed.decor());
    if comments.trim().is_empty() {
        return;
    }
    let tables = document.iter_mut().flat_map(|(_, item)| match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(list) => list.iter_mut().collect(),
        _ => Vec::new(),
    });
    let later = tables.filter(|table| table.position() > removed.position());
    match later.min_by_key(|table| table.position()) {
        Some(next) => {
            let prefix = comments + &above(next.decor());
            next.decor_mut().set_prefix(prefix);
        }
        None => document.set_trailing(comments + document.trailing().as_str().unwrap_or("")),
    }
}
