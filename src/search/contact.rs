//! What the body stands on, hangs from or kicks off. A route is a chain of hops between these.

use rustc_hash::FxHashMap;

use super::guide::floors;
use crate::collision::{Owner, RADII, centre_of};
use crate::geometry::{Bounds, Point, vector};
use crate::level::Level;
use crate::sim::class::nearest;
use crate::sim::state::{Core, Phase};
use crate::sim::{Event, Events, Simulation};

/// A floor is looked at this often along its length, in tiles.
const SAMPLE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    /// Ground that can be walked along without meeting a hazard.
    Floor(u32),
    Platform(u16),
    Spring(u16),
    Rope(u16),
    Wall {
        is_on_left: bool,
        x: i32,
    },
    Goal,
}

/// A contact, and roughly how much height or energy the body has there if that varies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Departure {
    pub contact: Contact,
    vigour: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub from: Departure,
    pub to: Contact,
}

/// Which floor each half tile belongs to.
pub struct Floors(FxHashMap<(i32, i32), u32>);

fn key(at: Point) -> (i32, i32) {
    (nearest(2.0 * at.x), nearest(2.0 * at.y))
}

fn root(parents: &mut [u32], mut floor: u32) -> u32 {
    while parents[floor as usize] != floor {
        parents[floor as usize] = parents[parents[floor as usize] as usize];
        floor = parents[floor as usize];
    }
    floor
}

impl Floors {
    pub fn new(level: &Level) -> Self {
        let (mut labels, mut parents) = (FxHashMap::default(), Vec::new());
        for [from, to] in floors(level) {
            let (count, mut last) = (((to - from).norm() / SAMPLE).ceil().max(1.0), None);
            for at in (0..=count as u32).map(|step| from.lerp(&to, f64::from(step) / count)) {
                let body = Bounds::around(centre_of(at), vector(0.0, RADII.y / 2.0));
                if level.is_deadly(&body) {
                    last = None;
                    continue;
                }
                let label = *labels.entry(key(at)).or_insert_with(|| {
                    parents.push(parents.len() as u32);
                    parents.len() as u32 - 1
                });
                let [here, before] =
                    [label, last.unwrap_or(label)].map(|it| root(&mut parents, it));
                parents[here as usize] = before;
                last = Some(label);
            }
        }
        labels
            .values_mut()
            .for_each(|label| *label = root(&mut parents, *label));
        Self(labels)
    }

    /// What holds the body up, if anything does.
    pub fn under(&self, core: &Core) -> Option<Contact> {
        match core.player.phase {
            _ if core.is_finished() => Some(Contact::Goal),
            Phase::OnRope(grip) => Some(Contact::Rope(grip.rope)),
            Phase::Grounded(footing) => match footing.owner {
                Owner::Platform(index) => Some(Contact::Platform(index)),
                Owner::Spring(index) => Some(Contact::Spring(index)),
                Owner::Terrain | Owner::Pencil(_) => {
                    // On a corner or a slope the feet are a little way from the edge.
                    let (x, y) = key(core.player.feet);
                    let near = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
                    near.iter()
                        .find_map(|key| self.0.get(key))
                        .copied()
                        .map(Contact::Floor)
                }
            },
            Phase::Rising(_) | Phase::Falling(_) | Phase::Launched(_) => None,
        }
    }

    /// After a tick with those `events`. A wall counts only when it is kicked.
    pub fn departure(&self, rules: &Simulation, core: &Core, events: Events) -> Option<Departure> {
        let player = &core.player;
        if let Some(kick) = player.kick.filter(|_| events.contains(Event::WallJump)) {
            let contact = Contact::wall(kick.is_from_left, player.feet);
            return Some(Departure {
                contact,
                vigour: nearest(player.feet.y / 1.5),
            });
        }
        let contact = self.under(core)?;
        let gravity = rules.jump_of(core.pen).jump.launch_gravity;
        let height_of = |speed: f64| speed * speed / (2.0 * gravity);
        let height = match (contact, player.phase) {
            (_, Phase::OnRope(grip)) => player.feet.y + height_of(grip.velocity.norm()),
            (Contact::Spring(index), _) => height_of(
                core.pads
                    .get(index)
                    .top_speed(&rules.level.springs[usize::from(index)]),
            ),
            _ => 0.0,
        };
        Some(Departure {
            contact,
            vigour: nearest(height),
        })
    }
}

impl Contact {
    pub fn wall(is_on_left: bool, feet: Point) -> Self {
        Self::Wall {
            is_on_left,
            x: nearest(feet.x + if is_on_left { -0.45 } else { 0.45 }),
        }
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall { .. })
    }
}
