//! Seeded levels that plain play is known to win, for finding what the search misses.
//!
//! Each is made by playing first and building afterwards: a script of inputs is run, and a platform
//! is timed to be under the feet as they come down. A level is kept only if the script still wins
//! with any one of its changes made two ticks early or late.

use fastrand::Rng;
use jumpnote::{Buttons, Event, Inputs, Level, Profile, Simulation, State};

const WIDTH: usize = 220;
/// The top of the ledge that each starts on, and its right end.
const LEDGE: [f64; 2] = [30.0, 90.0];
const SLACK: i32 = 2;

#[derive(Clone, Copy, Debug)]
pub enum Family {
    /// Onto a ferry, and from that onto another with a different round trip.
    Wait,
    Drop,
    Glide,
    RunUp,
    Spring,
    Rope,
    /// Through pendulums, onto a ferry.
    Dodge,
}

impl Family {
    pub const ALL: [Self; 7] = [
        Self::Wait,
        Self::Drop,
        Self::Glide,
        Self::RunUp,
        Self::Spring,
        Self::Rope,
        Self::Dodge,
    ];
}

pub struct Puzzle {
    pub profile: String,
    tables: String,
    start: usize,
    goal: Option<[usize; 2]>,
    /// Each set of buttons, and how long it is held.
    script: Vec<(Buttons, i32)>,
    random: Rng,
}

