//! Random levels and profiles, with the shapes that the judge needs beside their text.

use fastrand::Rng;

use super::geometry::{Point, Polygon, length, lerp, minus};
use super::world::{LEDGE_GRIP, level_floor};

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

/// A level and a profile. Each shape is added to the level's text and to the judge's lists at once.
#[derive(Default)]
pub struct Scenario {
    map: String,
    tables: String,
    pub profile: String,
    pub solids: Vec<Polygon>,
    /// The left and right ends of each one-way tile or stretch, as far out as it holds the body.
    pub one_way_floors: Vec<[Point; 2]>,
    pub hazards: Vec<Polygon>,
    pub platforms: Vec<Platform>,
    /// An eraser goes round its path as a platform does.
    pub erasers: Vec<Platform>,
    /// The middle of each spring's base.
    pub springs: Vec<Point>,
    pub pencil: Vec<Polygon>,
    pub fields: Vec<Polygon>,
}

#[derive(Default)]
pub struct Platform {
    pub path: Vec<Point>,
    pub loops: bool,
    pub speed: f64,
    pub wait: f64,
    pub phase: f64,
    pub width: f64,
    pub one_way: bool,
}

impl Platform {
    /// The middle of its top, `ticks` after a respawn.
    pub fn top(&self, ticks: f64) -> Point {
        let count = self.path.len();
        let legs = if self.loops { count } else { 2 * count - 2 };
        let stop = |index: usize| match index < count {
            true => self.path[index],
            false => self.path[legs - index],
        };
        let duration = |leg: usize| length(minus(stop(leg + 1), stop(leg))) / self.speed;
        let period: f64 = (0..legs).map(|leg| self.wait + duration(leg)).sum();
        let mut time = (ticks / 60.0 + self.phase * period).rem_euclid(period);
        for leg in 0..legs {
            if time <= self.wait + duration(leg) {
                let share = ((time - self.wait) / duration(leg)).max(0.0);
                return lerp(stop(leg), stop(leg + 1), share);
            }
            time -= self.wait + duration(leg);
        }
        self.path[0]
    }

    pub fn slab(&self, ticks: f64) -> Polygon {
        let [x, y] = self.top(ticks);
        Polygon::rectangle([x - self.width / 2.0, y - 0.5], [x + self.width / 2.0, y])
    }

    pub fn deck(&self, ticks: f64) -> [Point; 2] {
        level_floor(self.top(ticks), self.width)
    }

    /// Whether it may touch a body at `feet` during the tick that begins then.
    pub fn comes_near(&self, feet: Point, ticks: f64) -> bool {
        let [x, y] = minus(feet, self.top(ticks));
        let reach = self.speed / 60.0 + 0.4;
        x.abs() < self.width / 2.0 + reach && (-1.1 - reach..reach).contains(&y)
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
    /// A level of these rows of `#/\\=%.`, with the start well above them.
    pub fn with_map(rows: &[String]) -> Self {
        let mut scenario = Self {
            map: format!("P{}\n{}", "\n.".repeat(10), rows.join("\n")),
            ..Self::default()
        };
        let rows: Vec<&[u8]> = rows.iter().rev().map(String::as_bytes).collect();
        let is_rock = |x: usize, y: usize| rows.get(y).is_some_and(|row| row[x] == b'#');
        for (y, row) in rows.iter().enumerate() {
            for (x, glyph) in row.iter().enumerate() {
                let is_ceiling = is_rock(x, y + 1) && !is_rock(x, y.wrapping_sub(1));
                scenario.add_tile(*glyph, [x as f64, y as f64], is_ceiling);
            }
        }
        let width = rows[0].len() as f64;
        for left in [-50.0, width] {
            scenario
                .solids
                .push(Polygon::rectangle([left, -1e7], [left + 50.0, 1e7]));
        }
        scenario
    }

    pub fn level(&self) -> String {
        format!("map = '''\n{}\n'''\n{}", self.map, self.tables)
    }

    fn add_tile(&mut self, glyph: u8, [x, y]: Point, is_ceiling: bool) {
        let [a, b, c, d] = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
        let (list, corners) = match (glyph, is_ceiling) {
            (b'#', _) => (&mut self.solids, vec![a, b, c, d]),
            (b'/', false) => (&mut self.solids, vec![a, b, c]),
            (b'/', true) => (&mut self.solids, vec![a, c, d]),
            (b'\\', false) => (&mut self.solids, vec![a, b, d]),
            (b'\\', true) => (&mut self.solids, vec![b, c, d]),
            (b'%', _) => (&mut self.pencil, vec![a, b, c, d]),
            (b'=', _) => {
                return self
                    .one_way_floors
                    .push(level_floor([x + 0.5, y + 1.0], 1.0));
            }
            _ => return,
        };
        list.push(Polygon::new(corners));
    }

    pub fn add_solid(&mut self, points: Vec<Point>) {
        self.tables += &format!("[[polygon]]\npoints = {points:?}\n");
        self.solids.push(Polygon::new(points));
    }

    pub fn add_hazard(&mut self, points: Vec<Point>) {
        self.tables += &format!("[[hazard]]\npoints = {points:?}\n");
        self.hazards.push(Polygon::new(points));
    }

    pub fn add_platform(&mut self, platform: Platform) {
        let Platform {
            path,
            loops,
            speed,
            wait,
            phase,
            width,
            one_way,
        } = &platform;
        self.tables += &format!(
            "[[platform]]\npath = {path:?}\nspeed = {speed:?}\nwait = {wait:?}\nphase = {phase:?}\n\
             width = {width:?}\nloop = {loops}\none_way = {one_way}\n"
        );
        self.platforms.push(platform);
    }

    /// `keys` are more lines of its table.
    pub fn add_spring(&mut self, at: Point, keys: &str) {
        self.tables += &format!("[[spring]]\nat = {at:?}\n{keys}\n");
        self.springs.push(at);
    }

    pub fn add_eraser(&mut self, path: [Point; 2], speed: f64) {
        self.tables += &format!("[[eraser]]\npath = {path:?}\nspeed = {speed:?}\n");
        self.erasers.push(Platform {
            path: path.into(),
            speed,
            ..Platform::default()
        });
    }
}

/// The random ones.
impl Scenario {
    pub fn random(random: &mut Rng) -> Self {
        let profile = profile(random);
        let density = random.u8(..35);
        let mut glyph = |y| match (y, random.u8(..100)) {
            (0, 3..) => '#',
            (_, roll) if roll < density => ['#', '#', '#', '/', '\\', '=', '%'][random.usize(..7)],
            _ => '.',
        };
        let rows: Vec<String> = (0..HEIGHT)
            .rev()
            .map(|y| (0..WIDTH).map(|_| glyph(y)).collect())
            .collect();
        let mut scenario = Self {
            profile,
            ..Self::with_map(&rows)
        };
        (0..random.u8(..9)).for_each(|_| scenario.add_random_polygon(random));
        (0..random.u8(..6).saturating_sub(2)).for_each(|_| scenario.add_random_slope(random));
        (0..random.u8(..6).saturating_sub(2)).for_each(|_| scenario.add_random_platform(random));
        (0..random.u8(..9).saturating_sub(3)).for_each(|_| scenario.add_random_machine(random));
        scenario
    }

