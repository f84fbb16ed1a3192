//! Undo and redo. The text is the truth, so a step is a splice of it.

use super::Content;
use crate::file::{Source, Splice};

#[derive(Clone)]
struct Step {
    splice: Splice,
    name: String,
}

#[derive(Clone)]
pub struct History<T> {
    now: T,
    /// How it stood before the changes that the next [`History::commit`] makes into one step.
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
        let (now, Source { name, text }) = (self.now.source(), before.source());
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
        let inverse = self.undo.pop().map(|step| self.take_step(step));
        self.redo.extend(inverse);
    }

    pub fn redo(&mut self) {
        self.commit();
        let inverse = self.redo.pop().map(|step| self.take_step(step));
        self.undo.extend(inverse);
    }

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
