//! The fields of an entity or a level, as marks.

use serde_json::Value;

use super::model::Field;
use crate::geometry::Point;
use crate::import::mark::{Content, Mark};

/// `None` for one that is not set. `place_of` gives where a point or an entity would put its owner.
pub fn mark(field: &Field, place_of: impl Fn(&Value) -> Option<Point>) -> Option<Mark> {
    let items = field
        .value
        .as_array()
        .map_or(std::slice::from_ref(&field.value), Vec::as_slice);
    let first = items.iter().find(|item| !item.is_null())?;
    let places: Vec<_> = items.iter().filter_map(place_of).collect();
    let content = match &field.value {
        _ if !places.is_empty() && first.get("cx").is_some() => Content::Points(places),
        _ if !places.is_empty() => Content::Entities(places),
        Value::String(text) => Content::Value(text.clone()),
        other => Content::Value(other.to_string()),
    };
    let mut mark = Mark::new(&field.identifier, content);
    // A list, as of what a chest holds, does not say what its owner is.
    mark.claim
        .take_if(|_| field.value.is_array() || field.value.is_object());
    Some(mark)
}
