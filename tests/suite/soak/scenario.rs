//! Random levels and profiles, with the shapes that the judge needs beside their text.

use fastrand::Rng;

pub type Point = [f64; 2];

const WIDTH: usize = 24;
const HEIGHT: usize = 16;
const PRESETS: [&str; 9] = [
    "standard",
    "feather",
    "memo-sine",
    "memo-impulse",
    "sonic-like",
    "inertia",
    "inertia-feather",
    "celeste-walls",
    "hollow-like",
];

pub struct Scenario {
    pub level: String,
    pub profile: String,
    pub solids: Vec<Vec<Point>>,
    /// The ends of each one-way tile or stretch, from left to right.
    pub one_way_floors: Vec<[Point; 2]>,
    pub hazards: Vec<Vec<Point>>,
    pub platforms: Vec<Platform>,
    pub has_springs: bool,
    pub pencil: Vec<Vec<Point>>,
    pub fields: Vec<Vec<Point>>,
}

pub struct Platform {
    /// The round trip, which ends where it starts.
    trip: Vec<Point>,
    speed: f64,
    wait: f64,
    phase: f64,
    pub width: f64,
    pub one_way: bool,
}

impl Platform {
    pub fn top(&self, tick: u32) -> Point {
        let legs = || {
            self.trip.windows(2).map(|leg| {
                (
                    leg,
                    (leg[1][0] - leg[0][0]).hypot(leg[1][1] - leg[0][1]) / self.speed,
                )
            })
        };
        let period: f64 = legs().map(|(_, time)| time + self.wait).sum();
        let mut time = (f64::from(tick) / 60.0 + self.phase * period) % period;
        for (leg, duration) in legs() {
            if time <= self.wait + duration {
                let share = ((time - self.wait) / duration).max(0.0);
                return [0, 1].map(|axis| leg[0][axis] + (leg[1][axis] - leg[0][axis]) * share);
            }
            time -= self.wait + duration;
        }
        self.trip[0]
    }

    pub fn slab(&self, [x, y]: Point) -> Vec<Point> {
        let half = self.width / 2.0;
        vec![
            [x - half, y - 0.5],
            [x + half, y - 0.5],
            [x + half, y],
            [x - half, y],
        ]
    }
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    ((low + random.f64() * (high - low)) * 1e4).round() / 1e4
}

/// Usually in the first range, and one time in eight anywhere in the second, on a log scale.
fn usually(random: &mut Rng, usual: (f64, f64), extreme: (f64, f64)) -> f64 {
    match random.u8(..8) {
        0 => between(random, extreme.0.ln(), extreme.1.ln())
            .exp()
            .clamp(extreme.0, extreme.1),
        _ => between(random, usual.0, usual.1),
    }
}

fn anywhere(random: &mut Rng) -> Point {
    let at = [
        between(random, 0.0, WIDTH as f64),
        between(random, 0.0, HEIGHT as f64),
    ];
    // Points on the grid make shapes touch exactly, which is where faults hide.
    if random.u8(..3) == 0 {
        at.map(|side| (side * 2.0).round() / 2.0)
    } else {
        at
    }
}

impl Scenario {
    pub fn new(random: &mut Rng) -> Self {
        let mut scenario = Self {
            level: String::new(),
            profile: profile(random),
            solids: Vec::new(),
            one_way_floors: Vec::new(),
            hazards: Vec::new(),
            platforms: Vec::new(),
            has_springs: false,
            pencil: Vec::new(),
            fields: Vec::new(),
        };
        scenario.add_map(random);
        (0..random.u8(..9)).for_each(|_| scenario.add_polygon(random));
        (0..random.u8(..6).saturating_sub(2)).for_each(|_| scenario.add_slope(random));
        (0..random.u8(..6).saturating_sub(2)).for_each(|_| scenario.add_platform(random));
        (0..random.u8(..9).saturating_sub(3)).for_each(|_| scenario.add_machine(random));
        scenario
    }

