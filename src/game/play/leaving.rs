//! The pause and results cards of a level in play, and everywhere that they lead.

use std::sync::Arc;

use super::{Mode, Origin, Play};
use crate::file::write_making_folder;
use crate::game::book_run::Splits;
use crate::game::contents::Contents;
use crate::game::ending::Ending;
use crate::game::listing::{LEVELS, Series};
use crate::game::options::Options;
use crate::game::overlays::{Choice, Choices};
use crate::save::settings::GhostChoice;
use crate::save::shelf::LevelHome;
use crate::save::{Folder, Store};
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Destination, Go, LevelToEdit};

impl Play {
    pub(super) fn pause(&mut self) {
        let list = [
            (Choice::Resume, true),
            (
                Choice::Checkpoint,
                self.field.state().core.checkpoint.is_some(),
            ),
            (Choice::Restart, true),
            (
                Choice::Ghost,
                self.listing.is_some() && self.friends_run.is_none(),
            ),
            (Choice::Options, true),
            (Choice::Contents, self.has_contents),
            (Choice::Leave, !self.is_in_a_pack()),
        ];
        self.mode = Mode::Paused(Choices::for_pause(offered(list)));
    }

    pub(super) fn result_choices(&self, store: &Store) -> Choices {
        Choices::for_results(offered([
            (
                Choice::Next,
                self.next(store).is_some() || self.ends_the_book(),
            ),
            (Choice::Restart, true),
            (
                Choice::SaveRun,
                self.attempt.can_be_raced() && self.at.is_none(),
            ),
            (Choice::Contents, self.has_contents),
            (Choice::Leave, !self.has_contents),
        ]))
    }

    /// The next level of its series that is open.
    fn next(&self, store: &Store) -> Option<(Series, usize)> {
        let Origin::Listed(series, index) = &self.origin else {
            return None;
        };
        let next = (index + 1..series.len()).find(|it| series[*it].lock(store).is_none());
        Some((Arc::clone(series), next.filter(|_| self.has_contents)?))
    }

    fn is_in_a_pack(&self) -> bool {
        matches!(self.home(), Some(LevelHome::File(file)) if file.in_pack.is_some())
    }

    fn ends_the_book(&self) -> bool {
        self.listing.as_ref().map(|it| &it.id) == LEVELS.last().map(|it| &it.id)
    }

    pub(super) fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        if !matches!(self.mode, Mode::Unfocused) {
            cx.input.forget_jump();
        }
        match choice {
            Choice::Resume => self.mode = Mode::Playing,
            Choice::Checkpoint => (self.mode, self.goes_back) = (Mode::Playing, true),
            Choice::Restart => self.restart(&cx.store),
            Choice::Ghost => {
                cx.store.settings.change(|it| {
                    it.ghost = GhostChoice::ALL[(it.ghost as usize + 1) % GhostChoice::ALL.len()]
                });
                self.load_ghost(&cx.store);
            }
            Choice::SaveRun => self.save_run(cx),
            Choice::Options => return Go::open(Options::default()),
            Choice::Contents if self.is_in_a_pack() => return Go::Back,
            Choice::Contents => return Go::Home(Box::new(Contents::default())),
            Choice::Next => return self.turn_the_page(cx),
            Choice::Leave => return Go::Back,
        }
        Go::Stay
    }

    fn turn_the_page(&mut self, cx: &mut Context) -> Go {
        let next = self
            .next(&cx.store)
            .map(|(series, index)| Self::listed(series, index, &cx.store));
        match (next, self.book_run.take()) {
            (Some(Ok(next)), book_run) => Go::replace(Self { book_run, ..next }),
            (Some(Err(error)), _) => cx.refuse(&error),
            (None, Some(run)) => Go::replace(Splits::of(run)),
            (None, None) => Go::replace(Ending::default()),
        }
    }

    /// For a friend to race.
    fn save_run(&self, cx: &mut Context) {
        let Some(home) = self.home() else { return };
        let (level, stem) = match &home {
            LevelHome::BuiltIn(entry) => (entry.label(), entry.id.replace('/', "-")),
            LevelHome::File(file) => {
                let [name, stem] = [file.path.file_name(), file.path.file_stem()].map(|it| {
                    it.unwrap_or_default()
                        .to_string_lossy()
                        .replace(char::is_control, " ")
                });
                (name, stem)
            }
        };
        let path = cx.store.fresh_path(Folder::Runs, &stem, "inputs");
        let text = format!(
            "{}# To race it: jumpnote play {level} --ghost FILE\n",
            self.attempt.inputs
        );
        cx.toast(match write_making_folder(&path, text.as_bytes()) {
            Ok(()) => format!(
                "Saved {}. A friend can race it with --ghost.",
                path.display()
            ),
            Err(error) => error.summary(),
        });
    }

    pub(super) fn open_editor(&self) -> Go {
        let level = match (self.home(), &self.origin) {
            (Some(LevelHome::BuiltIn(entry)), _) => LevelToEdit::CopyOf(entry.source()),
            (Some(LevelHome::File(file)), _) => LevelToEdit::File(file),
            (_, Origin::Editor(_)) => return Go::Back,
            _ => return Go::Stay,
        };
        Go::visit(Destination::Editor {
            level,
            centre: Some(self.field.state().feet()),
        })
    }

    pub(super) fn open_lab(&self) -> Go {
        let mut field = Playfield::of(
            Arc::clone(&self.field.level_page),
            self.field.profile.clone(),
        );
        if !self.field.state().is_finished() {
            field.resume(self.field.state().clone());
        }
        let profile_file = match (self.home(), &self.origin) {
            (_, Origin::Lab) => return Go::Back,
            (Some(LevelHome::File(file)), _) if field.profile == self.own_profile => {
                file.profile_file(field.level())
            }
            _ => None,
        };
        let level_file = if let Some(LevelHome::File(file)) = self.home() {
            Some(file)
        } else {
            None
        };
        Go::visit(Destination::Lab {
            field,
            profile_file,
            level_file,
        })
    }
}

fn offered<const N: usize>(list: [(Choice, bool); N]) -> Vec<Choice> {
    list.into_iter()
        .filter_map(|(choice, is_offered)| is_offered.then_some(choice))
        .collect()
}
