//! The papers, each with its inks and its pen. `assets/papers.toml` has them, and explains each key.

use std::sync::LazyLock;

use serde::Deserialize;

use super::colour::Colour;

pub static PAPERS: LazyLock<Vec<Paper>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        paper: Vec<Paper>,
    }
    let file = toml_edit::de::from_str::<File>(include_str!("../../assets/papers.toml"));
    file.expect("the papers are tested to be valid").paper
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "an SVG has no music, lamp or grain")
)]
pub struct Paper {
    #[cfg_attr(
        all(feature = "window", not(test)),
        expect(dead_code, reason = "levels know it by its place")
    )]
    pub name: String,
    pub music: String,
    pub inks: Inks,
    pub ruling: Ruling,
    pub medium: Medium,
    pub shading: Vec<Hatching>,
    pub margin: Margin,
    pub stains: f64,
    pub lamp: f64,
    pub diagrams: usize,
    pub workings: Vec<String>,
}

/// A paper's colours. Each has one meaning, and shapes show it too: whatever kills has teeth.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inks {
    pub paper: Colour,
    pub grid: Colour,
    pub margin: Colour,
    pub desk: Colour,
    pub ground: Colour,
    /// The ground's outline, and writing.
    pub line: Colour,
    /// Trails, ghosts and whatever else cannot be touched.
    pub pencil: Colour,
    pub blank: Colour,
    /// What kills.
    pub danger: Colour,
    pub danger_fill: Colour,
    /// What moves you.
    pub mover: Colour,
    pub mover_fill: Colour,
    /// What you want.
    pub prize: Colour,
    /// A second pen, for whatever is compared with the first.
    pub compare: Colour,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    pub pattern: Pattern,
    pub spacing: f64,
    pub darker_every: i64,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Squares,
    Dots,
    Lines,
}

/// How the paper's pen draws.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Medium {
    pub width: f64,
    pub wobble: f64,
    pub pressure: f64,
    pub nib: f64,
    pub retraced: f64,
    pub overshoot: f64,
    #[cfg_attr(
        not(feature = "window"),
        expect(dead_code, reason = "an SVG has no grain")
    )]
    pub tooth: f64,
    pub letters: f64,
}

/// One layer of parallel strokes inside the ground.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hatching {
    /// In degrees.
    pub angle: f64,
    pub spacing: f64,
    pub width: f64,
    pub reach: f64,
    pub ragged: f64,
    pub taper: f64,
    pub colour: Colour,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Margin {
    pub rules: Vec<f64>,
    pub pitch: f64,
    pub hole: [f64; 2],
    pub wire: Option<Colour>,
    pub is_numbered: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG's contrast ratio.
    fn contrast(a: Colour, b: Colour) -> f64 {
        let luminance = |Colour(channels): Colour| {
            let linear =
                channels.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
            0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn a_level_can_name_each_paper() {
        let names: Vec<_> = PAPERS.iter().map(|paper| paper.name.as_str()).collect();
        assert_eq!(names, crate::level::blueprint::PAPERS);
    }

    #[test]
    fn on_each_paper_writing_and_all_that_can_be_touched_stand_out() {
        for Paper { name, inks, .. } in PAPERS.iter() {
            assert!(contrast(inks.line, inks.paper) >= 7.0, "{name}");
            for ink in [inks.danger, inks.mover, inks.pencil] {
                assert!(contrast(ink, inks.paper) >= 3.0, "{name}: {ink:?}");
            }
        }
    }
}
