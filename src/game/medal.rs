//! Medals, for times that come near enough to par.

use crate::geometry::{Point, vector};
use crate::sketch::Canvas;
use crate::sketch::colour::{Colour, INK, SCARF, YELLOW, hex};
use crate::ui::paint::Painter;

const SILVER: Colour = hex(0xc9ced8);
const BRONZE: Colour = hex(0xd9995f);

#[derive(Clone, Copy, PartialEq)]
pub struct Medal {
    pub name: &'static str,
    /// The most that a time may be, as a multiple of par.
    pars: f64,
    colour: Colour,
    /// Written on it, so that it does not depend on colour.
    place: &'static str,
}

impl Medal {
    pub const ALL: [Self; 3] = [
        Self { name: "gold", pars: 1.25, colour: YELLOW, place: "1" },
        Self { name: "silver", pars: 1.6, colour: SILVER, place: "2" },
        Self { name: "bronze", pars: 2.5, colour: BRONZE, place: "3" },
    ];

    /// The best one that a time earns.
    pub fn earned(ticks: u32, par: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| ticks <= medal.most_ticks(par))
    }

    pub fn most_ticks(&self, par: u32) -> u32 {
        (f64::from(par) * self.pars) as u32
    }

    pub fn draw(&self, painter: &mut Painter, centre: Point, radius: f64) {
        for side in [-1.0, 1.0] {
            let ribbon = [(0.1, -0.5), (0.7, -0.4), (0.95, -1.45), (0.35, -1.55)]
                .map(|(x, y)| centre + vector(x * side, y) * radius);
            painter.shape(&ribbon, SCARF, INK.pen(radius * 0.1));
        }
        painter.bead(centre, radius, self.colour, INK.pen(radius * 0.13));
        let baseline = centre - vector(0.0, radius * 0.45);
        painter.text(self.place, baseline, INK.letters(radius * 1.25).centred());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_medal_ends_at_its_multiple_of_par() {
        let earned = [1, 1250, 1251, 1600, 1601, 2500, 2501]
            .map(|ticks| Medal::earned(ticks, 1000).map_or("none", |medal| medal.name));
        assert_eq!(earned, ["gold", "gold", "silver", "silver", "bronze", "bronze", "none"]);
    }
}