impl Puzzle {
    /// The first that works out from this seed.
    pub fn new(family: Family, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed * 7 + family as u64);
        loop {
            let (profile, start) = (profile(family, &mut random), random.usize(20..29));
            let tables = block(0.0, LEDGE[0], LEDGE[1]);
            let script = vec![(Buttons::NONE, random.i32(60..900))];
            let mut puzzle = Self {
                profile,
                tables,
                start,
                goal: None,
                script,
                random: random.fork(),
            };
            if puzzle.build(family).is_some() && puzzle.has_slack() {
                return puzzle;
            }
        }
    }

    pub fn level(&self) -> String {
        let mut rows = vec![vec![b'.'; WIDTH]; LEDGE[1] as usize + 30];
        rows[LEDGE[1] as usize][self.start] = b'P';
        self.goal.inspect(|&[x, y]| rows[y][x] = b'G');
        let rows: Vec<_> = rows
            .iter()
            .rev()
            .map(|row| String::from_utf8_lossy(row))
            .collect();
        format!("map = '''\n{}\n'''\n{}", rows.join("\n"), self.tables)
    }

    pub fn load(&self) -> (Level, Profile) {
        (
            Level::parse("puzzle", &self.level()).unwrap(),
            Profile::parse("", &self.profile).unwrap(),
        )
    }

    pub fn inputs(&self) -> Inputs {
        spelt_out(&self.script).collect()
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        between(&mut self.random, least, most)
    }

    /// Adds `buttons` to the script for so many ticks, or until `is_done`. `None` on a death.
    fn hold(
        &mut self,
        buttons: Buttons,
        ticks: i32,
        is_done: impl Fn(&State, jumpnote::Events) -> bool,
    ) -> Option<State> {
        let (level, profile) = self.load();
        let rules = Simulation::new(&level, &profile);
        let mut state = rules.start();
        spelt_out(&self.script).for_each(|held| _ = rules.step(&mut state, held));
        let last = (1..=ticks).find(|_| {
            let events = rules.step(&mut state, buttons);
            is_done(&state, events) || state.is_dead()
        });
        self.script.push((buttons, last.unwrap_or(ticks)));
        (!state.is_dead()).then_some(state)
    }

    fn hold_for(&mut self, buttons: Buttons, ticks: std::ops::Range<i32>) -> Option<State> {
        let ticks = self.random.i32(ticks);
        self.hold(buttons, ticks, |_, _| false)
    }

    /// Runs to near the end of the ledge, jumps, and holds on until the body starts to fall.
    fn leap(&mut self) -> Option<State> {
        let mark = LEDGE[0] - self.between(0.3, 1.5);
        self.hold(Buttons::RIGHT, 2000, |state, _| state.position()[0] > mark)?;
        self.jump()
    }

    fn jump(&mut self) -> Option<State> {
        let pressed = self.inputs().ticks() + 6;
        self.hold(Buttons::RIGHT | Buttons::JUMP, 600, |state, _| {
            state.ticks() > pressed && state.velocity()[1] < 0.0
        })
    }

    fn fall_to(&mut self, buttons: Buttons, height: f64) -> Option<State> {
        self.hold(buttons, 4000, |state, _| {
            state.position()[1] < height && state.velocity()[1] < 0.0
        })
    }

    fn build(&mut self, family: Family) -> Option<()> {
        let (right, top) = (Buttons::RIGHT, LEDGE[1]);
        let near = top + self.between(-3.0, 1.0);
        let coming_down = match family {
            Family::Wait => {
                self.leap()?;
                let first = self.fall_to(right, near)?;
                let ([end, _], round_trip) = self.ferry_under(&first)?;
                let laps = self.random.i32(0..3) * round_trip;
                self.hold(Buttons::NONE, laps + 20, |_, _| false)?;
                self.hold(Buttons::NONE, 9000, |state, _| {
                    state.position()[0] > end - 3.0
                })?;
                self.jump()?;
                self.fall_to(right, near - 1.5)?
            }
            Family::Drop => {
                self.hold(right, 2000, |state, _| !state.is_grounded())?;
                self.hold_for(right, 8..50)?;
                let depth = self.between(14.0, 80.0);
                self.fall_to(Buttons::NONE, top - depth)?
            }
            Family::Glide => {
                self.leap()?;
                self.hold_for(right, 20..300)?;
                let height = self.hold_for(right | Buttons::DOWN, 8..40)?.position()[1];
                let depth = self.between(1.0, 12.0);
                self.fall_to(right, height - depth)?
            }
            Family::RunUp => {
                let mark = self.between(8.0, 18.0);
                self.hold(Buttons::LEFT, 2000, |state, _| state.position()[0] < mark)?;
                self.leap()?;
                let [x, y] = self.fall_to(right, near)?.position();
                self.tables += &block(x - 1.2, WIDTH as f64, y);
                self.goal = Some([x as usize + 8, y.ceil() as usize]);
                self.script.push((right, 600));
                return Some(());
            }
            Family::Spring => {
                self.leap()?;
                let depth = self.between(2.0, 9.0);
                let [x, y] = self.fall_to(right, top - depth)?.position();
                let stiffness = self.between(150.0, 900.0);
                self.tables += &format!(
                    "[[spring]]\nat = [{x}, {}]\nwidth = 4\nstiffness = {stiffness}\n",
                    y - 1.5
                );
                self.hold(Buttons::NONE, 3, |_, _| false)?;
                let thrown = self.hold(right | Buttons::JUMP, 300, |state, _| {
                    state.position()[1] > y + 1.0 && state.velocity()[1] < 0.0
                })?;
                let below = self.between(0.7, 3.0);
                self.fall_to(right, thrown.position()[1] - below)?
            }
            Family::Rope => {
                let [x, y] = self.leap()?.position();
                let (x, along) = (x + self.between(0.8, 1.5), self.between(4.0, 8.0));
                self.tables += &format!(
                    "[[rope]]\nat = [{x}, {}]\nlength = {}\n",
                    y + along,
                    along + 2.0
                );
                self.hold(right, 60, |_, events| events.contains(Event::Rope))?;
                for _ in 0..self.random.u32(0..3) {
                    self.hold(right, 200, |state, _| state.velocity()[0] < 0.0)?;
                    self.hold(Buttons::LEFT, 200, |state, _| state.velocity()[0] > 0.0)?;
                }
                let mark = x + self.between(0.3, 2.0);
                self.hold(right, 200, |state, _| state.position()[0] > mark)?;
                let below = self.between(1.0, 8.0);
                let height = self.jump()?.position()[1];
                self.fall_to(right, height - below)?
            }
            Family::Dodge => {
                self.start = 4;
                for x in [12.0, 19.0, 26.0] {
                    let [upper, lower] = [(); 2].map(|()| self.between(70.0, 290.0));
                    self.tables += &format!(
                        "[[pendulum]]\nat = [{x}, {}]\nupper_angle = {upper}\nlower_angle = {lower}\nradius = 0.6\n",
                        top + 2.6
                    );
                }
                self.tables += &block(0.0, 24.0, top + 4.2);
                self.leap()?;
                self.fall_to(right, near)?
            }
        };
        let ([x, y], _) = self.ferry_under(&coming_down)?;
        self.goal = Some([(x - 2.5) as usize, y as usize]);
        self.script.push((Buttons::NONE, 2500));
        Some(())
    }

    /// Adds a platform that catches the body as it is now. Gives the far end of its path, which is
    /// too far to leap to, and the ticks of its round trip.
    fn ferry_under(&mut self, state: &State) -> Option<([f64; 2], i32)> {
        let [x, y] = state.position();
        let (speed, wait) = (self.between(2.0, 6.0), self.between(-2.0, 3.0).max(0.0));
        let (behind, ahead) = (self.between(0.0, 2.0), self.between(28.0, 45.0));
        let rise = self.between(-0.3, 0.3).max(0.0);
        let [from, to] = [-behind, ahead].map(|along| [x + along, y + along * rise]);
        let seconds = |along: f64| along * rise.hypot(1.0) / speed;
        let round_trip = 2.0 * (wait + seconds(behind + ahead));
        let phase = ((wait + seconds(behind) - f64::from(state.ticks()) / 60.0) / round_trip)
            .rem_euclid(1.0);
        let (width, one_way) = (self.between(3.0, 4.5), self.random.bool());
        self.tables += &format!(
            "[[platform]]\npath = {:?}\nspeed = {speed}\nwait = {wait}\nphase = {phase}\nwidth = {width}\none_way = {one_way}\n",
            [from, to]
        );
        let fits = to[0] < WIDTH as f64 - 4.0 && y > 2.0 && to[1] < LEDGE[1] + 28.0;
        fits.then_some((to, (round_trip * 60.0) as i32))
    }

    fn has_slack(&self) -> bool {
        let (level, profile) = self.load();
        let rules = Simulation::new(&level, &profile);
        let wins = |script: &[(Buttons, i32)]| {
            let mut state = rules.start();
            let _ = spelt_out(script).find(|held| {
                rules.step(&mut state, *held).contains(Event::Die) || state.is_finished()
            });
            state.is_finished()
        };
        let shifted = |change: usize, by: i32| {
            let mut script = self.script.clone();
            (script[change].1, script[change + 1].1) =
                (script[change].1 + by, script[change + 1].1 - by);
            script
        };
        wins(&self.script)
            && (0..self.script.len() - 1)
                .all(|change| [-SLACK, SLACK].iter().all(|by| wins(&shifted(change, *by))))
    }
}