    fn add_random_polygon(&mut self, random: &mut Rng) {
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
        match random.u8(..12) {
            0 => self.add_hazard(points),
            _ => self.add_solid(points),
        }
    }

    fn add_random_slope(&mut self, random: &mut Rng) {
        let mut points = vec![anywhere(random)];
        for _ in 0..random.u8(1..5) {
            let ([x, y], run) = (points[points.len() - 1], between(random, 0.1, 5.0));
            points.push([
                x + run,
                y + run * between(random, -1.5, 1.5).clamp(-1.19, 1.19),
            ]);
        }
        let (first, last) = (points[0], points[points.len() - 1]);
        self.one_way_floors
            .push([[first[0] - LEDGE_GRIP, first[1]], first]);
        self.one_way_floors
            .extend(points.windows(2).map(|leg| [leg[0], leg[1]]));
        self.one_way_floors
            .push([last, [last[0] + LEDGE_GRIP, last[1]]]);
        if random.bool() {
            points.reverse();
        }
        self.tables += &format!("[[one_way]]\npoints = {points:?}\n");
    }

    fn add_random_platform(&mut self, random: &mut Rng) {
        let mut path: Vec<_> = (0..random.u8(2..5)).map(|_| anywhere(random)).collect();
        if let axis @ (0 | 1) = random.usize(..3) {
            path[1][axis] = path[0][axis];
        }
        path.dedup();
        if path.len() < 2 || path.first() == path.last() {
            return;
        }
        self.add_platform(Platform {
            path,
            loops: random.bool(),
            one_way: random.u8(..3) == 0,
            speed: usually(random, (0.5, 15.0), (0.05, 240.0)),
            wait: between(random, -1.0, 1.0).max(0.0),
            phase: random.f64(),
            width: between(random, 0.3, 6.0),
        });
    }

    fn add_random_machine(&mut self, random: &mut Rng) {
        let at = anywhere(random);
        match random.u8(..9) {
            0 | 1 => {
                let k = usually(random, (100.0, 900.0), (10.0, 3000.0));
                let c = usually(random, (0.0, 4.0), (0.1, 100.0));
                let height = between(random, 0.5, 3.0);
                self.add_spring(
                    at,
                    &format!("stiffness = {k:?}\ndamping = {c:?}\nheight = {height:?}"),
                );
            }
            2 | 3 => {
                let length = between(random, 1.5, 12.0);
                self.tables += &format!("[[rope]]\nat = {at:?}\nlength = {length:?}\n");
            }
            4 | 5 => {
                let to = anywhere(random);
                let push = [(); 2].map(|()| {
                    usually(random, (0.0, 150.0), (0.1, 5000.0)) * f64::from(random.i8(-1..2))
                });
                self.fields.push(Polygon::rectangle(at, to));
                self.tables += &format!("[[field]]\nfrom = {at:?}\nto = {to:?}\npush = {push:?}\n");
            }
            6 => {
                let jump = random.choice(PRESETS).unwrap();
                self.tables += &format!("[[pen]]\nat = {at:?}\njump = '{jump}'\n");
            }
            7 => {
                let speed = usually(random, (0.5, 15.0), (0.05, 240.0));
                self.add_eraser([at, anywhere(random)], speed);
            }
            _ => self.tables += &format!("[[pendulum]]\nat = {at:?}\n"),
        }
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
        ("run.coast_braking", (0.0, 60.0), (0.01, 1e6)),
        ("assist.buffer", (0.0, 0.3), (0.01, 2.0)),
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
