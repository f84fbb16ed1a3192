//! One tick of the game. It reads no clock, file or global, so the same buttons give the same bits.
//!
//! Start at [`Tick::phases`], which lists what a tick does.

mod adopt;
mod chase;
mod dive;
mod events;
mod fields;
pub(crate) mod jump;
pub(crate) mod momentum;
pub(crate) mod movement;
pub(crate) mod observe;
pub(crate) mod pencil;
mod pens;
mod platforms;
pub(crate) mod ropes;
pub(crate) mod scene;
pub(crate) mod springs;
pub(crate) mod state;
mod take_off;
mod tick;
mod touches;
mod view;
pub(crate) mod walls;

pub use crate::inputs::{Buttons, Inputs};
pub use events::{Event, Events};
pub use state::State;
pub use view::{Motion, Shape, Thing};

use scene::{Scene, TickLog};
use state::{Core, CrumblingBlocks, Fall, Home, Life, Pads, Phase, Player};
use tick::Tick;

use crate::collision::{Body, Path, RADII};
use crate::file::Error;
use crate::geometry::{Point, Vector, point};
use crate::level::Level;
use crate::level::machines::Chase;
use crate::level::meter::Meter;
use crate::level::piece::COORDINATES;
use crate::level::solids::{ActiveMachines, Solids};
use crate::profile::Profile;
use crate::tick::{DT, TICK_RATE, ticks_at};

/// Goes up with each release in which the same buttons may play differently.
#[cfg(feature = "window")]
pub(crate) const RULES_REVISION: u32 = 2;
/// From a death to the respawn: 0.4 s.
const RESPAWN_TICKS: u8 = 24;
/// A body put down this close above the ground starts on it.
const SETTLING_GAP: f64 = 0.01;

/// What makes the game easier for a player who wants that.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Assists {
    pub is_safe_from_hazards: bool,
    pub extra_air_jumps: u8,
}

/// A level and a profile: the rules that take one [`State`] to the next.
#[derive(Clone, Copy)]
pub struct Simulation<'a> {
    pub(crate) level: &'a Level,
    /// The jump in force, which is the starting one until [`Self::with_pen`].
    pub(crate) profile: &'a Profile,
    starting_jump: &'a Profile,
    /// Ticks a second. Only measurements change it from the game's, and only in levels with no
    /// machines.
    rate: f64,
    dt: f64,
    assists: Assists,
    active_machines: ActiveMachines,
    /// False under [`Self::with_lazy_ropes`].
    swings_free_ropes: bool,
}

impl<'a> Simulation<'a> {
    /// The rules for playing `level` with `profile`.
    pub fn new(level: &'a Level, profile: &'a Profile) -> Self {
        Self {
            level,
            profile,
            starting_jump: profile,
            rate: f64::from(TICK_RATE),
            dt: DT,
            assists: Assists::default(),
            active_machines: ActiveMachines::All,
            swings_free_ropes: true,
        }
    }

    pub(crate) fn at_rate(self, ticks_a_second: f64) -> Self {
        Self {
            rate: ticks_a_second,
            dt: 1.0 / ticks_a_second,
            ..self
        }
    }

    #[cfg(feature = "window")]
    pub(crate) fn with_assists(self, assists: Assists) -> Self {
        Self { assists, ..self }
    }

    pub(crate) fn with_clockwork(self, active_machines: ActiveMachines) -> Self {
        Self {
            active_machines,
            ..self
        }
    }

    /// Saves work when nothing will be drawn: a rope that the body has left is simulated only once
    /// the body comes within its reach again. The body moves exactly as it otherwise would.
    pub(crate) fn with_lazy_ropes(self) -> Self {
        Self {
            swings_free_ropes: false,
            ..self
        }
    }

    /// How near to the body's centre a hazard has to come.
    pub(crate) fn hurt_radii(&self) -> Vector {
        RADII * (1.0 - self.profile.assist.hazard_margin)
    }

    /// The state at the level's start.
    pub fn start(&self) -> State {
        self.start_from(self.level.start)
    }

