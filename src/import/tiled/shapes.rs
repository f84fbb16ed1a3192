//! The outlines of Tiled's objects and tiles, and what is said of them.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::model::{Object, Pair, Properties, Tileset};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, heading, point, vector};
use crate::import::drawing::{Part, Shape};
use crate::import::mark::{self, Content, Mark, Marks};
use crate::import::measures::Measures;
use crate::import::stem;

/// An id's top four bits are flags. The last of them turns hexagons, and means nothing here.
pub const ID_BITS: u32 = u32::MAX >> 4;

/// Tiled has called a class `type`, then `class`, and then `type` again. `content` is what it counts as.
pub fn marks(
    classes: [&str; 2],
    content: Content,
    properties: &Properties,
) -> Result<Marks, Error> {
    let classes = classes.into_iter().filter(|class| !class.is_empty());
    let classes = classes.map(|class| Mark::new(class, content.clone()));
    let properties = properties
        .0
        .iter()
        .map(|(name, content)| Mark::new(name, content.clone()));
    mark::within_limit(classes.chain(properties))
}

/// Adds those `inherited` marks that no nearer one takes the place of.
pub fn inherit(nearer: &mut Vec<Marks>, inherited: &Marks) {
    let is_kept = |mark: &&Mark| {
        !nearer
            .iter()
            .flat_map(|marks| marks.iter())
            .any(|own| own.overrides(mark))
    };
    let kept = match inherited.iter().all(|mark| is_kept(&mark)) {
        true => Rc::clone(inherited),
        false => inherited.iter().filter(is_kept).cloned().collect(),
    };
    nearer.push(kept);
}

fn from_origin(size: Vector) -> Bounds {
    Bounds::between(Point::origin(), size.into())
}

