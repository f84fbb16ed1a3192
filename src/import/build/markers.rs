//! Finding free cells for the start, the goal, checkpoints and stars.

use super::Builder;
use super::scaled_map::ScaledMap;
use crate::file::Error;
use crate::geometry::{Bounds, point};
use crate::import::choices::{Choices, position};
use crate::import::role::Role;
use crate::level::tiles::{Cell, Tile, cell_at, foot_of, middle_of};
use crate::level::{Level, MOST_OF_A_TILE};

/// The steps from a mark to the cells that may stand in for it, in order: up comes before sideways.
#[rustfmt::skip]
const NEARBY: [Cell; 12] = [
    (0, 0), (0, 1), (0, -1), (0, 2), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (1, 2), (-1, 2),
];
/// In tiles: how far a mark's foot, or a start's, may be sunk in the floor under it.
const MARK_SINKING: f64 = 0.25;
const START_SINKING: f64 = 0.2;
/// In tiles.
const HERO_HEIGHT: f64 = 0.9;
/// In tiles. A start that is drawn taller than this suggests that the scale is wrong.
const TALLEST_START: f64 = 3.0;

struct Markers<'a> {
    level: &'a mut Builder,
    /// The level before any marker, to ask where a body has room.
    ground: Level,
}

pub fn add_markers(level: &mut Builder, map: &ScaledMap, choices: &Choices) -> Result<(), Error> {
    let ground = Level::build(level.blueprint.clone());
    let mut markers = Markers { level, ground };
    let mut starts = map.boxes(Role::Start);
    starts.extend(markers.typed_place("--start", &choices.start)?);
    markers.add_start(&starts, map.scale.y)?;
    let mut goals = map.boxes(Role::Goal);
    if let Some(place) = markers.typed_place("--goal", &choices.goal)? {
        let text = format!(
            "in the free cell nearest to {}, {}, by --goal",
            place.min.x, place.min.y
        );
        markers.level.remark("goal", &text);
        goals.push(place);
    }
    if goals.is_empty() {
        let advice = "the level can be played but not finished; --goal X,Y places one";
        markers.level.remark("no goal", advice);
    }
    markers.add_all(Tile::Goal, &goals);
    markers.add_all(Tile::Checkpoint, &map.boxes(Role::Checkpoint));
    markers.add_all(Tile::Star, &map.boxes(Role::Star));
    Ok(())
}

/// The cell at the foot of a mark.
fn standing_cell(mark: &Bounds) -> Cell {
    cell_at(point(mark.centre().x, mark.min.y + MARK_SINKING))
}

impl Markers<'_> {
    fn is_free(&self, cell: Cell) -> bool {
        let tiles = &self.level.blueprint.tiles;
        tiles.holds(cell)
            && tiles.get(cell) == Tile::Empty
            && self.ground.room_at(foot_of(cell), 0).is_some()
    }

    fn free_near(&self, (x, y): Cell) -> Option<Cell> {
        let mut nearby = NEARBY.iter().map(|(dx, dy)| (x + dx, y + dy));
        nearby.find(|&cell| self.is_free(cell))
    }

    /// The cell in which a body let go at this one comes to stand, if it does and that is safe.
    fn resting_cell(&self, (x, y): Cell) -> Option<Cell> {
        let floor = self.ground.ground_below(foot_of((x, y)), 0)?.contact.y;
        let lowest = (floor - START_SINKING).ceil().min(f64::from(y)) as i32;
        (lowest..=y)
            .all(|y| self.is_free((x, y)))
            .then_some((x, lowest))
    }

    fn is_safe_start(&self, cell @ (x, y): Cell) -> bool {
        let blueprint = &self.level.blueprint;
        // This quick test spares most cells the others.
        let may_have_floor =
            blueprint.tiles.get((x, y - 1)) != Tile::Empty || !blueprint.pieces.is_empty();
        may_have_floor
            && self.is_free(cell)
            && !self
                .ground
                .is_deadly(&Bounds::of([middle_of(cell)]).padded(HERO_HEIGHT / 2.0))
            && self.resting_cell(cell) == Some(cell)
    }

    /// The place that follows `flag`, if it is given as one.
    fn typed_place(&self, flag: &str, typed: &Option<String>) -> Result<Option<Bounds>, Error> {
        let Some(feet) = typed.as_deref().and_then(position) else {
            return Ok(None);
        };
        let tiles = &self.level.blueprint.tiles;
        if !tiles.holds(cell_at(feet)) {
            let help = format!(
                "x runs from 0 to {}, and y up from 0 to {}",
                tiles.width, tiles.height
            );
            return Err(Error::new(format!("{flag} is outside the map"), help));
        }
        let place = Bounds::of([feet]);
        if self.free_near(standing_cell(&place)).is_none() {
            let message = format!("{flag} is inside the ground");
            return Err(Error::new(message, "choose a place in the open"));
        }
        Ok(Some(place))
    }

    /// It goes by the first of the `marks`, or else on the leftmost safe floor.
    fn add_start(&mut self, marks: &[Bounds], pixels_per_tile: f64) -> Result<(), Error> {
        let near_mark = marks
            .first()
            .and_then(|mark| self.free_near(standing_cell(mark)));
        let tiles = &self.level.blueprint.tiles;
        let mut from_left = (0..tiles.width).flat_map(|x| (0..tiles.height).map(move |y| (x, y)));
        let Some(cell) = near_mark.or_else(|| from_left.find(|&cell| self.is_safe_start(cell)))
        else {
            let help = "mark an object `start`, give --start X,Y, or choose the ground with --role";
            return Err(Error::new("there is nowhere to start", help));
        };
        let resting = self.resting_cell(cell);
        let (x, y) = resting.unwrap_or(cell);
        self.level.blueprint.tiles.set((x, y), Tile::Start);
        let why = match near_mark {
            None => "a guess, as none is marked in the open",
            Some(_) if resting.is_none() => "at its mark, with no safe ground under it",
            Some(_) if marks.len() > 1 => "by the first of several marks",
            Some(_) => "on the ground by its mark",
        };
        self.level.remark(
            "start",
            &format!("at {x}, {y}, {why}; --start chooses another"),
        );
        let height = marks.first().map_or(0.0, |mark| mark.size().y);
        if height > TALLEST_START {
            let scale = (height * pixels_per_tile).round();
            let hint = format!(
                "the map's hero is {height} tiles tall and ours is {HERO_HEIGHT}: --scale {scale} would match them"
            );
            self.level.remark("hint", &hint);
        }
        Ok(())
    }

    fn add_all(&mut self, tile: Tile, marks: &[Bounds]) {
        let mut skipped = marks.len();
        for mark in marks.iter().take(MOST_OF_A_TILE) {
            let cell = if tile == Tile::Star {
                cell_at(mark.centre())
            } else {
                standing_cell(mark)
            };
            if let Some(free) = self.free_near(cell) {
                self.level.blueprint.tiles.set(free, tile);
                skipped -= 1;
            }
        }
        if skipped > 0 {
            let glyph = tile.glyph();
            self.level.skipped(&format!(
                "{skipped} `{glyph}` marks: in rock, off the map, or past {MOST_OF_A_TILE}"
            ));
        }
    }
}
