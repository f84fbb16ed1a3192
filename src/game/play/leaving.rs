//! The choices on the pause and results cards, and what each one does.

use std::sync::Arc;

use super::tries_replay::TriesReplay;
use super::{Mode, Origin, Play};
use crate::file::{one_line, write_making_folder};
use crate::game::book_run::Splits;
use crate::game::cards::{Choice, Choices, PauseCard, Tool};
use crate::game::contents::Contents;
use crate::game::epilogue::Epilogue;
use crate::game::listing::{LEVELS, Series};
use crate::game::options::Options;
use crate::game::results;
use crate::game::setting_rows::{ASSISTS, GHOST};
use crate::save::user_files::LevelSource;
use crate::save::{Folder, Store};
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Destination, Go, LabLevel, LevelToEdit};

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
            (Choice::Tools, true),
            (Choice::Leave, !self.is_in_a_pack()),
        ];
        let may_skip = self.following().is_some() && self.book_run.is_none();
        let help = [
            (Choice::ShowMe, self.help.has_offer()),
            (Choice::Skip, may_skip),
        ];
        self.mode = Mode::Paused(PauseCard::new(offered(list), offered(help)));
    }

    /// The series, and the index in it of the level after this one, whether or not that is open.
    fn following(&self) -> Option<(&Series, usize)> {
        let Origin::Listed(series, index) = &self.origin else {
            return None;
        };
        let is_proof = series[*index].is_proof();
        (self.has_contents && !is_proof && index + 1 < series.len()).then_some((series, index + 1))
    }

    pub(super) fn result_choices(&self, store: &Store) -> Choices {
        let (top, width) = results::MENU;
        Choices::default().with_column(
            top,
            width,
            offered([
                (
                    Choice::Next,
                    self.next_unlocked(store).is_some() || self.is_last_campaign_level(),
                ),
                (Choice::Restart, true),
                (Choice::WatchTries, true),
                (
                    Choice::SaveRun,
                    self.attempt.can_be_raced() && self.at.is_none(),
                ),
                (Choice::Contents, self.has_contents),
                (Choice::Leave, !self.has_contents),
            ]),
        )
    }

    /// The next level of its series that is open.
    fn next_unlocked(&self, store: &Store) -> Option<(Series, usize)> {
        let Origin::Listed(series, index) = &self.origin else {
            return None;
        };
        let next =
            (index + 1..series.len()).find(|later| series[*later].why_locked(store).is_none());
        Some((Arc::clone(series), next.filter(|_| self.has_contents)?))
    }

    fn is_in_a_pack(&self) -> bool {
        matches!(self.home(), LevelSource::File(file) if file.in_pack.is_some())
    }

    fn is_last_campaign_level(&self) -> bool {
        self.listing.as_ref().map(|listing| &listing.id) == LEVELS.last().map(|listing| &listing.id)
    }

    pub(super) fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        if matches!(self.mode, Mode::Paused(_) | Mode::Finished { .. }) || choice == Choice::Restart
        {
            cx.input.forget_jump();
        }
        match choice {
            Choice::Resume => self.mode = Mode::Playing,
            Choice::Checkpoint => {
                self.mode = Mode::Playing;
                self.wants_checkpoint = true;
            }
            Choice::Restart => self.restart(&cx.store),
            Choice::Ghost => {
                (GHOST.adjust)(cx, 1);
                self.load_ghost(&cx.store);
            }
            Choice::Assist(row) => {
                (ASSISTS[row].adjust)(cx, 1);
                self.follow_options(&cx.store);
            }
            Choice::ShowMe => {
                self.help.toggle();
                self.mode = Mode::Playing;
            }
            Choice::Skip => return self.skip(cx),
            Choice::WatchTries => return Go::open(TriesReplay::new(&self.tries, &self.field)),
            Choice::Tools => self.mode = Mode::Paused(PauseCard::of_tools()),
            Choice::Tool(tool) => return self.use_tool(tool),
            Choice::Pause => self.pause(),
            Choice::SaveRun => self.save_run(cx),
            Choice::Options => return Go::open(Options::default()),
            Choice::Contents if self.is_in_a_pack() => return Go::Back,
            Choice::Contents => return Go::Home(Box::new(Contents::default())),
            Choice::Next => return self.go_to_next_level(cx),
            Choice::Leave | Choice::BackToEditor | Choice::BackToLab => return Go::Back,
        }
        Go::Stay
    }

    fn use_tool(&mut self, tool: Tool) -> Go {
        match tool {
            Tool::Editor => return self.open_editor(),
            Tool::Lab => return self.open_lab(),
            Tool::Sweeps => self.field.shows_sweeps ^= true,
            Tool::Reach => self.author.shows_reach ^= true,
            Tool::Route => self.author.shows_route ^= true,
            Tool::Crowd => self.author.toggle_crowd(),
        }
        if matches!(self.mode, Mode::Paused(_)) {
            self.mode = Mode::Playing;
        }
        Go::Stay
    }

    /// Passes over this level, and any before it that are still to do.
    fn skip(&mut self, cx: &mut Context) -> Go {
        if let Some((series, next)) = self.following() {
            let passed = series[..next]
                .iter()
                .filter(|listing| !listing.is_finished(&cx.store));
            let ids: Vec<_> = passed.map(|listing| listing.id.clone()).collect();
            cx.store
                .progress
                .change(|progress| progress.skipped.extend(ids));
        }
        self.go_to_next_level(cx)
    }

    /// After the last level comes the epilogue or, in a run of the whole campaign, its splits.
    fn go_to_next_level(&mut self, cx: &mut Context) -> Go {
        let next = self
            .next_unlocked(&cx.store)
            .map(|(series, index)| Self::listed(series, index, &cx.store));
        match (next, self.book_run.take()) {
            (Some(Ok(next)), book_run) => Go::replace(Self { book_run, ..next }),
            (Some(Err(error)), _) => cx.stay_with_error(&error),
            (None, Some(run)) => Go::replace(Splits::of(run)),
            (None, None) => Go::replace(Epilogue::new(&cx.store)),
        }
    }

    /// Writes the attempt's inputs to a file, for a friend to race as a ghost.
    fn save_run(&self, cx: &mut Context) {
        let home = self.home();
        let (level, stem) = match &home {
            LevelSource::BuiltIn(entry) => (entry.label(), entry.id.replace('/', "-")),
            LevelSource::File(file) => {
                let [name, stem] = [file.path.file_name(), file.path.file_stem()]
                    .map(|part| one_line(&part.unwrap_or_default().to_string_lossy()));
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

    fn open_editor(&self) -> Go {
        let level = match self.home() {
            LevelSource::BuiltIn(entry) => LevelToEdit::CopyOf(entry.source()),
            LevelSource::File(file) => LevelToEdit::File(file),
        };
        Go::visit(Destination::Editor {
            level,
            centre: Some(self.field.state().feet()),
        })
    }

    fn open_lab(&self) -> Go {
        let mut field = Playfield::of(
            Arc::clone(&self.field.level_page),
            self.field.profile.clone(),
        );
        if !self.field.state().is_finished() {
            field.resume(self.field.state().clone());
        }
        let (profile_file, level) = match self.home() {
            LevelSource::BuiltIn(_) => (None, LabLevel::ReadOnly),
            LevelSource::File(file) => {
                let has_own_jump = field.profile == self.own_profile;
                let profile_file = file.profile_file(field.level()).filter(|_| has_own_jump);
                (profile_file, LabLevel::File(file))
            }
        };
        Go::visit(Destination::Lab {
            field,
            profile_file,
            level,
        })
    }
}

fn offered<const N: usize>(list: [(Choice, bool); N]) -> Vec<Choice> {
    list.into_iter()
        .filter_map(|(choice, is_offered)| is_offered.then_some(choice))
        .collect()
}
