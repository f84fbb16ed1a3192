//! Our whole tick beside Rapier's `move_shape`: `cargo bench --bench tick --features peer`.

mod common;

use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;

use common::{ALLOCATIONS, campaign, hundredfold, measured, quantile, released_campaign};
use jumpnote::{Buttons, Inputs, Level, Profile, Simulation, State};
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

const ROUNDS: usize = 41;

/// A level and the buttons to play it with.
struct Course {
    level: Level,
    profile: Profile,
    buttons: Vec<Buttons>,
}

impl Course {
    fn new(level: &str, inputs: &str) -> Self {
        let level = Level::parse("bench", level).unwrap();
        Self {
            profile: level.profile().unwrap(),
            level,
            buttons: Inputs::parse("bench", inputs).unwrap().iter().collect(),
        }
    }

    fn play(&self, mut see: impl FnMut(&State)) -> f64 {
        let rules = Simulation::new(&self.level, &self.profile);
        let mut state = rules.start();
        see(&state);
        let (_, seconds, _) = measured(|| {
            for &buttons in &self.buttons {
                black_box(rules.step(&mut state, buttons));
                see(&state);
            }
        });
        seconds * 1e9 / self.buttons.len() as f64
    }
}

/// One tick as we played it.
struct Move {
    from: Vector,
    by: Vector,
    stays_grounded: bool,
}

/// Rapier gets a capsule of our size and our joined edges, and makes each of our moves from where
/// we made it, so that the two cannot drift onto different ground.
struct Peer {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    moves: Vec<Move>,
}

impl Peer {
    fn new(course: &Course) -> Self {
        let mut world = PhysicsWorld::new();
        for ends in jumpnote::internals::solid_edges(&course.level) {
            let [a, b] = ends.map(|[x, y]| Vector::new(x as f32, y as f32));
            world.insert_collider(ColliderBuilder::segment(a, b), None);
        }
        world.step();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(0.01),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(0.5),
                ..Default::default()
            }),
            max_slope_climb_angle: 50_f32.to_radians(),
            min_slope_slide_angle: 50_f32.to_radians(),
            snap_to_ground: Some(CharacterLength::Absolute(0.5)),
            ..Default::default()
        };
        let mut states = Vec::new();
        course.play(|state| states.push((state.position(), state.is_grounded())));
        let to_move = |pair: &[([f64; 2], bool)]| {
            let [from, to] =
                [0, 1].map(|end| Vector::new(pair[end].0[0] as f32, pair[end].0[1] as f32));
            // A capsule needs a little more room on a slope than an ellipse, and Rapier has its
            // offset.
            let lift = 0.46 + 0.035 * ((to.y - from.y) / (to.x - from.x)).abs().min(1.0);
            Move {
                from: from + Vector::new(0.0, lift),
                by: to - from,
                stays_grounded: pair[0].1 && pair[1].1,
            }
        };
        Self {
            world,
            controller,
            moves: states.windows(2).map(to_move).collect(),
        }
    }

    fn shift(&self, from: Vector, by: Vector) -> (Vector, bool) {
        let (queries, pose) = (self.world.query_pipeline(), Pose::from_translation(from));
        let moved = self.controller.move_shape(
            1.0 / 60.0,
            &queries,
            &Capsule::new_y(0.1, 0.35),
            &pose,
            by,
            |_| {},
        );
        (moved.translation, moved.grounded)
    }

    fn play(&self) -> f64 {
        // On the ground it is pressed down by a tick of gravity, as its guide says to.
        let press = |step: &Move| Vector::new(0.0, if step.stays_grounded { -0.022 } else { 0.0 });
        let (_, seconds, _) = measured(|| {
            self.moves
                .iter()
                .for_each(|step| _ = black_box(self.shift(step.from, step.by + press(step))))
        });
        seconds * 1e9 / self.moves.len() as f64
    }

    /// Slow ticks and lost contacts when it runs on by itself at 9 tiles a second.
    fn stumbles(&self) -> [usize; 2] {
        let (mut at, mut stumbles) = (self.moves[0].from, [0, 0]);
        for it in &self.moves {
            let (moved, is_grounded) = self.shift(at, Vector::new(it.by.x, -0.022));
            at += moved;
            stumbles = [
                stumbles[0] + usize::from(moved.x < it.by.x * 0.5),
                stumbles[1] + usize::from(!is_grounded),
            ];
        }
        stumbles
    }
}

