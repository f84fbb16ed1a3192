//! Tests read as scenes: a few rows of map, a line of inputs, an expected value.

use jumpnote::{Event, Events, Inputs, Level, Profile, Search, Simulation, Verdict};

#[derive(Clone)]
pub struct Scene {
    level: String,
    profile: String,
    at: Option<[f64; 2]>,
}

/// One row of a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub grounded: bool,
    pub events: Events,
}

pub struct Trace(pub Vec<Row>);

pub fn map(rows: &str) -> Scene {
    Scene {
        level: format!("map = '''\n{rows}\n'''\n"),
        profile: String::new(),
        at: None,
    }
}

/// An empty map with a start at its top left, out of the way.
pub fn void(width: usize) -> Scene {
    map(&format!("P{}{}", ".".repeat(width - 1), "\n.".repeat(40)))
}

/// The same over a floor at height 1.
pub fn floor(width: usize) -> Scene {
    map(&format!("P{}\n{}", "\n.".repeat(39), "#".repeat(width)))
}

impl Scene {
    /// Adds tables. A `;` stands for a new line.
    pub fn with(mut self, tables: &str) -> Self {
        self.level += &(tables.replace(';', "\n") + "\n");
        self
    }

    pub fn polygon(self, points: &[[f64; 2]]) -> Self {
        self.with(&format!("[[polygon]]; points = {points:?}"))
    }

    pub fn block(self, [left, bottom]: [f64; 2], [right, top]: [f64; 2]) -> Self {
        self.polygon(&[[left, bottom], [right, bottom], [right, top], [left, top]])
    }

    /// Sets the profile, over `standard`. A `;` stands for a new line.
    pub fn tuned(self, profile: &str) -> Self {
        Self {
            profile: profile.replace(';', "\n"),
            ..self
        }
    }

    pub fn at(self, x: f64, y: f64) -> Self {
        Self {
            at: Some([x, y]),
            ..self
        }
    }

    pub fn text(&self) -> &str {
        &self.level
    }

    pub fn load(&self) -> (Level, Profile) {
        (
            Level::parse("scene.toml", &self.level).unwrap(),
            Profile::parse("tuning.toml", &self.profile).unwrap(),
        )
    }

    pub fn verdict(&self) -> Verdict {
        let (level, profile) = self.load();
        Search::default()
            .run(&Simulation::new(&level, &profile))
            .verdict()
    }

    /// `inputs` are the lines of an input file, with spaces between them.
    pub fn play(&self, inputs: &str) -> Trace {
        let (level, profile) = self.load();
        let rules = Simulation::new(&level, &profile);
        let mut state = self
            .at
            .map_or_else(|| rules.start(), |at| rules.start_at(at).unwrap());
        let row = |state: &jumpnote::State, events| {
            let ([x, y], [vx, vy]) = (state.position(), state.velocity());
            Row {
                x,
                y,
                vx,
                vy,
                grounded: state.is_grounded(),
                events,
            }
        };
        let mut rows = vec![row(&state, Events::default())];
        for buttons in Inputs::parse("inputs", &inputs.replace(' ', "\n"))
            .unwrap()
            .iter()
        {
            let events = rules.step(&mut state, buttons);
            rows.push(row(&state, events));
        }
        Trace(rows)
    }
}

impl Trace {
    pub fn end(&self) -> Row {
        self.0[self.0.len() - 1]
    }

    /// The ticks on which `event` happened.
    pub fn ticks_of(&self, event: Event) -> Vec<usize> {
        (0..self.0.len())
            .filter(|&tick| self.0[tick].events.contains(event))
            .collect()
    }

    pub fn count(&self, event: Event) -> usize {
        self.ticks_of(event).len()
    }

    pub fn highest(&self) -> f64 {
        self.0.iter().map(|row| row.y).fold(f64::MIN, f64::max)
    }

    /// Fails, naming the tick, unless `holds` is true of every row from `first` on.
    #[track_caller]
    pub fn always(&self, first: usize, holds: impl Fn(&Row) -> bool) {
        assert!(first < self.0.len());
        if let Some(tick) = (first..self.0.len()).find(|&tick| !holds(&self.0[tick])) {
            panic!(
                "on tick {tick}: {:?}\nafter {:?}",
                self.0[tick],
                self.0[tick.saturating_sub(1)]
            );
        }
    }
}

impl std::ops::Index<usize> for Trace {
    type Output = Row;

    fn index(&self, tick: usize) -> &Row {
        &self.0[tick]
    }
}

pub fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.001
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    assert!(close(actual, expected), "{actual} is not {expected}");
}
