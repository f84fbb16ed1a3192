//! Numbers and text as a TOML file spells them.

/// Rounds to so many decimal places, so that a number is short in a file.
pub fn to_places(value: f64, places: u32) -> f64 {
    let scale = f64::from(10_u32.pow(places));
    (value * scale).round() / scale
}

/// Rounds away floating-point noise. Adding zero turns -0 into 0.
pub fn six_decimals(value: f64) -> f64 {
    to_places(value, 6) + 0.0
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
    // A JSON string is a TOML string, except that JSON leaves DEL unescaped.
    serde_json::Value::from(text)
        .to_string()
        .replace('\u{7f}', "\\u007f")
}
