//! Undo and redo. The content can always be read again from its text, so a step is stored as a
//! splice of that text.

use super::Content;
use crate::file::{Source, Splice};

#[derive(Clone)]
struct Step {
    splice: Splice,
    /// The source's name to restore, which changes when the document is moved.
    name: String,
}

#[derive(Clone)]
pub struct History<T> {
    now: T,
    /// The content before the changes in progress. The next [`History::commit`] makes them one
    /// step.
    uncommitted: Option<T>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    revision: u64,
}

impl<T: Content> History<T> {
    pub fn new(content: T) -> Self {
        Self {
            now: content,
            uncommitted: None,
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        }
    }

    pub fn content(&self) -> &T {
        &self.now
    }

    /// Goes up with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn set(&mut self, content: T) {
        if content.source() != self.now.source() {
            let before = std::mem::replace(&mut self.now, content);
            self.uncommitted.get_or_insert(before);
            self.revision += 1;
        }
    }

    /// Sets it as a step of its own.
    pub fn replace(&mut self, content: T) {
        self.commit();
        self.set(content);
        self.commit();
    }

    /// Takes back the changes since the last commit.
    pub fn roll_back(&mut self) {
        if let Some(before) = self.uncommitted.take() {
            self.now = before;
            self.revision += 1;
        }
    }

    pub fn commit(&mut self) {
        let Some(before) = self.uncommitted.take() else {
            return;
        };
        let now = self.now.source();
        let Source { name, text } = before.source();
        if now.text != *text {
            self.undo.push(Step {
                splice: Splice::between(&now.text, text),
                name: name.clone(),
            });
            self.redo.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || self.uncommitted.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty() && self.uncommitted.is_none()
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(step) = self.undo.pop() {
            let inverse = self.take_step(step);
            self.redo.push(inverse);
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(step) = self.redo.pop() {
            let inverse = self.take_step(step);
            self.undo.push(inverse);
        }
    }

    /// Returns the step that reverses it.
    fn take_step(&mut self, step: Step) -> Step {
        let Source { name, mut text } = self.now.source().clone();
        let splice = step.splice.apply(&mut text);
        self.now = T::read(Source {
            name: step.name,
            text,
        })
        .expect("every text in the history was read before");
        self.revision += 1;
        Step { splice, name }
    }
}
