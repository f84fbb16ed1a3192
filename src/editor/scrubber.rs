//! The editor's time: a slider that moves every machine, the route's ghost and the crowd.

use std::sync::Arc;

use egui::Ui;

use super::preview::Preview;
use crate::geometry::Point;
use crate::sim::{Inputs, State};
use crate::sketch::Canvas;
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::pose::Figure;
use crate::tick::{DT, TICK_RATE, seconds};
use crate::ui::level_page::LevelPage;
use crate::ui::paint::Painter;
use crate::ui::panels::keyed;

/// With no route, or a short one, the slider is this many seconds long.
const LEAST_LENGTH: f64 = 10.0;

pub struct Scrubber {
    seconds: f64,
    /// The slider's length, in seconds.
    length: f64,
    pub is_playing: bool,
    pub shows_crowd: bool,
    run: Option<Run>,
    /// The level at this time: as the route finds it, or else with the hero at the start.
    pub state: State,
}

/// The route, played up to some tick. It is kept so that moving forward need not replay it all.
struct Run {
    level_page: Arc<LevelPage>,
    route: Inputs,
    state: State,
}

impl Scrubber {
    pub fn new(preview: &Preview) -> Self {
        Self {
            seconds: 0.0,
            length: LEAST_LENGTH,
            is_playing: false,
            shows_crowd: false,
            run: None,
            state: preview.rules().start(),
        }
    }

    fn tick(&self) -> u32 {
        (self.seconds * f64::from(TICK_RATE)).round() as u32
    }

    pub fn step(&mut self, ticks: i32) {
        self.seconds = (self.seconds + f64::from(ticks) * DT).clamp(0.0, self.length);
        self.is_playing = false;
    }

    pub fn toggle_crowd(&mut self) {
        self.shows_crowd ^= true;
        self.is_playing = self.shows_crowd;
        self.seconds = 0.0;
    }

    pub fn show(&mut self, root: &mut Ui) {
        egui::Panel::bottom("time").exact_size(28.0).show(root, |ui| {
            ui.horizontal_centered(|ui| {
                if ui.add(keyed("Run time", "F6").selected(self.is_playing)).clicked() {
                    self.is_playing ^= true;
                }
                ui.spacing_mut().slider_width = (ui.available_width() - 66.0).max(30.0);
                let slider = egui::Slider::new(&mut self.seconds, 0.0..=self.length)
                    .clamping(egui::SliderClamping::Never)
                    .smart_aim(false)
                    .show_value(false);
                let hint = "Drag to move every machine and the route's ghost. The keys , and . go by ticks.";
                if ui.add(slider).on_hover_text(hint).changed() {
                    self.is_playing = false;
                }
                ui.monospace(format!("{:.2} s", self.seconds));
            });
        });
    }

    /// Returns where to look while time runs.
    pub fn update(&mut self, preview: &Preview, elapsed: f64) -> Option<Point> {
        if self.shows_crowd && preview.search.crowd().is_none() {
            // An edit has cancelled the search that the crowd came from.
            self.toggle_crowd();
        }
        let crowd = if self.shows_crowd {
            preview.search.crowd()
        } else {
            None
        };
        if let Some(crowd) = crowd {
            self.length = crowd.seconds();
        } else if let Some(route) = preview.route() {
            self.length = (seconds(route.ticks()) + 1.0).max(LEAST_LENGTH);
        }
        if self.is_playing {
            self.seconds = (self.seconds + elapsed) % self.length;
        }
        self.play_route(preview);
        self.state = match &self.run {
            Some(run) if crowd.is_none() => run.state.clone(),
            _ => preview.rules().start(),
        };
        self.state.core.clock = self.tick();
        match crowd {
            _ if !self.is_playing => None,
            Some(crowd) => crowd.middle(self.seconds),
            None => self.run.as_ref().map(|run| run.state.feet()),
        }
    }

    fn play_route(&mut self, preview: &Preview) {
        let tick = self.tick();
        let route = match preview.route() {
            Some(route) if tick > 0 => route,
            _ => {
                self.run = None;
                return;
            }
        };
        if let Some(run) = &self.run {
            let is_same =
                Arc::ptr_eq(&run.level_page, &preview.built.level_page) && run.route == *route;
            if !is_same || run.state.ticks() > tick {
                self.run = None;
            }
        }
        let rules = preview.rules();
        let run = self.run.get_or_insert_with(|| Run {
            level_page: Arc::clone(&preview.built.level_page),
            route: route.clone(),
            state: rules.start(),
        });
        let played = run.state.ticks() as usize;
        for buttons in route.iter().take(tick as usize).skip(played) {
            rules.step(&mut run.state, buttons);
        }
    }

    pub fn draw(&self, painter: &mut Painter, preview: &Preview) {
        if self.shows_crowd
            && let Some(crowd) = preview.search.crowd()
        {
            crowd.draw(painter, self.seconds);
        } else if self.run.is_some() {
            let inks = painter.inks();
            let faces_left = self.state.core.player.faces_left;
            let figure = Figure::standing(self.state.feet(), if faces_left { -1.0 } else { 1.0 });
            draw_hero(painter, &figure, Costume::ghost(inks, inks.line));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::trace::replay;
    use crate::editor::draft::Draft;
    use crate::host::folders::Folders;
    use crate::save::Store;
    use crate::ui::document::Document;

    #[test]
    fn it_shows_the_routes_own_state_going_forward_and_back() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new.toml");
        let store = Store::open(Folders::all_in(home.path()));
        let document = Document::open(path.clone(), Draft::open(&path).unwrap(), &store);
        let mut preview = Preview::new(&document, None);
        while preview.route().is_none() {
            preview.update(&document, DT);
        }
        let mut scrubber = Scrubber::new(&preview);
        for (step, tick) in [(50, 50), (40, 90), (-70, 20)] {
            scrubber.step(step);
            scrubber.update(&preview, DT);
            let so_far = preview.route().unwrap().iter().take(tick).collect();
            let rules = preview.rules();
            assert_eq!(
                scrubber.state,
                replay(&rules, rules.start(), &so_far, |_, _| {})
            );
        }
    }
}