    fn add_map(&mut self, random: &mut Rng) {
        let density = random.u8(..35);
        let mut glyph = |y| match (y, random.u8(..100)) {
            (0, 3..) => '#',
            (_, roll) if roll < density => ['#', '#', '#', '/', '\\', '=', '%'][random.usize(..7)],
            _ => '.',
        };
        let mut rows: Vec<Vec<char>> = (0..HEIGHT)
            .map(|y| (0..WIDTH).map(|_| glyph(y)).collect())
            .collect();
        rows.extend([vec!['.'; WIDTH], vec!['.'; WIDTH]]);
        for (x, y) in (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))) {
            let is_ceiling = rows[y + 1][x] == '#' && (y == 0 || rows[y - 1][x] != '#');
            let [a, b, c, d] =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| [(x + dx) as f64, (y + dy) as f64]);
            match (rows[y][x], is_ceiling) {
                ('#', _) => self.solids.push(vec![a, b, c, d]),
                ('/', false) => self.solids.push(vec![a, b, c]),
                ('/', true) => self.solids.push(vec![a, c, d]),
                ('\\', false) => self.solids.push(vec![a, b, d]),
                ('\\', true) => self.solids.push(vec![b, c, d]),
                ('%', _) => self.pencil.push(vec![a, b, c, d]),
                ('=', _) => self.one_way_floors.push([d, c]),
                _ => {}
            }
        }
        for (inner, outer) in [(0.0, -50.0), (WIDTH as f64, 100.0)] {
            self.solids.push(vec![
                [inner, -1e7],
                [outer, -1e7],
                [outer, 1e7],
                [inner, 1e7],
            ]);
        }
        let rows: Vec<String> = rows.iter().rev().map(String::from_iter).collect();
        self.level = format!(
            "map = '''\nP{}\n{}\n'''\n",
            "\n.".repeat(8),
            rows.join("\n")
        );
    }

    fn add_polygon(&mut self, random: &mut Rng) {
        let ([x, y], turn) = (anywhere(random), between(random, 0.0, 6.3));
        let (sin, cos) = turn.sin_cos();
        let points: Vec<Point> = match random.u8(..4) {
            0 => {
                let (long, thin) = (between(random, 1.0, 8.0), between(random, 0.002, 0.05));
                [(-long, 0.0), (long, 0.0), (long, thin), (-long, thin)]
                    .map(|(u, v)| [x + u * cos - v * sin, y + u * sin + v * cos])
                    .into()
            }
            1 => {
                let [right, top] = [
                    x + between(random, 0.05, 4.0),
                    y + between(random, 0.05, 1.5),
                ];
                vec![[x, y], [right, y], [right, top], [x, top]]
            }
            _ => {
                let corners = [3, 4, 5, 9, 40][random.usize(..5)];
                let size = between(random, 0.3, 4.0);
                let roughness = if random.bool() { 0.0 } else { 0.8 };
                let corner = |index| {
                    let angle =
                        turn + std::f64::consts::TAU * f64::from(index) / f64::from(corners);
                    let reach = size * (1.0 - roughness * random.f64());
                    [x + reach * angle.cos(), y + reach * angle.sin()]
                };
                (0..corners).map(corner).collect()
            }
        };
        let (table, list) = match random.u8(..12) {
            0 => ("hazard", &mut self.hazards),
            _ => ("polygon", &mut self.solids),
        };
        self.level += &format!("[[{table}]]\npoints = {points:?}\n");
        list.push(points);
    }

    fn add_slope(&mut self, random: &mut Rng) {
        let mut points = vec![anywhere(random)];
        for _ in 0..random.u8(1..5) {
            let ([x, y], run) = (points[points.len() - 1], between(random, 0.1, 5.0));
            points.push([
                x + run,
                y + run * between(random, -1.5, 1.5).clamp(-1.19, 1.19),
            ]);
            self.one_way_floors.push([[x, y], points[points.len() - 1]]);
        }
        if random.bool() {
            points.reverse();
        }
        self.level += &format!("[[one_way]]\npoints = {points:?}\n");
    }

    fn add_platform(&mut self, random: &mut Rng) {
        let mut path: Vec<_> = (0..random.u8(2..5)).map(|_| anywhere(random)).collect();
        if let axis @ (0 | 1) = random.usize(..3) {
            path[1][axis] = path[0][axis];
        }
        path.dedup();
        if path.len() < 2 || path.first() == path.last() {
            return;
        }
        let (loops, one_way) = (random.bool(), random.u8(..3) == 0);
        let back = path
            .iter()
            .rev()
            .skip(if loops { path.len() - 1 } else { 1 });
        let platform = Platform {
            trip: path.iter().chain(back).copied().collect(),
            speed: usually(random, (0.5, 15.0), (0.05, 240.0)),
            wait: between(random, -1.0, 1.0).max(0.0),
            phase: random.f64(),
            width: between(random, 0.3, 6.0),
            one_way,
        };
        let Platform {
            speed,
            wait,
            phase,
            width,
            ..
        } = platform;
        self.level += &format!(
            "[[platform]]\npath = {path:?}\nspeed = {speed:?}\nwait = {wait:?}\nphase = {phase:?}\nwidth = {width:?}\nloop = {loops}\none_way = {one_way}\n"
        );
        self.platforms.push(platform);
    }

    fn add_machine(&mut self, random: &mut Rng) {
        let at = anywhere(random);
        self.level += &match random.u8(..9) {
            0 | 1 => {
                self.has_springs = true;
                let k = usually(random, (100.0, 900.0), (10.0, 3000.0));
                let c = usually(random, (0.0, 4.0), (0.1, 100.0));
                format!(
                    "[[spring]]\nat = {at:?}\nstiffness = {k:?}\ndamping = {c:?}\nheight = {:?}\n",
                    between(random, 0.5, 3.0)
                )
            }
            2 | 3 => {
                let length = between(random, 1.5, 12.0);
                format!("[[rope]]\nat = {at:?}\nlength = {length:?}\n")
            }
            4 | 5 => {
                let to = anywhere(random);
                let push = [(); 2].map(|()| {
                    usually(random, (0.0, 150.0), (0.1, 5000.0)) * f64::from(random.i8(-1..2))
                });
                self.fields.push(vec![at, to]);
                format!("[[field]]\nfrom = {at:?}\nto = {to:?}\npush = {push:?}\n")
            }
            6 => format!(
                "[[pen]]\nat = {at:?}\njump = '{}'\n",
                random.choice(PRESETS).unwrap()
            ),
            7 => {
                let speed = usually(random, (0.5, 15.0), (0.05, 240.0));
                format!(
                    "[[eraser]]\npath = {:?}\nspeed = {speed:?}\n",
                    [at, anywhere(random)]
                )
            }
            _ => format!("[[pendulum]]\nat = {at:?}\n"),
        };
    }
}

