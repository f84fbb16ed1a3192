//! An author's own playtests: where they went, where they pressed jump, and where they died.

use std::collections::VecDeque;

use super::effects::blot_place;
use super::paint::Painter;
use crate::collision::centre_of;
use crate::geometry::{Point, Vector, vector};
use crate::sketch::colour::SCARF;
use crate::sketch::{Canvas, marks};

/// Only the trails of the last so many runs are kept. Every death is.
const MOST_TRAILS: usize = 6;

/// All of its points are where the feet were.
#[derive(Default)]
pub struct RunLog {
    trails: VecDeque<Trail>,
    pub deaths: Vec<Point>,
}

#[derive(Default)]
struct Trail {
    steps: Vec<Point>,
    presses: Vec<Point>,
}

impl RunLog {
    pub fn start_run(&mut self) {
        self.trails.retain(|trail| !trail.steps.is_empty());
        if self.trails.len() == MOST_TRAILS {
            self.trails.pop_front();
        }
        self.trails.push_back(Trail::default());
    }

    pub fn note_step(&mut self, feet: Point) {
        if let Some(trail) = self.trails.back_mut()
            && trail.steps.last() != Some(&feet)
        {
            trail.steps.push(feet);
        }
    }

    pub fn note_press(&mut self, feet: Point) {
        if let Some(trail) = self.trails.back_mut() {
            trail.presses.push(feet);
        }
    }

    /// Moves every point, for when the map has grown at its left or its bottom and so moved its
    /// contents.
    pub fn shift(&mut self, by: Vector) {
        let trails = self.trails.iter_mut();
        let points = trails.flat_map(|trail| trail.steps.iter_mut().chain(&mut trail.presses));
        for at in points.chain(&mut self.deaths) {
            *at += by;
        }
    }

    /// The last run is the boldest.
    pub fn draw(&self, painter: &mut Painter) {
        let view = painter.view().padded(1.0);
        for (age, trail) in self.trails.iter().rev().enumerate() {
            let colour = SCARF.faded(if age == 0 { 0.85 } else { 0.25 });
            marks::dots(
                painter,
                trail.steps.iter().copied().map(centre_of),
                0.06,
                colour,
            );
            for feet in trail.presses.iter().filter(|feet| view.contains(**feet)) {
                let arrowhead = [vector(-0.24, -0.16), vector(0.24, -0.16), vector(0.0, 0.3)];
                painter.fill(&arrowhead.map(|corner| centre_of(*feet) + corner), colour);
            }
        }
        for feet in self.deaths.iter().filter(|feet| view.contains(**feet)) {
            marks::blot(painter, blot_place(*feet), 0.42, SCARF.faded(0.7));
        }
    }
}
