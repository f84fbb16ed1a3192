//! The title page.

use super::contents::Contents;
use super::listing::next_level;
use super::options::Options;
use super::play::Play;
use crate::geometry::{Bounds, Point, point, vector};
use crate::host::sound::Cue;
use crate::level::Level;
use crate::profile::Profile;
use crate::save::Store;
use crate::sim::{Buttons, Inputs};
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, PENCIL};
use crate::ui::menu::{Action, Menu, heading, rows};
use crate::ui::paint::{Painter, Viewport};
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Destination, Go, LabLevel, Screen};

/// The point of the scene that is in the middle of the page.
const MIDDLE: Point = point(13.4, 8.3);
/// The inputs that the hero loops behind the menu. They end where they began.
const DEMO: &str = "50\n22,R\n40,R,J\n8,R\n60\n25,J\n70\n22,L\n40,L,J\n8,L\n70\n3,J\n50";

/// Each entry of the menu, and where it leads.
type Entry = (&'static str, fn(&Store) -> Go);

const ENTRIES: [Entry; 6] = [
    ("Play", |store| {
        Go::open(Play::campaign(next_level(store), store))
    }),
    ("Contents", |_| Go::open(Contents::default())),
    ("Lab", |_| {
        Go::visit(Destination::Lab {
            field: Playfield::course(Profile::default()),
            profile_file: None,
            level: LabLevel::Course,
        })
    }),
    ("Editor", |_| Go::visit(Destination::EditorHome)),
    ("Options", |_| Go::open(Options::default())),
    ("Quit", |_| Go::Back),
];

pub struct Title {
    menu: Menu,
    field: Playfield,
    demo: Vec<Buttons>,
}

impl Title {
    pub fn new() -> Self {
        let level = Level::parse("title", include_str!("../../assets/title.toml"))
            .expect("the scene is tested to be valid");
        let demo = Inputs::parse("demo", DEMO)
            .expect("so are the inputs")
            .iter()
            .collect();
        Self {
            menu: Menu::default(),
            field: Playfield::new(level, Profile::default()),
            demo,
        }
    }

    fn areas() -> Vec<Bounds> {
        rows(point(-8.0, 2.3), vector(7.0, 1.15), ENTRIES.len())
    }
}

impl Screen for Title {
    fn enter(&mut self, cx: &mut Context) {
        cx.sound.cue(Cue::Music(self.field.level_page.music()));
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        let seconds = if cx.store.settings.reduced_motion {
            0.0
        } else {
            cx.seconds
        };
        for _ in 0..self.field.pacer.advance(seconds) {
            self.field
                .tick(self.demo[self.field.state().ticks() as usize % self.demo.len()]);
        }
        match self.menu.update(&Self::areas(), cx) {
            Action::Choose(index) => {
                let (_, go) = ENTRIES[index];
                go(&cx.store)
            }
            _ => Go::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let blend = self.field.pacer.blend();
        let scale = Viewport::page(cx.window).scale;
        self.field.draw_level(
            painter,
            Viewport::new(MIDDLE, cx.window / 2.0, scale),
            blend,
            cx,
        );
        self.field.draw_player(painter, blend, cx);

        painter.use_page_viewport();
        heading(painter, "Jumpnote", point(-12.2, 5.1), 3.2, 20.0);
        let subtitle = "a platformer in the margins of a physics notebook";
        painter.text(subtitle, point(-12.0, 3.2), PENCIL.letters(0.6));
        let mut labels = ENTRIES.map(|(label, _)| label);
        if !cx.store.progress.levels.is_empty() {
            labels[0] = "Play on";
        }
        self.menu
            .draw_choices(painter, &Self::areas(), &labels, INK.letters(0.85));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hero_comes_back_to_where_it_began_without_dying() {
        let mut title = Title::new();
        let start = title.field.state().feet();
        for buttons in title.demo.clone() {
            title.field.tick(buttons);
            assert!(!title.field.state().is_dead());
        }
        assert!((title.field.state().feet() - start).norm() < 1e-9);
    }
}