/// The median nanoseconds of two contestants, who take turns so that both get the same machine.
fn race(a: impl Fn() -> f64, b: impl Fn() -> f64) -> [f64; 2] {
    let (mut a, mut b): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (a(), b())).unzip();
    [quantile(&mut a, 0.5), quantile(&mut b, 0.5)]
}

/// The same level with every move on, a field and an eraser's path all over it, and pens along it.
fn with_everything(level: &str, inputs: &str) -> Course {
    let pens =
        (1..10).map(|index| format!("[[pen]]\nat = [{}, 1]\njump = 'inertia'\n", index * 100));
    let pieces = "[[field]]\nfrom = [0, 0]\nto = [1000, 9]\npush = [1, 1]\n\
                  [[eraser]]\npath = [[-9, 0], [1000, 0]]\nsize = [4, 20]\n";
    let text = format!("{level}\n{pieces}{}", pens.collect::<String>());
    let profile = Profile::parse("bench", "base = 'inertia'\njump.air_jumps = 1").unwrap();
    Course {
        profile,
        ..Course::new(&text, inputs)
    }
}

fn main() {
    let floor = format!("map = '''\nP\n{}'''\n", "#".repeat(1000));
    let hill = |x: f64| {
        format!(
            "[{x}, {:.3}]",
            1.0 + (1.0 - ((x - 2.0).max(0.0) / 3.0).cos()) * 1.2
                + (1.0 - ((x - 2.0).max(0.0) / 1.3).cos()) * 0.3
        )
    };
    let hills = format!(
        "{floor}[[polygon]]\npoints = [{}, [1000, 0], [0, 0]]",
        (0..=1000)
            .map(|x| hill(f64::from(x)))
            .collect::<Vec<_>>()
            .join(", ")
    );
    let (pencil, hops) = (
        floor.replace('#', "%"),
        "45,R\n14,R,J\n2,R\n12,R,J\n".repeat(60),
    );
    let levels: Vec<_> = released_campaign()
        .into_iter()
        .chain(campaign())
        .map(|files| [files.0, files.1].map(|file| std::fs::read_to_string(file).unwrap()))
        .collect();

    println!(
        "{:<22}{:>9}{:>11}{:>7}   slow ticks and lost contacts: ours, Rapier's",
        "", "ours", "Rapier", "ratio"
    );
    for (label, course, is_run) in [
        ("flat running", Course::new(&floor, "6000,R"), true),
        ("hilly ground", Course::new(&hills, "6000,R"), true),
        (
            "hills, everything on",
            with_everything(&hills, "5000,R"),
            false,
        ),
        (
            "pencil, everything on",
            with_everything(&pencil, "5000,R"),
            false,
        ),
        ("hops, everything on", with_everything(&hills, &hops), false),
        (
            "the route of 1.4",
            Course::new(&levels[3][0], &levels[3][1]),
            false,
        ),
    ] {
        let peer = Peer::new(&course);
        let [ours, theirs] = race(|| course.play(|_| {}), || peer.play());
        let mut stumbles = [0, 0];
        course.play(|state| {
            let is_up_to_speed = state.ticks() > 5;
            stumbles[0] += usize::from(is_up_to_speed && state.velocity()[0] < 4.5);
            stumbles[1] += usize::from(!state.is_grounded());
        });
        let stumbles = if is_run {
            format!("{stumbles:?}, {:?}", peer.stumbles())
        } else {
            String::new()
        };
        println!(
            "{label:<22}{ours:>6.0} ns{theirs:>8.0} ns{:>7.3}   {stumbles}",
            ours / theirs
        );
    }

    for (label, [level, route]) in [("1.2", &levels[1]), ("5.1", &levels[16])] {
        let small = Course::new(level, route);
        let large = Course::new(&hundredfold(level), route);
        let [small, large] = race(|| small.play(|_| {}), || large.play(|_| {}));
        println!(
            "{label} and 100 times it{small:>8.0} ns{large:>8.0} ns{:>7.3}",
            large / small
        );
    }

    let courses = levels
        .iter()
        .map(|[level, route]| Course::new(level, route));
    let allocations = courses
        .chain([&hills, &pencil].map(|level| with_everything(level, &hops)))
        .map(|course| {
            let mut counts = (None, 0);
            course.play(|_| {
                counts = (
                    counts.0.or(Some(ALLOCATIONS.load(Relaxed))),
                    ALLOCATIONS.load(Relaxed),
                )
            });
            counts.1 - counts.0.unwrap_or(0)
        });
    println!(
        "allocations in all the ticks of those and the campaign's routes: {}",
        allocations.sum::<usize>()
    );
}
