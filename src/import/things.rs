//! A map's hazards, machines, ladders and text, as our pieces.

use super::drawing::Shape;
use super::motion::Motion;
use super::report::Topic;
use super::role::Role;
use super::sheet::{Sheet, coordinate, is_whole, merged};
use crate::geometry::{Bounds, Point, point, vector};
use crate::level::machines::{eraser, platform, rope, spring, track};
use crate::level::piece::{Kind, NOTE_TEXT, Piece, Value};
use crate::level::tiles::{Tile, middle_of};

/// A ladder gets a floor at its top and every so many tiles below, which any preset can jump.
const RUNG: usize = 2;

/// What is drawn as a point or a bare line is given a tile's size.
pub fn with_size(bounds: Bounds) -> Bounds {
    bounds.grown(
        bounds
            .size()
            .map(|side| if side == 0.0 { 0.5 } else { 0.0 }),
    )
}

/// What reaches only the cells that a box covers a fair part of.
fn core_of(bounds: &Bounds) -> Bounds {
    bounds.grown(-bounds.size().map(|side| (side / 2.0).min(0.49)))
}

impl Sheet {
    /// Whole cells are spikes, and all else keeps its outline.
    pub fn hazard(&mut self, shape: Shape) {
        match shape {
            Shape::Box(bounds) | Shape::Text(bounds, _) if bounds.size().amax() == 0.0 => {
                self.remark(
                    Topic::Guess,
                    "hazards that are points are made a tile across",
                );
                self.outline(Kind::Hazard, &with_size(bounds).corners());
            }
            Shape::Box(bounds) if bounds.size().amin() == 0.0 => {
                self.line(Kind::Hazard, &[bounds.min, bounds.max])
            }
            Shape::Box(bounds) if is_whole(&bounds.min) && is_whole(&bounds.max) => {
                for cell in self.cells_in(&bounds.padded(-0.5)) {
                    match self.blueprint.tiles.get(cell) {
                        Tile::Empty | Tile::Spikes => self.blueprint.tiles.set(cell, Tile::Spikes),
                        Tile::Solid => {
                            self.remark(Topic::Skipped, "cells of hazard inside the ground")
                        }
                        _ => self
                            .hazard_boxes
                            .push(Bounds::of([middle_of(cell)]).padded(0.5)),
                    }
                }
            }
            Shape::Box(bounds) | Shape::Text(bounds, _) => self.hazard_boxes.push(bounds),
            Shape::Line(points) if shape.is_open_line() => self.line(Kind::Hazard, &points),
            Shape::Polygon(points) | Shape::Line(points) => self.outline(Kind::Hazard, &points),
        }
    }

    pub fn finish_hazards(&mut self) {
        for bounds in merged(std::mem::take(&mut self.hazard_boxes)) {
            self.outline(Kind::Hazard, &bounds.corners());
        }
    }

    pub fn cover(&mut self, bounds: &Bounds, tile: Tile) {
        self.paint(&core_of(bounds), tile);
    }

    /// `motion` is in tiles.
    pub fn mover(&mut self, role: Role, is_one_way: bool, motion: &Motion) {
        let Motion {
            stops,
            loops,
            size,
            speed,
            guess,
            ..
        } = motion;
        let (kind, edge) = if role == Role::Eraser {
            (Kind::Eraser, -0.5)
        } else {
            (Kind::Platform, 0.5)
        };
        let mut path: Vec<Point> = stops
            .iter()
            .map(|at| (at + vector(0.0, size.y * edge)).map(coordinate))
            .collect();
        path.dedup();
        let mut piece = Piece::new(kind, path).with(&track::LOOP, Value::Flag(*loops));
        match *speed {
            Some(speed) => {
                self.remark(
                    Topic::Guess,
                    &format!("{} speeds are guessed to be pixels a second", kind.name()),
                );
                piece = piece.with_number(&track::SPEED, speed);
            }
            None => self.remark(
                Topic::Guess,
                &format!(
                    "{}s with no speed in pixels go 2 tiles a second",
                    kind.name()
                ),
            ),
        }
        if let Some(guess) = guess {
            self.remark(Topic::Guess, &format!("for the {}, {guess}", kind.name()));
        }
        self.add(match kind {
            Kind::Eraser => piece.with_pair(&eraser::SIZE, *size),
            _ => piece
                .with_number(&platform::WIDTH, size.x)
                .with(&platform::ONE_WAY, Value::Flag(is_one_way)),
        });
    }

    pub fn spring(&mut self, bounds: Bounds) {
        let (foot, size) = (
            point(bounds.centre().x, bounds.min.y).map(coordinate),
            with_size(bounds).size(),
        );
        self.remark(Topic::Guess, "springs have our usual stiffness");
        self.add(
            Piece::new(Kind::Spring, vec![foot])
                .with_number(&spring::WIDTH, size.x)
                .with_number(&spring::HEIGHT, size.y.max(1.0)),
        );
    }

    pub fn rope(&mut self, bounds: Bounds) {
        let piece = Piece::new(
            Kind::Rope,
            vec![point(bounds.centre().x, bounds.max.y).map(coordinate)],
        );
        self.add(if bounds.size().y > 0.0 {
            piece.with_number(&rope::LENGTH, bounds.size().y)
        } else {
            piece
        });
    }

    /// Stacked one-way floors: jump to climb, and Down with jump to come down.
    pub fn ladders(&mut self, boxes: Vec<Bounds>) {
        let mut taken = std::collections::BTreeSet::new();
        for bounds in boxes.into_iter().map(with_size) {
            taken.extend(self.cells_in(&core_of(&bounds)));
        }
        let column: Vec<_> = taken.into_iter().collect();
        for ladder in column.chunk_by(|a, b| (a.0, a.1 + 1) == *b) {
            for &cell in ladder.iter().rev().step_by(RUNG) {
                if self.blueprint.tiles.get(cell) == Tile::Empty {
                    self.blueprint.tiles.set(cell, Tile::OneWay);
                }
            }
        }
    }

    pub fn note(&mut self, shape: &Shape, name: Option<&String>) {
        let (bounds, text) = match (shape, name) {
            (Shape::Text(bounds, text), _) => (*bounds, text),
            (_, Some(name)) => (shape.bounds(), name),
            _ => return self.remark(Topic::Skipped, "notes with no text"),
        };
        let at = point(bounds.min.x, bounds.max.y - 0.5).map(coordinate);
        if text.chars().count() > 1000 {
            self.remark(Topic::Skipped, "text past a note's 1,000 characters");
        }
        self.add(
            Piece::new(Kind::Note, vec![at])
                .with(&NOTE_TEXT, Value::Text(text.chars().take(1000).collect())),
        );
    }
}
