//! Draws one entry of a contents page: a level, a pack, or a file that cannot be read.

use std::f64::consts::PI;

use crate::game::listing::Listing;
use crate::game::medal::Medal;
use crate::game::tally::{star_slot, stopwatch};
use crate::geometry::{Bounds, Point, heading, point, vector};
use crate::pack::Pack;
use crate::save::Store;
use crate::save::progress::Mark;
use crate::sketch::colour::{Colour, INK, PENCIL, RED};
use crate::sketch::{Canvas, Lettering};
use crate::ui::paint::Painter;

/// Its name over its stars, its marks, its best time and its medal.
pub fn draw(painter: &mut Painter, listing: &Listing, area: &Bounds, store: &Store) {
    let inks = painter.inks();
    let corner = point(area.min.x + 0.25, area.max.y);
    let is_locked = listing.why_locked(store).is_some();
    let colour = if is_locked { inks.pencil } else { inks.line };
    let name = corner - vector(0.0, 0.58);
    let line = corner - vector(0.0, 1.08);
    painter.text_fitted(
        &listing.title,
        name,
        colour.letters(0.52),
        area.size().x - 0.45,
    );
    if is_locked {
        return padlock(painter, line + vector(0.25, -0.06), colour);
    }
    if listing.stars > 3 {
        star_slot(painter, line + vector(0.2, 0.0), 0.22, true);
        let tally = format!("{}/{}", listing.stars_had(store), listing.stars);
        painter.text_fitted(
            &tally,
            line + vector(0.5, -0.15),
            inks.line.letters(0.44),
            1.1,
        );
    } else {
        for star in 0..listing.stars {
            let at = line + vector(0.2 + star as f64 * 0.5, 0.0);
            star_slot(painter, at, 0.22, listing.has_star(store, star));
        }
    }
    let marks = [Mark::AllStars, Mark::NoDeaths]
        .into_iter()
        .zip([1.85, 2.35]);
    for (mark, x) in marks.filter(|(mark, _)| listing.has_mark(store, *mark)) {
        mark.draw(painter, line + vector(x, 0.0), 0.19, true);
    }
    let (time, lettering) = match (listing.best_ticks(store), listing.earlier_ticks(store)) {
        (Some(best), _) => (stopwatch(best), inks.line.letters(0.44)),
        (_, Some(earlier)) => (
            format!("once {}", stopwatch(earlier)),
            inks.pencil.letters(0.38),
        ),
        _ if listing.is_finished(store) => ("finished".into(), inks.line.letters(0.44)),
        _ => (String::new(), inks.line.letters(0.44)),
    };
    painter.text(
        &time,
        point(area.max.x - 0.9, line.y - 0.15),
        lettering.flush_right(),
    );
    if let Some(medal) = listing.medal(store) {
        medal.draw(painter, point(area.max.x - 0.48, line.y + 0.08), 0.24);
    }
}

/// A pack's name, over how far the player is through it.
pub fn draw_pack(painter: &mut Painter, pack: &Pack, area: &Bounds, store: &Store) {
    let is_finished = |name: &&String| {
        store
            .progress
            .levels
            .contains_key(&Listing::id_in(pack, name))
    };
    let finished = pack.levels.iter().filter(is_finished).count();
    let tally = format!("a pack: {finished} of {} finished", pack.levels.len());
    two_lines(
        painter,
        [&pack.name, &tally],
        INK.letters(0.52).bold(),
        area,
    );
}

pub fn draw_unreadable(painter: &mut Painter, name: &str, area: &Bounds) {
    two_lines(painter, [name, "cannot be read"], RED.letters(0.52), area);
}

fn two_lines(
    painter: &mut Painter,
    [name, remark]: [&str; 2],
    lettering: Lettering,
    area: &Bounds,
) {
    let corner = point(area.min.x + 0.25, area.max.y);
    let room = area.size().x - 0.45;
    painter.text_fitted(name, corner - vector(0.0, 0.58), lettering, room);
    painter.text_fitted(
        remark,
        corner - vector(0.0, 1.23),
        PENCIL.letters(0.44),
        room,
    );
}

/// The mark of a secret. It is lit once that has been found.
pub fn keyhole(painter: &mut Painter, middle: Point, is_found: bool) {
    let inks = painter.inks();
    let head = (-3..=15).map(|step| heading(f64::from(step) * PI / 12.0) * 0.16 + vector(0.0, 0.1));
    let shape: Vec<_> = head
        .chain([
            vector(-0.06, -0.04),
            vector(-0.15, -0.28),
            vector(0.15, -0.28),
            vector(0.06, -0.04),
        ])
        .map(|at| middle + at)
        .collect();
    if is_found {
        painter.shape(&shape, inks.prize, inks.line.pen(0.04));
    } else {
        painter.outline(&shape, inks.pencil.pen(0.03));
    }
}

fn padlock(painter: &mut Painter, middle: Point, colour: Colour) {
    painter.outline(
        &Bounds::around(middle, vector(0.17, 0.13)).corners(),
        colour.pen(0.04),
    );
    let shackle = [
        (-0.1, 0.13),
        (-0.09, 0.27),
        (0.0, 0.33),
        (0.09, 0.27),
        (0.1, 0.13),
    ];
    painter.line(
        &shackle.map(|(x, y)| middle + vector(x, y)),
        colour.pen(0.04),
    );
}

/// Why it is locked, or else its times.
pub fn footnote(listing: &Listing, store: &Store) -> String {
    listing.why_locked(store).unwrap_or_else(|| {
        let times = listing.medal_routes().into_iter().flat_map(|routes| {
            Medal::ALL.map(|medal| format!("{} {}", medal.name(), stopwatch(medal.time(routes))))
        });
        let earlier = listing.earlier_ticks(store).map(stopwatch);
        let earlier = earlier.map(|time| format!("your {time} was on an earlier version"));
        let no_par = match listing.routes.get() {
            None => Some("finding par…".into()),
            Some(None) => Some("no route was found, so it has no par".into()),
            Some(Some(_)) => None,
        };
        let secret = if store.progress.secrets.contains(&listing.id) {
            "secret found"
        } else {
            "it hides a secret"
        };
        times
            .chain(listing.has_a_secret.then(|| secret.into()))
            .chain(no_par)
            .chain(earlier)
            .collect::<Vec<_>>()
            .join("     ")
    })
}
