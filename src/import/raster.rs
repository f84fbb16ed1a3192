//! Setting a drawing down as a level: its frame, its scale, and the order in which it is drawn.

use std::collections::{BTreeMap, HashMap};

use super::drawing::{Drawing, Form, Part, Shape, oversized};
use super::motion::Motion;
use super::sheet::{SNAP, Sheet, merged, snapped};
use super::vocabulary::Role;
use super::{Choices, remark};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::blueprint::Blueprint;
use crate::level::tiles::{Tile, Tiles, cell_at};
use crate::level::{Level, MOST_PENCIL};

/// `X,Y`, as typed after a flag.
pub fn position(typed: &str) -> Option<Point> {
    let (x, y) = typed.split_once(',')?;
    let [x, y] = [x, y].map(|part| {
        part.trim()
            .parse::<f64>()
            .ok()
            .filter(|value| value.is_finite())
    });
    Some(point(x?, y?))
}

/// The map's own pixels, and the level's tiles.
struct Raster<'a> {
    drawing: &'a Drawing,
    /// The pixel at the level's bottom left corner, and the pixels to a tile.
    origin: Point,
    scale: Vector,
}

/// In all that is used of a map.
const MOST_SHAPES: usize = 8_000_000;

impl<'a> Raster<'a> {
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
                for shape in shapes.iter().filter(|it| it.is_finite()) {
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
        mut visit: impl FnMut(&'a Part, Vec<Shape>),
    ) -> Result<(), Error> {
        let (parts, mut last) = (&self.drawing.parts, None::<(usize, Vec<Shape>)>);
        let mut finish = |thing: Option<(usize, Vec<Shape>)>| {
            let thing = thing.filter(|it| it.1.iter().all(Shape::is_finite));
            thing
                .into_iter()
                .for_each(|(part, shapes)| visit(&parts[part], shapes));
        };
        self.drawing.each_placing(
            |part| part.verdict.role == Some(role),
            |part, shapes, offset| {
                let joins = |it: &mut (usize, _)| it.0 + 1 == part && parts[part].is_continuation;
                let mut all = last.take_if(joins).map_or(Vec::new(), |it| it.1);
                all.extend(shapes.iter().map(|it| it.mapped(|at| at + offset)));
                finish(last.replace((part, all)));
            },
        )?;
        finish(last);
        Ok(())
    }

    /// The box round each thing, in tiles.
    fn boxes(&self, role: Role) -> Result<Vec<Bounds>, Error> {
        let mut boxes = Vec::new();
        self.each_thing(role, |_, shapes| {
            let Bounds { min, max } = Shape::bounds_of(&shapes);
            boxes.push(Bounds::of([min, max].map(|at| self.to_level(at))));
        })?;
        Ok(boxes)
    }

    /// Tiles side by side that are told to move alike move as one.
    fn movers(&self, role: Role, sheet: &mut Sheet) -> Result<(), Error> {
        let (drawing, mut placings, mut tiles) = (self.drawing, Vec::new(), BTreeMap::new());
        self.each_thing(role, |part, shapes| match part.form {
            Form::Object => placings.push((part, shapes)),
            _ => {
                let alike = tiles.entry((part.layer, part.travel().map(|it| it.map(f64::to_bits))));
                alike
                    .or_insert((part, Vec::new()))
                    .1
                    .push(Shape::bounds_of(&shapes));
            }
        })?;
        for (part, boxes) in tiles.into_values() {
            placings.extend(
                merged(boxes)
                    .into_iter()
                    .map(|it| (part, vec![Shape::Box(it)])),
            );
        }
        let usual = if role == Role::Platform {
            vector(3.0, 0.5)
        } else {
            vector(1.0, 1.0)
        };
        let floor = drawing.frame.map_or(self.origin.y, |it| it.max.y);
        for (part, shapes) in placings {
            let fault = part
                .path
                .as_deref()
                .and_then(|path| match path.is_finite() {
                    true => (path.corners() > 1000).then_some("has over 1,000 points"),
                    false => Some("is not in numbers, as on a grid of size 0"),
                });
            if let Some(fault) = fault {
                sheet.remark("skipped", &format!("moving things whose path {fault}"));
                continue;
            }
            let motion = Motion::of(
                part,
                &shapes,
                [self.scale, usual.component_mul(&self.scale)],
                floor,
            );
            let marks = part
                .all_marks()
                .chain(&*part.layer_marks)
                .filter(|it| it.is_on());
            let names = marks
                .map(|it| &*it.name)
                .chain(part.names.iter().map(|it| &**it));
            let is_one_way = names
                .chain(drawing.layers[part.layer].names.iter().map(|it| &**it))
                .any(|it| Role::OneWay.is_in(it));
            let in_tiles = Motion {
                stops: motion.stops.iter().map(|at| self.to_level(*at)).collect(),
                size: motion.size.component_div(&self.scale),
                speed: motion.speed.map(|it| it / self.scale.x),
                ..motion
            };
            sheet.mover(role, is_one_way, &in_tiles);
        }
        Ok(())
    }

    fn draw(&self, sheet: &mut Sheet) -> Result<(), Error> {
        self.each_shape(Role::Ground, |_, shape| sheet.ground(shape))?;
        self.each_shape(Role::OneWay, |_, shape| sheet.one_way(shape))?;
        sheet.finish_ground()?;
        self.boxes(Role::Crumbling)?
            .iter()
            .for_each(|it| sheet.cover(it, Tile::Pencil));
        for cell in sheet
            .blueprint
            .tiles
            .find(Tile::Pencil)
            .into_iter()
            .skip(MOST_PENCIL)
        {
            sheet.blueprint.tiles.set(cell, Tile::Solid);
            sheet.remark("ground", "from crumbling blocks past a level's limit");
        }
        sheet.ladders(self.boxes(Role::Ladder)?);
        merged(self.boxes(Role::Spring)?)
            .into_iter()
            .for_each(|it| sheet.spring(it));
        merged(self.boxes(Role::Rope)?)
            .into_iter()
            .for_each(|it| sheet.rope(it));
        self.movers(Role::Platform, sheet)?;
        self.movers(Role::Eraser, sheet)?;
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

/// With the level come a line on its size, and what else is worth saying.
pub fn set_down(
    drawing: &Drawing,
    choices: &Choices,
) -> Result<(Blueprint, String, Vec<String>), Error> {
    let stamps = drawing
        .grids
        .iter()
        .flat_map(|it| it.stamps.values().flatten());
    let corners: HashMap<_, usize> = stamps
        .map(|(part, shapes)| (*part, shapes.iter().map(Shape::corners).sum()))
        .collect();
    let shapes = corners
        .iter()
        .filter(|it| drawing.parts[*it.0].is_used())
        .map(|(part, it)| it * drawing.parts[*part].count);
    if shapes.sum::<usize>() > MOST_SHAPES {
        let help = "leave out some layers with --role NAME=ignore, or split the map";
        return Err(Error::new(
            format!("the layers in use may have {MOST_SHAPES} tiles and corners in all"),
            help,
        ));
    }
    let scale = choices.scale.map_or(drawing.grid, Vector::repeat);
    let (origin, tiles) = frame(drawing, scale)?;
    let (width, height) = (tiles.width, tiles.height);
    let size = format!(
        "{width} × {height} tiles, at {} × {} pixels a tile",
        scale.x, scale.y
    );
    let (raster, name) = (
        Raster {
            drawing,
            origin,
            scale,
        },
        drawing.name.chars().take(200).collect(),
    );
    let mut sheet = Sheet::new(Blueprint {
        name,
        tiles,
        ..Blueprint::default()
    });
    raster.draw(&mut sheet)?;

    let (ground, starts) = (
        Level::build(sheet.blueprint.clone()),
        raster.boxes(Role::Start)?,
    );
    let typed = choices.start.as_deref().and_then(position);
    if typed.is_some_and(|feet| !sheet.blueprint.tiles.holds(cell_at(feet))) {
        return Err(Error::new(
            "--start is outside the map",
            format!("x runs from 0 to {width}, and y up from 0 to {height}"),
        ));
    }
    if typed.is_some_and(|feet| !sheet.has_room_near(&ground, feet)) {
        return Err(Error::new(
            "--start is inside the ground",
            "choose a place in the open",
        ));
    }
    sheet.start(
        &ground,
        typed
            .map(|feet| Bounds::of([feet]))
            .or(starts.first().copied()),
        starts.len(),
        scale.y,
    )?;
    for (role, tile) in [
        (Role::Goal, Tile::Goal),
        (Role::Checkpoint, Tile::Checkpoint),
        (Role::Star, Tile::Star),
    ] {
        sheet.mark_all(&ground, tile, &raster.boxes(role)?);
    }
    let remarks = sheet.remarks();
    Ok((
        sheet.blueprint,
        remark("size", format!("{size}; --scale changes that")),
        remarks,
    ))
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
        .map_or(f64::MAX, |it| it.max.y + 16.0 * scale.y);
    let (mut content, mut lowest_top) = (Bounds::of([]), f64::MIN);
    drawing.each_placing(Part::is_used, |_, shapes, offset| {
        for bounds in shapes.iter().filter(|it| it.is_finite()).map(Shape::bounds) {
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
