//! Setting a drawing down as a level: its frame, its scale, and the order in which it is drawn.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::choices::{Choices, position};
use super::drawing::{Drawing, Form, Part, Shape, oversized};
use super::motion::{Motion, Mover, TRAVEL, length_in_pixels};
use super::report::{Report, Topic, UsedMeasures};
use super::role::{Measure, Role};
use super::sheet::{SNAP, Sheet, merged, snapped};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::blueprint::Blueprint;
use crate::level::tiles::{Tile, Tiles, cell_at};
use crate::level::{Level, MOST_PENCIL};

/// The map's own pixels, and the level's tiles.
struct Raster<'a> {
    drawing: &'a Drawing,
    /// The pixel at the level's bottom left corner, and the pixels to a tile.
    origin: Point,
    scale: Vector,
}

struct MovingThing {
    parts: Rc<[usize]>,
    shapes: Vec<Shape>,
}

/// In all that is used of a map.
const MOST_SHAPES: usize = 8_000_000;

impl Raster<'_> {
    fn to_level(&self, at: Point) -> Point {
        point(
            snapped((at.x - self.origin.x) / self.scale.x),
            snapped((self.origin.y - at.y) / self.scale.y),
        )
    }

    fn each_shape(&self, role: Role, mut visit: impl FnMut(&Part, Shape)) -> Result<(), Error> {
        self.drawing.each_placing(
            |part| part.verdict.role == Some(role),
            |part, shapes, offset| {
                for shape in shapes.iter().filter(|shape| shape.is_finite()) {
                    visit(
                        &self.drawing.parts[part],
                        shape.mapped(|at| self.to_level(at + offset)),
                    );
                }
            },
        )
    }

    /// Each thing's shapes, in pixels. A tile with several collision shapes is one thing.
    fn each_thing(
        &self,
        role: Role,
        mut visit: impl FnMut(usize, Vec<Shape>),
    ) -> Result<(), Error> {
        let (parts, mut last) = (&self.drawing.parts, None::<(usize, Vec<Shape>)>);
        let mut finish = |thing: Option<(usize, Vec<Shape>)>| {
            if let Some((part, shapes)) = thing
                && shapes.iter().all(Shape::is_finite)
            {
                visit(part, shapes);
            }
        };
        self.drawing.each_placing(
            |part| part.verdict.role == Some(role),
            |part, shapes, offset| {
                let joins =
                    |earlier: &mut (usize, _)| earlier.0 + 1 == part && parts[part].is_continuation;
                let mut all = last.take_if(joins).map_or(Vec::new(), |earlier| earlier.1);
                all.extend(shapes.iter().map(|shape| shape.mapped(|at| at + offset)));
                finish(last.replace((part, all)));
            },
        )?;
        finish(last);
        Ok(())
    }

    /// The box round the shapes, in tiles.
    fn box_round(&self, shapes: &[Shape]) -> Bounds {
        let Bounds { min, max } = Shape::bounds_of(shapes);
        Bounds::of([min, max].map(|at| self.to_level(at)))
    }

    fn boxes(&self, role: Role) -> Result<Vec<Bounds>, Error> {
        let mut boxes = Vec::new();
        self.each_thing(role, |_, shapes| boxes.push(self.box_round(&shapes)))?;
        Ok(boxes)
    }

    /// Each hangs from its top, and is as long as a property says or else as it is drawn.
    fn ropes(&self, sheet: &mut Sheet, used: &mut UsedMeasures) -> Result<(), Error> {
        let mut boxes = Vec::new();
        self.each_thing(Role::Rope, |part, shapes| {
            let mut bounds = self.box_round(&shapes);
            let length = self
                .drawing
                .measures
                .number(&self.drawing.parts[part], Measure::Length);
            if let Some(length) = length.filter(|length| *length > 0.0) {
                bounds.min.y = bounds.max.y - length_in_pixels(length, self.scale.y) / self.scale.y;
                sheet.remark(
                    Topic::Guess,
                    "a rope's length is guessed to be pixels, or tiles if under a tile",
                );
                used.insert((part, Measure::Length));
            }
            boxes.push(bounds);
        })?;
        for bounds in merged(boxes) {
            sheet.rope(bounds);
        }
        Ok(())
    }

    /// Each with the parts that it is made of: tiles side by side that are told to move alike move as one.
    fn moving_things(&self, role: Role) -> Result<Vec<MovingThing>, Error> {
        let (mut things, mut tiles) = (Vec::new(), BTreeMap::<_, (BTreeSet<_>, Vec<_>)>::new());
        self.each_thing(role, |index, shapes| {
            let part = &self.drawing.parts[index];
            if part.form == Form::Object {
                return things.push(MovingThing {
                    parts: Rc::new([index]),
                    shapes,
                });
            }
            let travel = TRAVEL.map(|measure| {
                self.drawing
                    .measures
                    .number(part, measure)
                    .map(f64::to_bits)
            });
            let (parts, boxes) = tiles.entry((part.layer, travel)).or_default();
            parts.insert(index);
            boxes.push(Shape::bounds_of(&shapes));
        })?;
        for (parts, boxes) in tiles.into_values() {
            let parts: Rc<[usize]> = parts.into_iter().collect();
            let thing = |bounds| MovingThing {
                parts: Rc::clone(&parts),
                shapes: vec![Shape::Box(bounds)],
            };
            things.extend(merged(boxes).into_iter().map(thing));
        }
        Ok(things)
    }

    fn movers(&self, role: Role, sheet: &mut Sheet, used: &mut UsedMeasures) -> Result<(), Error> {
        let drawing = self.drawing;
        let usual_size = if role == Role::Platform {
            vector(3.0, 0.5)
        } else {
            vector(1.0, 1.0)
        };
        for MovingThing { parts, shapes } in self.moving_things(role)? {
            let part = &drawing.parts[parts[0]];
            let fault = part
                .path
                .as_deref()
                .and_then(|path| match path.is_finite() {
                    true => (path.corners() > 1000).then_some("has over 1,000 points"),
                    false => Some("is not in numbers, as on a grid of size 0"),
                });
            if let Some(fault) = fault {
                sheet.remark(Topic::Skipped, &format!("moving things whose path {fault}"));
                continue;
            }
            let mover = Mover {
                part,
                measures: &drawing.measures,
                shapes: &shapes,
                tile: self.scale,
                usual_size: usual_size.component_mul(&self.scale),
                bottom: drawing.frame.map_or(self.origin.y, |frame| frame.max.y),
            };
            let motion = mover.motion();
            for measure in &motion.measures {
                if used.insert((parts[0], *measure)) {
                    used.extend(parts.iter().map(|part| (*part, *measure)));
                }
            }
            let marks = part
                .all_marks()
                .chain(&*part.layer_marks)
                .filter(|mark| mark.is_on());
            let mut names = (marks.map(|mark| &*mark.name))
                .chain(part.names.iter().map(String::as_str))
                .chain(drawing.layers[part.layer].names.iter().map(|name| &**name));
            let is_one_way = names.any(|name| Role::OneWay.is_in(name));
            let in_tiles = Motion {
                stops: motion.stops.iter().map(|at| self.to_level(*at)).collect(),
                size: motion.size.component_div(&self.scale),
                speed: motion.speed.map(|speed| speed / self.scale.x),
                ..motion
            };
            sheet.mover(role, is_one_way, &in_tiles);
        }
        Ok(())
    }

    fn draw(&self, sheet: &mut Sheet, used: &mut UsedMeasures) -> Result<(), Error> {
        self.each_shape(Role::WholeCell, |_, shape| sheet.ground(shape))?;
        self.each_shape(Role::Ground, |_, shape| sheet.ground(shape))?;
        self.each_shape(Role::OneWay, |_, shape| sheet.one_way(shape))?;
        sheet.finish_ground()?;
        self.boxes(Role::Crumbling)?
            .iter()
            .for_each(|shape| sheet.cover(shape, Tile::Pencil));
        for cell in sheet
            .blueprint
            .tiles
            .find(Tile::Pencil)
            .into_iter()
            .skip(MOST_PENCIL)
        {
            sheet.blueprint.tiles.set(cell, Tile::Solid);
            sheet.remark(Topic::Ground, "from crumbling blocks past a level's limit");
        }
        sheet.ladders(self.boxes(Role::Ladder)?);
        merged(self.boxes(Role::Spring)?)
            .into_iter()
            .for_each(|shape| sheet.spring(shape));
        self.ropes(sheet, used)?;
        self.movers(Role::Platform, sheet, used)?;
        self.movers(Role::Eraser, sheet, used)?;
        self.each_shape(Role::Note, |part, shape| {
            sheet.note(&shape, part.called().next())
        })?;
        self.each_shape(Role::Hazard, |_, shape| sheet.hazard(shape))?;
        sheet.finish_hazards();
        if sheet.is_overworked() {
            return Err(Error::new(
                "the map's shapes are too many and too large to draw",
                "simplify them, or split the map",
            ));
        }
        sheet
            .blueprint
            .pieces
            .sort_by_key(|piece| piece.kind as usize);
        Ok(())
    }
}

