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

    /// The seconds that must pass with no work running before this starts (a debounce).
    fn delay(&self) -> f64 {
        0.0
    }

    /// Does the work, on another thread. It may `send` several answers, each better than the last.
    fn answer(self, token: &CancelToken, send: &dyn Fn(Self::Answer));
}

pub struct Latest<Q: Question> {
    question: Option<Q>,
    job: Option<Job<Q::Answer>>,
    /// Whether work has started on the present question. If not, `job` is for an earlier one.
    has_started: bool,
    /// The time that counts towards [`Question::delay`].
    idle_seconds: f64,
    answer: Option<Q::Answer>,
    /// Whether `answer` is to the present question.
    is_current: bool,
}

impl<Q: Question> Default for Latest<Q> {
    fn default() -> Self {
        Self {
            question: None,
            job: None,
            has_started: false,
            idle_seconds: 0.0,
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
            self.idle_seconds = 0.0;
        }
    }

    /// Starts work that is due, and returns an answer if one has just arrived. Call it on every
    /// frame.
    pub fn update(&mut self, seconds: f64) -> Option<&Q::Answer> {
        self.update_waiting(seconds, Duration::ZERO)
    }

    /// Like [`Self::update`], but waits up to `timeout` for work that starts now, so that a quick
    /// answer shows in the same frame.
    pub fn update_waiting(&mut self, seconds: f64, timeout: Duration) -> Option<&Q::Answer> {
        let mut has_arrived = self.receive(Duration::ZERO);
        if self.job.is_some() {
            self.idle_seconds = 0.0;
        } else {
            self.idle_seconds += seconds;
            if let Some(question) = self.due_question().cloned() {
                self.job = Some(Job::stream(|token, send| question.answer(token, send)));
                self.has_started = true;
                has_arrived |= self.receive(timeout);
            }
        }
        self.answer.as_ref().filter(|_| has_arrived)
    }

    /// The present question, if it is time to start work on it.
    fn due_question(&self) -> Option<&Q> {
        let question = self.question.as_ref()?;
        let is_due = !self.has_started && self.idle_seconds >= question.delay();
        is_due.then_some(question)
    }

    /// Takes the job's next answer, and returns whether there was one.
    fn receive(&mut self, timeout: Duration) -> bool {
        let Some(job) = &self.job else {
            return false;
        };
        let answer = job.wait(timeout);
        if job.has_ended() {
            self.job = None;
        }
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
