//! Setting a drawing down as a level: its frame, its scale, and the order in which it is drawn.

use super::sheet::{SNAP, Sheet, snapped};
use super::tmx_files::oversized;
use super::{Choices, Drawing, Role, Shape, remark};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::Level;
use crate::level::blueprint::Blueprint;
use crate::level::tiles::{Tile, Tiles, cell_at};

/// `X,Y`, as typed after a flag.
pub fn position(typed: &str) -> Option<Point> {
    let (x, y) = typed.split_once(',')?;
    let [x, y] =
        [x, y].map(|part| part.trim().parse::<f64>().ok().filter(|value| value.is_finite()));
    Some(point(x?, y?))
}

pub fn set_down(drawing: &mut Drawing, choices: &Choices) -> Result<Blueprint, Error> {
    let scale = choices.scale.map_or(drawing.grid, Vector::repeat);
    let (origin, tiles) = frame(drawing, scale)?;
    let (width, height) = (tiles.width, tiles.height);
    let size = format!("{width} × {height} tiles, at {} × {} pixels a tile", scale.x, scale.y);
    drawing.notes.insert(0, remark("size", format!("{size}; --scale changes that")));
    let to_level = |at: Point| {
        point(snapped((at.x - origin.x) / scale.x), snapped((origin.y - at.y) / scale.y))
    };
    let shapes_of = |role: Option<Role>| {
        let batches = drawing.batches.iter().filter(move |batch| batch.role == role);
        let shapes = batches
            .flat_map(|batch| &batch.shapes)
            .filter(|shape| shape.bounds().size().iter().all(|side| side.is_finite()));
        shapes.map(|shape| shape.mapped(to_level))
    };

    let name = drawing.name.chars().take(200).collect();
    let mut sheet = Sheet::new(Blueprint { name, tiles, ..Blueprint::default() });
    shapes_of(Some(Role::Ground)).for_each(|shape| sheet.ground(shape));
    shapes_of(Some(Role::OneWay)).for_each(|shape| sheet.one_way(shape));
    sheet.finish_ground()?;
    shapes_of(Some(Role::Hazard)).for_each(|shape| sheet.hazard(&shape.bounds()));
    shapes_of(None).for_each(|shape| sheet.note(shape));

    let ground = Level::build(sheet.blueprint.clone());
    let starts: Vec<_> = shapes_of(Some(Role::Start)).map(|shape| shape.bounds()).collect();
    let typed = choices.start.as_deref().and_then(position);
    if typed.is_some_and(|feet| !sheet.blueprint.tiles.holds(cell_at(feet))) {
        return Err(Error::new(
            "--start is outside the map",
            format!("x runs from 0 to {width}, and y up from 0 to {height}"),
        ));
    }
    sheet.start(
        &ground,
        typed.map(|feet| Bounds::of([feet])).or(starts.first().copied()),
        starts.len(),
        scale.y,
    )?;
    for (role, tile) in
        [(Role::Goal, Tile::Goal), (Role::Checkpoint, Tile::Checkpoint), (Role::Star, Tile::Star)]
    {
        let marks: Vec<_> = shapes_of(Some(role)).map(|shape| shape.bounds()).collect();
        sheet.mark_all(&ground, tile, &marks);
    }
    drawing.notes.extend(sheet.notes);
    Ok(sheet.blueprint)
}

/// The pixel that becomes the level's bottom left corner, and an empty map of the right size.
fn frame(drawing: &Drawing, scale: Vector) -> Result<(Point, Tiles), Error> {
    if scale.iter().any(|side| !side.is_finite() || *side <= 0.0) {
        return Err(Error::new("the map's tiles have no size", "give one in pixels with --scale"));
    }
    let used = || {
        drawing
            .batches
            .iter()
            .filter(|batch| batch.role.is_some_and(|role| role != Role::Ignore))
            .flat_map(|batch| &batch.shapes)
            .map(Shape::bounds)
    };
    let in_tiles = |at: Point| Point::from(at.coords.component_div(&scale));
    let mut frame = drawing.frame.unwrap_or_else(|| {
        let content = Bounds::of(used().flat_map(|bounds| [bounds.min, bounds.max]));
        Bounds { min: content.min - vector(0.0, 2.0 * scale.y), ..content }
    });
    // Ground that starts at the bottom edge or under it would be out of sight, or a fatal fall
    // away.
    let lowest_top = used()
        .map(|bounds| bounds.min.y)
        .filter(|top| *top < frame.max.y + 16.0 * scale.y)
        .fold(f64::MIN, f64::max);
    if lowest_top > frame.max.y - SNAP * scale.y {
        frame.max.y = lowest_top + scale.y;
    }
    let min = in_tiles(frame.min).map(|side| (side + SNAP).floor());
    let max = in_tiles(frame.max).map(|side| (side - SNAP).ceil());
    let size = max - min;
    if !(size.x >= 1.0 && size.y >= 1.0) {
        return Err(Error::new("the map is empty", "draw some ground in it, or lower --scale"));
    }
    if size.amax() > 1e6 || !Tiles::fits_limits(size.x as usize, size.y as usize) {
        return Err(oversized(size.x, size.y));
    }
    Ok((point(min.x * scale.x, max.y * scale.y), Tiles::new(size.x as usize, size.y as usize)))
}
