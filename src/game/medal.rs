//! Medals for times, and marks for the other ways to do well.

use crate::geometry::{Bounds, Point, vector};
use crate::save::progress::Mark;
use crate::search::MedalRoutes;
use crate::sketch::Canvas;
use crate::sketch::colour::{Colour, INK, PENCIL, SCARF, VIOLET, WHITE, YELLOW, hex};
use crate::sketch::things::star_points;
use crate::ui::paint::Painter;

const SILVER: Colour = hex(0xc9ced8);
const BRONZE: Colour = hex(0xd9995f);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medal {
    /// For beating the fastest route that is known.
    UnderPar,
    Gold,
    Silver,
    Bronze,
}

impl Medal {
    pub const ALL: [Self; 4] = [Self::UnderPar, Self::Gold, Self::Silver, Self::Bronze];

    /// The best one that a time earns.
    pub fn earned(ticks: u32, routes: &MedalRoutes) -> Option<Self> {
        let earns = |medal: &Self| match medal {
            Self::UnderPar => ticks < medal.time(routes),
            _ => ticks <= medal.time(routes),
        };
        Self::ALL.into_iter().find(earns)
    }

    /// What its time is called.
    pub fn name(self) -> &'static str {
        ["par", "gold", "silver", "bronze"][self as usize]
    }

    pub fn time(self, routes: &MedalRoutes) -> u32 {
        let [gold, silver, bronze] = routes.times();
        [routes.par.ticks(), gold, silver, bronze][self as usize]
    }

    pub fn draw(self, painter: &mut Painter, centre: Point, radius: f64) {
        for side in [-1.0, 1.0] {
            let ribbon = [(0.1, -0.5), (0.7, -0.4), (0.95, -1.45), (0.35, -1.55)]
                .map(|(x, y)| centre + vector(x * side, y) * radius);
            painter.shape(&ribbon, SCARF, INK.pen(radius * 0.1));
        }
        let colour = [VIOLET, YELLOW, SILVER, BRONZE][self as usize];
        painter.outlined_circle(centre, radius, colour, INK.pen(radius * 0.13));
        // Each has its place written on it, so that it does not depend on colour.
        match self as usize {
            0 => painter.fill(
                &Bounds::around(centre, vector(0.36, 0.42) * radius).corners(),
                WHITE,
            ),
            place => {
                let baseline = centre - vector(0.0, radius * 0.45);
                painter.text(
                    &place.to_string(),
                    baseline,
                    INK.letters(radius * 1.25).centred(),
                );
            }
        }
    }
}

impl Mark {
    pub fn words(self) -> &'static str {
        match self {
            Self::NoDeaths => "not one blot",
            Self::AllStars => "every star at once",
        }
    }

    /// A teacher's tick, or a ringed star. One that is not had yet is in faint pencil.
    pub fn draw(self, painter: &mut Painter, centre: Point, radius: f64, is_had: bool) {
        let colour = if is_had {
            painter.inks().mover
        } else {
            PENCIL.faded(0.3)
        };
        match self {
            Self::NoDeaths => {
                let tick = [(-0.8, 0.0), (-0.25, -0.7), (0.85, 0.9)];
                painter.line(
                    &tick.map(|(x, y)| centre + vector(x, y) * radius),
                    colour.pen(radius * 0.34),
                );
            }
            Self::AllStars => {
                painter.outlined_circle(centre, radius, WHITE.faded(0.0), colour.pen(radius * 0.2));
                painter.shape(
                    &star_points(centre, radius * 0.62, 0.0),
                    colour,
                    colour.pen(radius * 0.05),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Inputs;

    #[test]
    fn each_medal_ends_at_its_time_and_par_has_to_be_beaten() {
        let [par, gold, steady] =
            ["600", "700", "1200"].map(|text| Inputs::parse("", text).unwrap());
        let routes = MedalRoutes { par, gold, steady };
        let earned = [599, 600, 900, 901, 1440, 1441, 2400, 2401]
            .map(|ticks| Medal::earned(ticks, &routes).map_or("none", Medal::name));
        assert_eq!(
            earned,
            [
                "par", "gold", "gold", "silver", "silver", "bronze", "bronze", "none"
            ]
        );
    }
}
