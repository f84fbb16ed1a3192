//! The same level in other forms, for tests and benchmarks of what must not depend on the form.

#![allow(dead_code, reason = "each user takes a part of this")]

use std::ops::Range;

use jumpnote::{Difficulty, Skill};
use toml_edit::{DocumentMut, Item, Table, Value};

/// The keys that hold a point, or a list of points.
const PLACES: [&str; 5] = ["at", "from", "to", "points", "path"];

#[derive(Clone)]
pub struct Form {
    document: DocumentMut,
    /// All of one length.
    rows: Vec<String>,
}

fn number(value: &Value) -> f64 {
    value
        .as_float()
        .unwrap_or_else(|| value.as_integer().unwrap() as f64)
}

fn move_points(value: &mut Value, to: &impl Fn([f64; 2]) -> [f64; 2]) {
    let list = value.as_array_mut().unwrap();
    if list.iter().all(Value::is_array) {
        list.iter_mut().for_each(|point| move_points(point, to));
    } else {
        *list = to([0, 1].map(|axis| number(list.get(axis).unwrap())))
            .into_iter()
            .collect();
    }
}

impl Form {
    pub fn of(text: &str) -> Self {
        let document: DocumentMut = text.parse().unwrap();
        let rows: Vec<_> = document["map"].as_str().unwrap().lines().collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap();
        let rows = rows.iter().map(|row| format!("{row:.<width$}")).collect();
        Self { document, rows }
    }

    pub fn text(&self) -> String {
        let mut document = self.document.clone();
        document["map"] = (self.rows.join("\n") + "\n").into();
        document.to_string()
    }