fn profile(random: &mut Rng) -> String {
    let mut text = format!(
        "base = '{}'\njump.air_jumps = {}\n",
        random.choice(PRESETS).unwrap(),
        random.u8(..3)
    );
    for (key, usual, extreme) in [
        ("jump.height", (0.5, 8.0), (0.01, 100.0)),
        ("jump.animation", (0.1, 2.0), (0.01, 5.0)),
        ("jump.impulse", (0.05, 0.6), (0.001, 2.0)),
        ("jump.gravity", (5.0, 600.0), (1.0, 1e7)),
        ("jump.safe_height", (0.0, 0.6), (0.001, 10.0)),
        ("jump.max_fall_speed", (2.0, 60.0), (0.5, 1e4)),
        ("jump.launch_gravity", (20.0, 200.0), (1.0, 1e4)),
        ("run.speed", (2.0, 25.0), (0.1, 600.0)),
        ("run.acceleration", (20.0, 400.0), (20.0, 1e6)),
        ("run.air_acceleration", (0.0, 400.0), (1.0, 1e6)),
        ("run.slope_pull", (5.0, 80.0), (0.1, 1e5)),
        ("run.fade", (0.0, 2.0), (0.01, 50.0)),
        ("wall.slide_speed", (1.0, 15.0), (0.01, 1e3)),
        ("wall.kick_speed", (3.0, 20.0), (0.1, 600.0)),
        ("assist.coyote", (0.0, 0.3), (0.01, 2.0)),
        ("assist.corner_nudge", (0.0, 0.7), (0.01, 1.0)),
        ("assist.ledge_nudge", (0.0, 0.7), (0.01, 1.0)),
        ("assist.platform_carry", (0.0, 2.0), (0.01, 2.0)),
    ] {
        if random.bool() {
            text += &format!("{key} = {:?}\n", usually(random, usual, extreme));
        }
    }
    text
}