fn check_size(drawing: &Drawing) -> Result<(), Error> {
    let stamps = drawing
        .grids
        .iter()
        .flat_map(|grid| grid.stamps.values().flatten());
    let corners: HashMap<_, usize> = stamps
        .map(|(part, shapes)| (*part, shapes.iter().map(Shape::corners).sum()))
        .collect();
    let shapes = corners
        .iter()
        .filter(|counted| drawing.parts[*counted.0].is_used())
        .map(|(part, shapes)| shapes * drawing.parts[*part].count);
    if shapes.sum::<usize>() > MOST_SHAPES {
        let help = "leave out some layers with --role NAME=ignore, or split the map";
        return Err(Error::new(
            format!("the layers in use may have {MOST_SHAPES} tiles and corners in all"),
            help,
        ));
    }
    Ok(())
}

/// `pixels_per_tile` stands in for the map's own grid.
pub fn build(
    drawing: &Drawing,
    choices: &Choices,
    pixels_per_tile: Option<f64>,
    report: &mut Report,
) -> Result<(Blueprint, UsedMeasures), Error> {
    check_size(drawing)?;
    let has_pixels = drawing.parts.iter().all(|part| part.form != Form::Symbol);
    let scale = pixels_per_tile
        .filter(|_| has_pixels)
        .map_or(drawing.grid, Vector::repeat);
    let (origin, tiles) = frame(drawing, scale)?;
    report.size = [tiles.width, tiles.height];
    report.scale = has_pixels.then_some(scale);
    let raster = Raster {
        drawing,
        origin,
        scale,
    };
    let mut sheet = Sheet::new(Blueprint {
        name: drawing.name.chars().take(200).collect(),
        tiles,
        ..Blueprint::default()
    });
    let mut used = UsedMeasures::new();
    raster.draw(&mut sheet, &mut used)?;

    let ground = Level::build(sheet.blueprint.clone());
    let mut starts = raster.boxes(Role::Start)?;
    starts.extend(typed_place(
        "--start",
        choices.start.as_deref(),
        &sheet,
        &ground,
    )?);
    sheet.start(&ground, starts.first().copied(), starts.len(), scale.y)?;
    let mut goals = raster.boxes(Role::Goal)?;
    if let Some(place) = typed_place("--goal", choices.goal.as_deref(), &sheet, &ground)? {
        sheet.remark(
            Topic::Goal,
            &format!(
                "in the free cell nearest to {}, {}, by --goal",
                place.min.x, place.min.y
            ),
        );
        goals.push(place);
    }
    sheet.mark_all(&ground, Tile::Goal, &goals);
    sheet.mark_all(&ground, Tile::Checkpoint, &raster.boxes(Role::Checkpoint)?);
    sheet.mark_all(&ground, Tile::Star, &raster.boxes(Role::Star)?);
    report.remarks = sheet.remarks;
    Ok((sheet.blueprint, used))
}

