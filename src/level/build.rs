//! From a [`Blueprint`] to the geometry and machines of a [`Level`].

use std::sync::Arc;

use super::blueprint::Blueprint;
use super::machines::{Eraser, Machine, Platform};
use super::piece::Kind;
use super::tiles::{Tile, foot_of, middle_of};
use super::{Level, MOST_PENCIL, ProfileSource, triggers};
use crate::collision::{EXTENT, Edge, Shapes, SpatialIndex, Terrain};
use crate::geometry::{Bounds, Vector, point, triangulate, vector};

impl Level {
    /// Builds the geometry, with no checks. A blueprint with no start gets one at its top left.
    pub(crate) fn build(blueprint: Blueprint) -> Self {
        let tiles = &blueprint.tiles;
        let size = tiles.size();
        let terrain = terrain_of(&blueprint);
        let hazards: Vec<_> = blueprint
            .pieces_of(Kind::Hazard)
            .flat_map(|piece| triangulate(&piece.outline()))
            .collect();

        let platforms = place::<Platform>(&blueprint, Kind::Platform);
        let feet = |tile| {
            tiles
                .find(tile)
                .into_iter()
                .map(foot_of)
                .collect::<Vec<_>>()
        };
        let checkpoints = feet(Tile::Checkpoint);
        let mut erasers = place::<Eraser>(&blueprint, Kind::Eraser);
        for eraser in erasers.iter_mut() {
            eraser.plan_restarts(&checkpoints);
        }
        let pencil = tiles.find(Tile::Pencil).into_iter().take(MOST_PENCIL);
        let pencil = pencil
            .map(|cell| Bounds::around(middle_of(cell), Vector::repeat(0.5)))
            .collect();
        Self {
            pencil: SpatialIndex::new(pencil, size, |block| block.grown(vector(EXTENT.x, 0.0))),
            pens: place(&blueprint, Kind::Pen),
            fields: place(&blueprint, Kind::Field),
            leashed_erasers: (0..erasers.len())
                .filter(|index| erasers[*index].leash.is_some())
                .collect(),
            erasers,
            triggers: SpatialIndex::new(
                triggers::triggers(tiles, &terrain, &hazards),
                size,
                |trigger| trigger.bounds,
            ),
            terrain,
            hazards,
            fastest_pace: platforms
                .iter()
                .map(|platform| platform.track.tiles_per_tick)
                .fold(0.0, f64::max),
            platforms,
            springs: place(&blueprint, Kind::Spring),
            ropes: place(&blueprint, Kind::Rope),
            pendulums: place(&blueprint, Kind::Pendulum),
            start: feet(Tile::Start)
                .first()
                .copied()
                .unwrap_or(point(0.5, size.y)),
            checkpoints,
            goals: feet(Tile::Goal),
            stars: tiles.find(Tile::Star).into_iter().map(middle_of).collect(),
            spawn_marks: None,
            jump: Ok(ProfileSource::Named("standard".into())),
            warnings: Vec::new(),
            blueprint,
        }
    }
}

fn terrain_of(blueprint: &Blueprint) -> Terrain {
    let tiles = &blueprint.tiles;
    let one_way_tiles = tiles
        .runs(&tiles.bounds())
        .filter(|run| run.tile == Tile::OneWay)
        .map(|run| {
            let bounds = run.bounds();
            Edge::one_way(point(bounds.min.x, bounds.max.y), bounds.size().x)
        });
    let one_way_pieces = blueprint
        .pieces_of(Kind::OneWay)
        .flat_map(|piece| Edge::one_way_along(&piece.outline()));
    let (solids, count) = solids_of(blueprint);
    Terrain::new(
        tiles.size(),
        solids,
        count,
        one_way_tiles.chain(one_way_pieces),
    )
}

/// The polygons and the tiles that are ground, and how many shapes they make.
fn solids_of(blueprint: &Blueprint) -> (Shapes, usize) {
    let polygons: Vec<_> = blueprint
        .pieces_of(Kind::Polygon)
        .map(|piece| (piece.bounds(), piece.outline()))
        .collect();
    let tiles = blueprint.tiles.clone();
    let mut count = 0;
    tiles.each_solid(&tiles.bounds(), |_| count += 1);
    let shapes = move |area: &Bounds| {
        let mut near: Vec<_> = polygons
            .iter()
            .filter(|(bounds, _)| bounds.overlaps(area))
            .map(|(_, outline)| outline.clone())
            .collect();
        tiles.each_solid(area, |shape| near.push(shape.to_vec()));
        near
    };
    (Arc::new(shapes), count)
}

/// Builds the machines of one kind, in a spatial index.
fn place<T: Machine>(blueprint: &Blueprint, kind: Kind) -> SpatialIndex<T> {
    SpatialIndex::new(
        blueprint.pieces_of(kind).map(T::new).collect(),
        blueprint.tiles.size(),
        T::range,
    )
}
