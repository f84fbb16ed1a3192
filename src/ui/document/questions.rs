//! What a document asks before work is lost, and what each answer does.

use super::disk::OnDisk;
use super::recovery::{Recovery, Slot};
use super::{Content, Document};
use crate::ui::panels::{Answer, ask};
use crate::ui::screen::Context;

pub enum Question<T> {
    /// There is a copy of work that was never saved.
    Recover(Slot, T),
    /// The file changed outside while there was unsaved work here.
    Conflict(T),
    /// Saving would replace this, which has not been loaded.
    Overwrite(OnDisk),
    Close,
}

impl<T: Content> Document<T> {
    /// The first answer is the one that Enter gives, so it never loses anything.
    fn wording(&self, question: &Question<T>) -> (String, &'static [(&'static str, Answer)]) {
        let path = self.path.display();
        match question {
            Question::Recover(..) => (
                format!(
                    "Jumpnote stopped before the last changes to this {} were saved.",
                    T::NOUN
                ),
                &[
                    ("Recover them", Answer::Yes),
                    ("Throw them away", Answer::No),
                ],
            ),
            Question::Conflict(_) => (
                "The file has been changed outside, and there are unsaved changes here too.".into(),
                &[("Load the file", Answer::Yes), ("Keep mine", Answer::No)],
            ),
            Question::Overwrite(found) => {
                let fault = match found {
                    OnDisk::Unreadable(error) => Some(error),
                    _ => self.outside_error.as_ref().map(|(_, error)| error),
                };
                let why = match fault {
                    Some(error) => format!(
                        "was changed outside, and could not be loaded ({})",
                        error.first_fault()
                    ),
                    None if self.has_file() => "has been changed outside".into(),
                    None => "exists already".into(),
                };
                (
                    format!("{path} {why}. Saving would replace what it holds."),
                    &[("Cancel", Answer::Cancel), ("Save over it", Answer::Yes)],
                )
            }
            Question::Close => (
                format!("{} has unsaved changes. Save them to {path}?", self.title),
                &[
                    ("Save", Answer::Yes),
                    ("Don't save", Answer::No),
                    ("Cancel", Answer::Cancel),
                ],
            ),
        }
    }

    /// Shows the open question, if there is one, and returns whether there was.
    pub fn ask(&mut self, egui: &egui::Context, cx: &mut Context) -> bool {
        let Some(question) = self.question.take() else {
            return false;
        };
        let (wording, answers) = self.wording(&question);
        match (question, ask(egui, cx, &wording, answers)) {
            (question, None) => self.question = Some(question),
            (_, Some(Answer::Cancel)) => cx.closing = None,
            (Question::Recover(slot, copy), Some(Answer::Yes)) => {
                self.history.replace(copy);
                self.recovery = Recovery::start(&self.recovery_folder, &self.path, Some(slot));
                self.copied_revision = Some(self.history.revision());
            }
            (Question::Recover(slot, _), _) => slot.discard(),
            (Question::Conflict(theirs), Some(Answer::Yes)) => self.load(theirs, cx),
            (Question::Conflict(theirs), _) => self.accept(&theirs),
            (Question::Overwrite(found), _) => {
                self.on_disk = found;
                self.save();
            }
            (Question::Close, Some(Answer::Yes)) => self.save(),
            (Question::Close, _) => self.is_discarded = true,
        }
        true
    }
}