impl Object {
    pub fn size(&self) -> Vector {
        vector(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    fn has_outline(&self) -> bool {
        self.point
            || self.ellipse
            || self.capsule
            || self.polygon.is_some()
            || self.polyline.is_some()
            || self.text.is_some()
    }

    /// Its place, size and outline, with what it leaves out taken from its template's object.
    pub fn over(&self, base: &Self) -> Self {
        let outlined = if self.has_outline() { self } else { base };
        Self {
            x: self.x,
            y: self.y,
            name: self.name.clone().or(base.name.clone()),
            width: self.width.or(base.width),
            height: self.height.or(base.height),
            rotation: self.rotation.or(base.rotation),
            visible: self.visible.or(base.visible),
            point: outlined.point,
            ellipse: outlined.ellipse,
            capsule: outlined.capsule,
            polygon: outlined.polygon.clone(),
            polyline: outlined.polyline.clone(),
            text: outlined.text.clone(),
            ..Self::default()
        }
    }

    /// From its own frame to its layer's.
    pub fn place(&self, at: Point) -> Point {
        let turn = heading(self.rotation.unwrap_or(0.0).to_radians());
        point(
            self.x + at.x * turn.x - at.y * turn.y,
            self.y + at.x * turn.y + at.y * turn.x,
        )
    }

    pub fn outline(&self) -> Shape {
        let (size, points) = (self.size(), |list: &[Pair]| {
            list.iter()
                .map(|corner| point(corner.x, corner.y))
                .collect()
        });
        let shape = match self {
            Self {
                polygon: Some(corners),
                ..
            } if !corners.is_empty() => Shape::Polygon(points(corners)),
            Self {
                polyline: Some(corners),
                ..
            } if !corners.is_empty() => Shape::Line(points(corners)),
            Self {
                text: Some(text), ..
            } => Shape::Text(from_origin(size), text.text.clone()),
            Self { point: true, .. } => Shape::Box(from_origin(Vector::zeros())),
            Self { ellipse: true, .. } if size.min() > 0.0 => rounded(size, size / 2.0),
            Self { capsule: true, .. } if size.min() > 0.0 => {
                rounded(size, Vector::repeat(size.min() / 2.0))
            }
            _ => Shape::Box(from_origin(size)),
        };
        shape.mapped(|at| self.place(at))
    }
}

/// A box of this `size` with corners of these `radii`.
fn rounded(size: Vector, radii: Vector) -> Shape {
    let corner = |index: u32| {
        let (quarter, step) = (f64::from(index / 5), f64::from(index % 5));
        let side = heading(TAU * (quarter + 0.5) / 4.0).map(f64::signum);
        let centre = size / 2.0 + (size / 2.0 - radii).component_mul(&side);
        Point::from(centre + heading(TAU * (quarter + step / 4.0) / 4.0).component_mul(&radii))
    };
    Shape::Polygon((0..20).map(corner).collect())
}

/// One tile of a tileset.
pub struct TileKind {
    tileset: Rc<Tileset>,
    size: Vector,
    /// It is several parts if its collision shapes say different things. Each has them in a unit square.
    pub parts: Vec<(Part, Vec<Shape>)>,
}

impl TileKind {
    /// `gid` is its id in the map, if it has one.
    pub fn new(
        tileset: Rc<Tileset>,
        id: u32,
        gid: Option<u32>,
        grid: Vector,
        measures: &Measures,
    ) -> Result<Self, Error> {
        let (blank, none) = Default::default();
        let tile = tileset.tiles.0.get(&id).unwrap_or(&blank);
        let side = |sides: [Option<f64>; 3], axis: usize| {
            sides
                .into_iter()
                .flatten()
                .find(|side| *side > 0.0)
                .unwrap_or(grid[axis])
        };
        let size = vector(
            side([tile.width, tile.imagewidth, Some(tileset.tilewidth)], 0),
            side([tile.height, tile.imageheight, Some(tileset.tileheight)], 1),
        );
        let old = tileset.tileproperties.get(&id).unwrap_or(&none);
        let own = [
            marks([&tile.kind, &tile.class], Content::Class, &tile.properties)?,
            marks(["", ""], Content::Class, old)?,
        ];
        let group = tile.objectgroup.as_ref();
        let of_group = group
            .map(|tile| marks([&tile.class, ""], Content::Tag, &tile.properties))
            .transpose()?;
        let of_set = marks([&tileset.class, ""], Content::Tag, &tileset.properties)?;
        let aliases = [
            gid.map_or(format!("tile:{}:{id}", tileset.name), |gid| {
                format!("tile:{gid}")
            }),
            stem(&tile.image),
            tileset.name.clone(),
        ];
        let whole = Part {
            marks: of_group
                .into_iter()
                .chain(own)
                .chain([of_set])
                .filter(|name| !name.is_empty())
                .collect(),
            aliases: aliases
                .into_iter()
                .filter(|alias| !alias.is_empty())
                .collect(),
            is_art: true,
            ..Part::default()
        };

        let (mut plain, mut parts) = (Vec::new(), Vec::new());
        // A point among them marks a spot, and stops nothing.
        for object in group
            .iter()
            .flat_map(|group| &group.objects)
            .filter(|object| object.outline().bounds().size().amax() > 0.0)
        {
            let shape = object
                .outline()
                .mapped(|at| at.coords.component_div(&size).into());
            let mut said = marks(
                [&object.kind, &object.class],
                Content::Tag,
                &object.properties,
            )?
            .to_vec();
            if said.is_empty() {
                let named = object
                    .name
                    .as_ref()
                    .map(|name| Mark::new(name, Content::Tag));
                said.extend(named.filter(|mark| mark.claim.is_some()));
            }
            match said.is_empty() {
                true => plain.push(shape),
                false => {
                    let marks = [said.into()]
                        .into_iter()
                        .chain(whole.marks.clone())
                        .collect();
                    parts.push((
                        Part {
                            marks,
                            has_shapes: true,
                            ..whole.clone()
                        },
                        vec![shape],
                    ));
                }
            }
        }
        if parts.is_empty() && plain.is_empty() {
            // The slope is cut here, so that it is flipped with its tile.
            let square = from_origin(vector(1.0, 1.0));
            let slope = measures
                .slope(&whole)
                .map(|rises| Shape::slope(square, rises));
            let is_sloped = slope.is_some();
            parts.push((
                Part { is_sloped, ..whole },
                vec![slope.unwrap_or(Shape::Box(square))],
            ));
        } else if !plain.is_empty() {
            parts.insert(
                0,
                (
                    Part {
                        has_shapes: true,
                        ..whole
                    },
                    plain,
                ),
            );
        }
        Ok(Self {
            tileset,
            size,
            parts,
        })
    }

    /// Takes its unit square to a box of that size at the origin, flipped as `gid` says.
    fn drawn(&self, gid: u32, size: Vector) -> impl Fn(Point) -> Point {
        let [across, down, diagonal] = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
        let mut scale = size.component_div(&self.size);
        if self.tileset.fillmode == "preserve-aspect-fit" {
            scale.fill(scale.min());
        }
        let offset =
            vector(self.tileset.tileoffset.x, self.tileset.tileoffset.y).component_mul(&scale);
        let turned = |offset: Vector| if diagonal { offset.yx() } else { offset };
        let (filled, room) = (turned(self.size.component_mul(&scale)), turned(size));
        move |unit| {
            let unit = if diagonal { unit.yx() } else { unit };
            let unit = vector(
                if across { 1.0 - unit.x } else { unit.x },
                if down { 1.0 - unit.y } else { unit.y },
            );
            Point::from(
                unit.component_mul(&filled)
                    + (room - filled) / 2.0
                    + offset
                    + vector(0.0, size.y - room.y),
            )
        }
    }

    /// In a layer, it stands on its cell's bottom left corner, whatever its size.
    pub fn in_cell(&self, gid: u32, grid: Vector) -> impl Fn(Point) -> Point {
        let size = if self.tileset.tilerendersize == "grid" {
            grid
        } else {
            self.size
        };
        let drawn = self.drawn(gid, size);
        move |unit| drawn(unit) + vector(0.0, grid.y - size.y)
    }

    pub fn as_object(&self, gid: u32, object: &Object) -> impl Fn(Point) -> Point {
        let size = object
            .size()
            .zip_map(&self.size, |own, tile| if own > 0.0 { own } else { tile });
        let anchor = match self.tileset.objectalignment.as_str() {
            "topleft" => vector(0.0, 0.0),
            "top" => vector(0.5, 0.0),
            "topright" => vector(1.0, 0.0),
            "left" => vector(0.0, 0.5),
            "center" => vector(0.5, 0.5),
            "right" => vector(1.0, 0.5),
            "bottom" => vector(0.5, 1.0),
            "bottomright" => vector(1.0, 1.0),
            _ => vector(0.0, 1.0),
        };
        let drawn = self.drawn(gid, size);
        move |unit| object.place(drawn(unit) - anchor.component_mul(&size))
    }
}
