//! What is hidden until the hero comes: secrets, and "unwritten" areas, which stay blank paper
//! until a pen that runs ahead of the hero has drawn them.

use super::level_page::LevelPage;
use super::paint::Painter;
use crate::collision::centre_of;
use crate::geometry::{Bounds, point, vector};
use crate::level::Level;
use crate::level::piece::Kind;
use crate::sim::State;
use crate::sketch::{Canvas, sheet, stationery};

/// The pen keeps this many tiles ahead of the hero, and as far again as a run goes in so many seconds.
const PEN_LEAD_TILES: f64 = 6.5;
const PEN_LEAD_SECONDS: f64 = 0.4;
/// The share of the distance to its target that the pen covers in a tick.
const PEN_FOLLOW: f64 = 0.15;
/// The drawing fades in over this distance behind the pen.
const FRINGE_TILES: f64 = 1.2;

#[derive(Default)]
pub struct Reveal {
    /// Whether the hero has been in a secret, and whether that was first so on this tick.
    pub has_found_a_secret: bool,
    pub has_just_opened: bool,
    /// The pen's x on the last two ticks, times `direction_of` the level so that it only ever
    /// grows.
    drawn_to: Option<[f64; 2]>,
}

/// 1 if the level runs to the right, and -1 if to the left.
fn direction_of(level: &Level) -> f64 {
    level
        .goals
        .first()
        .map_or(1.0, |goal| (goal.x - level.start.x).signum())
}

impl Reveal {
    pub fn tick(&mut self, page: &LevelPage, state: &State) {
        let is_inside = page
            .secrets
            .iter()
            .any(|secret| secret.contains(centre_of(state.feet())));
        self.has_just_opened = is_inside && !self.has_found_a_secret;
        self.has_found_a_secret |= is_inside;

        let player = &state.core.player;
        let way = direction_of(&page.level);
        let wanted =
            player.feet.x * way + PEN_LEAD_TILES + (player.run * way).max(0.0) * PEN_LEAD_SECONDS;
        let before = self.drawn_to.map_or(wanted, |[_, now]| now);
        self.drawn_to = Some([before, before + (wanted - before).max(0.0) * PEN_FOLLOW]);
    }

    pub fn page_to_show<'a>(&self, page: &'a LevelPage) -> &'a LevelPage {
        let closed = page.with_secrets_closed.as_deref();
        closed.filter(|_| !self.has_found_a_secret).unwrap_or(page)
    }

    /// Covers with bare paper what the pen has yet to reach.
    pub fn draw_unwritten(&self, painter: &mut Painter, level: &Level, blend: f64, time: f64) {
        let Some([before, now]) = self.drawn_to else {
            return;
        };
        let way = direction_of(level);
        let view = painter.view();
        let pen_x = (before + (now - before) * blend) * way;
        let beyond = |from: f64, length: f64| {
            Bounds::between(
                point(from, view.min.y),
                point(from + way * length, view.max.y),
            )
        };
        for area in level
            .blueprint
            .pieces_of(Kind::Unwritten)
            .filter_map(|piece| piece.bounds().intersection(&view))
        {
            if let Some(fringe) = beyond(pen_x, -FRINGE_TILES).intersection(&area) {
                painter.cover_in_lamplight(fringe, |at| 1.0 - (at.x - pen_x).abs() / FRINGE_TILES);
            }
            let Some(bare) = beyond(pen_x, 1e4).intersection(&area) else {
                continue;
            };
            painter.cover(bare, 1.0);
            sheet::draw_ruling(painter, bare);
            if (area.min.x..area.max.x).contains(&pen_x) {
                let top = point(pen_x, area.max.y);
                let ground = level
                    .ground_below(top, 0)
                    .map_or(view.centre().y, |ground| ground.contact.y);
                let scribble = vector(0.15 * (time * 31.0).sin(), -0.5 * (time * 17.0).sin().abs());
                stationery::writing_pen(
                    painter,
                    point(pen_x, ground.max(view.min.y + 2.0)) + scribble,
                );
            }
        }
    }
}