fn spelt_out(script: &[(Buttons, i32)]) -> impl Iterator<Item = Buttons> {
    script
        .iter()
        .flat_map(|&(buttons, ticks)| std::iter::repeat_n(buttons, ticks.max(0) as usize))
}

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * random.f64()
}

fn block(left: f64, right: f64, top: f64) -> String {
    let corners = [
        [left, top - 1.0],
        [right, top - 1.0],
        [right, top],
        [left, top],
    ];
    format!("[[polygon]]\npoints = {corners:?}\n")
}

/// A preset, and as often as not with another run and other assists.
fn profile(family: Family, random: &mut Rng) -> String {
    let presets = [
        "standard",
        "memo-sine",
        "celeste-like",
        "mario-like",
        "sonic-like",
        "memo-impulse",
    ];
    let base = match family {
        Family::Glide => "feather",
        _ => random.choice(presets).unwrap(),
    };
    let is_plain = random.bool();
    let mut text = format!("base = '{base}'\n");
    let mut set =
        |key: &str, least, most| text += &format!("{key} = {}\n", between(random, least, most));
    if matches!(family, Family::RunUp) {
        set("run.speed", 10.0, 20.0);
        set("run.acceleration", 5.0, 16.0);
        set("run.air_acceleration", 0.0, 6.0);
    } else if !is_plain {
        set("run.speed", 5.0, 14.0);
        set("run.acceleration", 15.0, 200.0);
        set("run.braking", 25.0, 200.0);
        set("run.air_acceleration", 0.0, 90.0);
        set("run.air_braking", 0.0, 90.0);
        set("jump.launch_gravity", 40.0, 110.0);
        set("assist.coyote", 0.0, 0.15);
        set("assist.platform_carry", 0.0, 1.0);
    }
    text
}
