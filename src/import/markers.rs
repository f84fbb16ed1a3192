//! Finding free cells for the start, the goal, checkpoints and stars.

use super::report::Topic;
use super::sheet::Sheet;
use crate::file::Error;
use crate::geometry::{Bounds, Point, point};
use crate::level::tiles::{Cell, Tile, cell_at, foot_of, middle_of};
use crate::level::{Level, MOST_OF_A_TILE};

impl Sheet {
    fn is_free(&self, ground: &Level, cell: Cell) -> bool {
        let tiles = &self.blueprint.tiles;
        tiles.holds(cell)
            && tiles.get(cell) == Tile::Empty
            && ground.room_at(foot_of(cell), 0).is_some()
    }

    /// The free cell nearest to `cell`, looking up before sideways.
    fn free_near(&self, ground: &Level, (x, y): Cell) -> Option<Cell> {
        let near = [0, 1, 2, -1]
            .into_iter()
            .flat_map(|dy| [0, 1, -1].map(|dx| (dx, dy)));
        let mut near: Vec<(i32, i32)> = near.collect();
        near.sort_by_key(|(dx, dy)| dx.abs() * 3 + dy.abs());
        near.into_iter()
            .map(|(dx, dy)| (x + dx, y + dy))
            .find(|&cell| self.is_free(ground, cell))
    }

    pub(super) fn has_room_near(&self, ground: &Level, feet: Point) -> bool {
        self.free_near(ground, standing_cell(&Bounds::of([feet])))
            .is_some()
    }

    /// The cell in which a body let go at `cell` comes to stand, if it does and that is safe.
    fn resting_cell(&self, ground: &Level, (x, y): Cell) -> Option<Cell> {
        let floor = ground.ground_below(foot_of((x, y)), 0)?.contact.y;
        let lowest = (floor - 0.2).ceil().min(f64::from(y)) as i32;
        (lowest..=y)
            .all(|y| self.is_free(ground, (x, y)))
            .then_some((x, lowest))
    }

    pub(super) fn start(
        &mut self,
        ground: &Level,
        marked: Option<Bounds>,
        count: usize,
        pixels: f64,
    ) -> Result<(), Error> {
        let near_mark = marked.and_then(|bounds| self.free_near(ground, standing_cell(&bounds)));
        let tiles = &self.blueprint.tiles;
        let mut leftmost = (0..tiles.width).flat_map(|x| (0..tiles.height).map(move |y| (x, y)));
        let has_floor = |&(x, y): &Cell| {
            // This test is the quick one, and a floor that is not a tile is found by the next.
            let may_have_floor =
                tiles.get((x, y - 1)) != Tile::Empty || !self.blueprint.pieces.is_empty();
            may_have_floor
                && self.is_free(ground, (x, y))
                && !ground.is_deadly(&Bounds::of([middle_of((x, y))]).padded(0.45))
                && self.resting_cell(ground, (x, y)) == Some((x, y))
        };
        let Some(cell) = near_mark.or_else(|| leftmost.find(has_floor)) else {
            return Err(Error::new(
                "there is nowhere to start",
                "mark an object `start`, give --start X,Y, or choose the ground with --role",
            ));
        };
        let resting = self.resting_cell(ground, cell);
        let (x, y) = resting.unwrap_or(cell);
        self.blueprint.tiles.set((x, y), Tile::Start);
        let why = match near_mark {
            None => "a guess, as none is marked in the open",
            Some(_) if resting.is_none() => "at its mark, with no safe ground under it",
            Some(_) if count > 1 => "by the first of several marks",
            Some(_) => "on the ground by its mark",
        };
        self.remark(
            Topic::Start,
            &format!("at {x}, {y}, {why}; --start chooses another"),
        );
        if let Some(height) = marked
            .map(|bounds| bounds.size().y)
            .filter(|height| *height > 3.0)
        {
            let scale = (height * pixels).round();
            let sizes = format!("the map's hero is {height} tiles tall and ours is 0.9");
            self.remark(
                Topic::Hint,
                &format!("{sizes}: --scale {scale} would match them"),
            );
        }
        Ok(())
    }

    pub(super) fn mark_all(&mut self, ground: &Level, tile: Tile, marks: &[Bounds]) {
        let allowed = marks.iter().take(MOST_OF_A_TILE);
        let skipped = marks.len() - allowed.filter(|mark| self.mark(ground, tile, mark)).count();
        if skipped > 0 {
            let why = format!("in rock, off the map, or past {MOST_OF_A_TILE}");
            self.remark(
                Topic::Skipped,
                &format!("{skipped} `{}` marks: {why}", tile.glyph()),
            );
        } else if marks.is_empty() && tile == Tile::Goal {
            let advice = "the level can be played but not finished; --goal X,Y places one";
            self.remark(Topic::NoGoal, advice);
        }
    }

    fn mark(&mut self, ground: &Level, tile: Tile, bounds: &Bounds) -> bool {
        let cell = if tile == Tile::Star {
            cell_at(bounds.centre())
        } else {
            standing_cell(bounds)
        };
        self.free_near(ground, cell)
            .map(|cell| self.blueprint.tiles.set(cell, tile))
            .is_some()
    }
}

/// The cell at the foot of a marker.
fn standing_cell(bounds: &Bounds) -> Cell {
    cell_at(point(bounds.centre().x, bounds.min.y + 0.25))
}
