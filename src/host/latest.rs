//! The latest answer to a question that keeps changing, worked out on another thread.

use std::time::Duration;

use super::job::Job;
use crate::search::CancelToken;

/// Two questions are equal if they have the same answer.
pub trait Question: Clone + PartialEq + Send + 'static {
    type Answer: Send + 'static;

    /// Whether a new question cancels the work on the last one. Quick work is better left to
    /// finish, so that answers keep coming all through a drag.
    const IS_INTERRUPTED: bool = true;

    /// The seconds of quiet to wait for before work starts.
    fn delay(&self) -> f64 {
        0.0
    }

    /// It may send several answers, each better than the last.
    fn answer(self, token: &CancelToken, send: &dyn Fn(Self::Answer));
}

pub struct Latest<Q: Question> {
    question: Option<Q>,
    job: Option<Job<Q::Answer>>,
    /// Whether work has started on the present question. If not, `job` is for an earlier one.
    has_started: bool,
    quiet_seconds: f64,
    answer: Option<Q::Answer>,
    is_current: bool,
}

impl<Q: Question> Default for Latest<Q> {
    fn default() -> Self {
        Self {
            question: None,
            job: None,
            has_started: false,
            quiet_seconds: 0.0,
            answer: None,
            is_current: false,
        }
    }
}

impl<Q: Question> Latest<Q> {
    /// Asking the same again changes nothing. Returns whether the question is new.
    pub fn ask(&mut self, question: Q) -> bool {
        let is_new = self.question.as_ref() != Some(&question);
        if is_new {
            self.withdraw();
        }
        self.question = Some(question);
        is_new
    }

    /// Takes the question back. Its answer stays, but is no longer current.
    pub fn withdraw(&mut self) {
        self.question = None;
        self.has_started = false;
        self.is_current = false;
        if Q::IS_INTERRUPTED {
            self.job = None;
            self.quiet_seconds = 0.0;
        }
    }

    /// Call it on every frame. It gives an answer that has just arrived.
    pub fn update(&mut self, seconds: f64) -> Option<&Q::Answer> {
        self.update_waiting(seconds, Duration::ZERO)
    }

    /// The same, but work that starts now is waited for, for up to `patience`.
    pub fn update_waiting(&mut self, seconds: f64, patience: Duration) -> Option<&Q::Answer> {
        let mut has_arrived = self.receive(Duration::ZERO);
        if self.job.is_some() {
            self.quiet_seconds = 0.0;
        } else {
            self.quiet_seconds += seconds;
            has_arrived |= self.start_if_due() && self.receive(patience);
        }
        self.answer.as_ref().filter(|_| has_arrived)
    }

    fn start_if_due(&mut self) -> bool {
        let is_due = |question: &&Q| !self.has_started && self.quiet_seconds >= question.delay();
        let Some(question) = self.question.as_ref().filter(is_due).cloned() else {
            return false;
        };
        self.job = Some(Job::stream(|token, send| question.answer(token, send)));
        self.has_started = true;
        true
    }

    fn receive(&mut self, patience: Duration) -> bool {
        let answer = self.job.as_ref().and_then(|job| job.wait(patience));
        self.job.take_if(|job| job.has_ended());
        if answer.is_none() {
            return false;
        }
        self.answer = answer;
        self.is_current = self.has_started;
        true
    }

    /// The last answer, which may be to an earlier question.
    pub fn answer(&self) -> Option<&Q::Answer> {
        self.answer.as_ref()
    }

    /// The answer to the present question, if there is one yet.
    pub fn current(&self) -> Option<&Q::Answer> {
        self.answer.as_ref().filter(|_| self.is_current)
    }

    /// Whether more is to come for the present question.
    pub fn is_busy(&self) -> bool {
        self.question.is_some() && (!self.has_started || self.job.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::job::take_panic;

    /// Twice the number. It takes for ever for 0, and panics for 13.
    #[derive(Clone, PartialEq)]
    struct Double(u32);

    impl Question for Double {
        type Answer = u32;

        fn answer(self, token: &CancelToken, send: &dyn Fn(u32)) {
            assert!(self.0 != 13, "unlucky");
            while self.0 == 0 && !token.is_cancelled() {
                std::thread::yield_now();
            }
            send(2 * self.0);
        }
    }

    fn settle(latest: &mut Latest<Double>) {
        while latest.is_busy() {
            latest.update(0.01);
            std::thread::yield_now();
        }
    }

    #[test]
    fn a_new_question_cancels_the_last_and_the_same_one_does_not() {
        let mut latest = Latest::default();
        latest.ask(Double(0));
        latest.update(0.01);
        latest.ask(Double(2));
        settle(&mut latest);
        assert!(!latest.ask(Double(2)));
        assert_eq!(latest.current(), Some(&4));

        assert!(latest.ask(Double(3)));
        assert_eq!((latest.current(), latest.answer()), (None, Some(&4)));
    }

    #[test]
    fn a_panic_is_reported_and_ends_the_wait() {
        let mut latest = Latest::default();
        latest.ask(Double(13));
        settle(&mut latest);
        assert_eq!(take_panic().as_deref(), Some("unlucky"));
        assert_eq!(latest.current(), None);
    }
}