    fn width(&self) -> f64 {
        self.rows[0].len() as f64
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut Table> {
        let lists = self
            .document
            .iter_mut()
            .filter_map(|(_, item)| item.as_array_of_tables_mut());
        lists.flat_map(|list| list.iter_mut())
    }

    fn with_pieces_moved(mut self, to: impl Fn([f64; 2]) -> [f64; 2]) -> Self {
        for table in self.tables() {
            for key in PLACES {
                if let Some(Item::Value(value)) = table.get_mut(key) {
                    move_points(value, &to);
                }
            }
        }
        self
    }

    /// Its pendulums have to give both of their angles.
    pub fn mirrored(mut self) -> Self {
        let flip = |glyph| match glyph {
            '/' => '\\',
            '\\' => '/',
            other => other,
        };
        for row in &mut self.rows {
            *row = row.chars().rev().map(flip).collect();
        }
        for table in self.tables() {
            if let Some(Item::Value(push)) = table.get_mut("push") {
                move_points(push, &|[x, y]| [-x, y]);
            }
            for key in ["upper_angle", "lower_angle"] {
                if let Some(Item::Value(angle)) = table.get_mut(key) {
                    *angle = (-number(angle)).into();
                }
            }
        }
        let width = self.width();
        self.with_pieces_moved(|[x, y]| [width - x, y])
    }

    /// By a copy of its bottom row.
    pub fn raised(mut self) -> Self {
        let bottom = self.rows[self.rows.len() - 1].replace(|glyph| glyph != '#', ".");
        self.rows.push(bottom);
        self.with_pieces_moved(|[x, y]| [x, y + 1.0])
    }

    pub fn nudged(self) -> Self {
        self.with_pieces_moved(|[x, y]| [x + 0.002, y])
    }

    pub fn reordered(mut self) -> Self {
        for list in self
            .document
            .iter_mut()
            .filter_map(|(_, item)| item.as_array_of_tables_mut())
        {
            let tables: Vec<Table> = list
                .iter()
                .map(|table| {
                    table
                        .iter()
                        .map(|(key, item)| (key, item.clone()))
                        .collect()
                })
                .collect();
            *list = tables.into_iter().rev().collect();
        }
        self
    }

    /// The column and the row of the first such glyph.
    fn find(&self, glyph: char) -> (usize, usize) {
        let place = |(y, row): (usize, &String)| Some((row.find(glyph)?, y));
        self.rows.iter().enumerate().find_map(place).unwrap()
    }

    /// Clears a way three tiles high whose lowest row is `y`, and floors it where it has no floor.
    fn dig(&mut self, y: usize, columns: Range<usize>) {
        for x in columns {
            for row in &mut self.rows[y - 2..=y] {
                if !"PGCo".contains(&row[x..=x]) {
                    row.replace_range(x..=x, ".");
                }
            }
            if ".^".contains(&self.rows[y + 1][x..=x]) {
                self.rows[y + 1].replace_range(x..=x, "=");
            }
        }
    }

    /// With a way from its goal to the start of a copy on its right: a tunnel, a ramp, and another
    /// tunnel. It can be run without a stop, so a chase can go through it. The level's writing is
    /// left out, to spare the format's limits.
    pub fn with_way_onward(mut self) -> Self {
        let width = self.rows[0].len();
        let (start_x, start_y) = self.find('P');
        let (goal_x, goal_y) = self.find('G');
        if goal_x < start_x {
            // The two tunnels would pass each other, and might join the start to the goal.
            return self.mirrored().with_way_onward();
        }
        let climb = (start_y + 1..=goal_y).rev().map(|y| (y, '/'));
        let descent = (goal_y + 1..=start_y).map(|y| (y, '\\'));
        let ramp = [(goal_y, '.')].into_iter().chain(climb).chain(descent);
        for (floor, glyph) in ramp.chain([(start_y, '.')]) {
            for (y, row) in self.rows.iter_mut().enumerate() {
                row.push(match floor.checked_sub(y) {
                    Some(0) => glyph,
                    Some(1..=3) => '.',
                    _ => '#',
                });
            }
        }
        self.dig(goal_y, goal_x..width);
        self.dig(start_y, 0..start_x);
        for kind in ["line", "note", "demo", "secret", "unwritten"] {
            self.document.remove(kind);
        }
        self
    }

    /// Side by side, with the first one's start and the last one's goal. A chase goes on to the end.
    pub fn repeated(self, times: usize) -> Self {
        let is_no_chase = |table: &&Table| !table.contains_key("leash");
        let mut whole = self.clone();
        let added = (times - 1) as f64 * self.width();
        for chase in whole.tables().filter(|table| table.contains_key("leash")) {
            let end = chase["path"].as_array_mut().unwrap().iter_mut().last();
            move_points(end.unwrap(), &|[x, y]| [x + added, y]);
        }
        for copy in 1..times {
            let shift = copy as f64 * self.width();
            let next = self.clone().with_pieces_moved(|[x, y]| [x + shift, y]);
            for (row, more) in whole.rows.iter_mut().zip(&next.rows) {
                *row = row.replace('G', ".") + &more.replace('P', ".");
            }
            for (kind, item) in next.document.iter() {
                if let Some(tables) = item.as_array_of_tables() {
                    whole.document[kind]
                        .as_array_of_tables_mut()
                        .unwrap()
                        .extend(tables.iter().filter(is_no_chase).cloned());
                }
            }
        }
        whole
    }
}

/// How two ratings of one level differ by more than they may: deaths by a quarter plus 0.3, and the
/// tightest window by 2 ticks or a fifth.
pub fn disagreements(a: &Difficulty, b: &Difficulty) -> Vec<String> {
    let mut found = Vec::new();
    for skill in [Skill::Novice, Skill::Regular, Skill::Expert] {
        let [a, b] = [a, b].map(|rated| rated.deaths(skill));
        if (a - b).abs() > a.max(b) / 4.0 + 0.3 {
            found.push(format!("{skill:?}: {a:.2} and {b:.2} deaths"));
        }
    }
    // From 40 ticks on, a press needs no timing.
    let [a, b] = [a, b].map(|rated| rated.tightest().map_or(40, |moment| moment.window()));
    if a.abs_diff(b) > 2.max(a.max(b) / 5) {
        found.push(format!("windows of {a} and {b}"));
    }
    found
}