    /// The state with the feet at `[x, y]`. A body that is a little way into the ground is lifted
    /// out; one that is deep inside it, or outside the map, is an error.
    pub fn start_at(&self, [x, y]: [f64; 2]) -> Result<State, Error> {
        let width = self.level.blueprint.tiles.width;
        if !(0.0..=f64::from(width)).contains(&x) || !COORDINATES.allow(y) || y < -0.5 {
            let help = format!(
                "x runs from 0 to {width}, and y from 0 at the bottom to {}",
                COORDINATES.most
            );
            return Err(Error::new(
                format!("cannot start at {x},{y}: it is outside the map"),
                help,
            ));
        }
        if self.level.room_at(point(x, y), 0).is_none() {
            let help = "choose a spot with room for the body, which is 0.7 wide and 0.9 tall";
            return Err(Error::new(
                format!("cannot start at {x},{y}: it is inside rock"),
                help,
            ));
        }
        Ok(self.start_from(point(x, y)))
    }

    pub(crate) fn start_from(&self, feet: Point) -> State {
        self.respawn(Home { feet, pen: None }, None)
    }

    /// The state after a death, for one who touched that checkpoint with that pen.
    pub(crate) fn start_at_checkpoint(&self, index: u16, pen: Option<u16>) -> State {
        self.respawn(
            Home {
                feet: self.level.checkpoints[usize::from(index)],
                pen,
            },
            Some(index),
        )
    }

    fn respawn(&self, home: Home, checkpoint: Option<u16>) -> State {
        let core = Core {
            player: self.put_down(home.feet, 0),
            life: Life::Alive,
            elapsed: 0,
            clock: 0,
            chase: Chase {
                respawned_at: checkpoint,
                ticks_gained: 0.0,
            },
            checkpoint,
            home,
            pen: home.pen,
            pads: Default::default(),
            last_crumbling: None,
        };
        State::of(core)
    }

    /// A player at rest at `feet`: pushed out of any shallow overlap, and grounded if there is
    /// ground just below.
    fn put_down(&self, feet: Point, clock: u32) -> Player {
        let feet = self.level.room_at(feet, clock).unwrap_or(feet);
        let mut path = Path::new();
        let solids = Solids::new(self.level, clock, feet);
        let scene = Scene {
            solids,
            pads: &mut Pads::default(),
            only_pad: None,
            crumbling_blocks: &mut CrumblingBlocks::default(),
            log: None,
        };
        let mut body = Body::new(scene, feet, &mut path);
        match body.fall(0.0, SETTLING_GAP) {
            Some(footing) => Player::new(body.feet(), Phase::Grounded(footing)),
            None => Player::new(feet, Phase::Falling(Fall::default())),
        }
    }

    /// Plays one tick, a sixtieth of a second, with `buttons` held.
    pub fn step(&self, state: &mut State, buttons: Buttons) -> Events {
        self.reset_if_foreign(state);
        self.step_metered(state, buttons, None).0
    }

    /// [`Self::step`] for a state that is known to be of this level. It also returns the work that
    /// the tick took, and records each sweep and the body's path in `log`.
    pub(crate) fn step_metered(
        &self,
        state: &mut State,
        buttons: Buttons,
        log: Option<&TickLog>,
    ) -> (Events, Meter) {
        let (mut events, meter) = match state.core.life {
            Life::Finished => return (Events::default(), Meter::default()),
            Life::Alive => Tick::play(&self.with_pen(state.core.pen), state, buttons, log),
            Life::Dead { ticks } => {
                state.core.life = Life::Dead { ticks: ticks + 1 };
                (Events::default(), Meter::default())
            }
        };
        let core = &mut state.core;
        core.last_crumbling = state.crumbling_blocks.last().copied();
        core.elapsed = core.elapsed.saturating_add(1);
        core.clock = core.clock.saturating_add(1);
        if matches!(
            core.life,
            Life::Dead {
                ticks: RESPAWN_TICKS
            }
        ) {
            // A death resets every machine. The stars and the elapsed time stay.
            *core = Core {
                elapsed: core.elapsed,
                ..self.respawn(core.home, core.checkpoint).core
            };
            state.ropes.clear();
            state.crumbling_blocks.clear();
            events.add(Event::Respawn);
        } else if matches!(core.life, Life::Dead { ticks: 1.. }) {
            core.player.velocity = Vector::zeros();
        }
        core.player.held = buttons;
        (events, meter)
    }

    /// A time from the profile, to the nearest tick.
    pub(crate) fn ticks(&self, seconds: f64) -> u16 {
        ticks_at(self.rate, seconds)
    }
}
