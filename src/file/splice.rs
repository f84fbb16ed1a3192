//! Replacing one stretch of a text.

use super::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Splice {
    pub span: Span,
    pub with: String,
}

impl Splice {
    /// Makes the change, and returns the splice that undoes it.
    pub fn apply(&self, text: &mut String) -> Self {
        let undo = Self {
            span: self.span.start..self.span.start + self.with.len(),
            with: text[self.span.clone()].to_owned(),
        };
        text.replace_range(self.span.clone(), &self.with);
        undo
    }

    /// The one splice that turns `from` into `to`.
    pub fn between(from: &str, to: &str) -> Self {
        let same = |(a, b): &(char, char)| a == b;
        // The bytes that the two texts share at the start, and then at the end.
        let head: usize = from
            .chars()
            .zip(to.chars())
            .take_while(same)
            .map(|(c, _)| c.len_utf8())
            .sum();
        let tails = from[head..].chars().rev().zip(to[head..].chars().rev());
        let tail: usize = tails.take_while(same).map(|(c, _)| c.len_utf8()).sum();
        Self {
            span: head..from.len() - tail,
            with: to[head..to.len() - tail].to_owned(),
        }
    }
}