/// The place that follows `flag`, if it is given as one.
fn typed_place(
    flag: &str,
    typed: Option<&str>,
    sheet: &Sheet,
    ground: &Level,
) -> Result<Option<Bounds>, Error> {
    let Some(feet) = typed.and_then(position) else {
        return Ok(None);
    };
    let tiles = &sheet.blueprint.tiles;
    if !tiles.holds(cell_at(feet)) {
        let help = format!(
            "x runs from 0 to {}, and y up from 0 to {}",
            tiles.width, tiles.height
        );
        return Err(Error::new(format!("{flag} is outside the map"), help));
    }
    if !sheet.has_room_near(ground, feet) {
        return Err(Error::new(
            format!("{flag} is inside the ground"),
            "choose a place in the open",
        ));
    }
    Ok(Some(Bounds::of([feet])))
}

/// The pixel that becomes the level's bottom left corner, and an empty map of the right size.
fn frame(drawing: &Drawing, scale: Vector) -> Result<(Point, Tiles), Error> {
    if scale.iter().any(|side| !side.is_finite() || *side <= 0.0) {
        return Err(Error::new(
            "the map's tiles have no size",
            "give one in pixels with --scale",
        ));
    }
    // Ground that starts at the bottom edge or under it would be out of sight, or a fatal fall away.
    let deepest = drawing
        .frame
        .map_or(f64::MAX, |frame| frame.max.y + 16.0 * scale.y);
    let (mut content, mut lowest_top) = (Bounds::of([]), f64::MIN);
    drawing.each_placing(Part::is_used, |_, shapes, offset| {
        for bounds in shapes
            .iter()
            .filter(|shape| shape.is_finite())
            .map(Shape::bounds)
        {
            let (min, max) = (bounds.min + offset, bounds.max + offset);
            content = Bounds {
                min: content.min.inf(&min),
                max: content.max.sup(&max),
            };
            lowest_top = if min.y < deepest {
                lowest_top.max(min.y)
            } else {
                lowest_top
            };
        }
    })?;
    let in_tiles = |at: Point| Point::from(at.coords.component_div(&scale));
    let mut frame = drawing.frame.unwrap_or(Bounds {
        min: content.min - vector(0.0, 2.0 * scale.y),
        ..content
    });
    if lowest_top > frame.max.y - SNAP * scale.y {
        frame.max.y = lowest_top + scale.y;
    }
    let min = in_tiles(frame.min).map(|side| (side + SNAP).floor());
    let max = in_tiles(frame.max).map(|side| (side - SNAP).ceil());
    let size = max - min;
    if !(size.x >= 1.0 && size.y >= 1.0) {
        return Err(Error::new(
            "the map is empty",
            "draw some ground in it, or lower --scale",
        ));
    }
    if size.amax() > 1e6 || !Tiles::fits_limits(size.x as usize, size.y as usize) {
        return Err(oversized(size.x, size.y));
    }
    Ok((
        point(min.x * scale.x, max.y * scale.y),
        Tiles::new(size.x as usize, size.y as usize),
    ))
}
