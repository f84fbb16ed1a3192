//! Work on another thread, so that no frame waits for it.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::search::CancelToken;

thread_local! {
    /// The messages of the panics in the jobs that this thread has started.
    static PANICS: (Sender<String>, Receiver<String>) = mpsc::channel();
}

/// The next panic to tell the user of, from a job that this thread started.
pub fn take_panic() -> Option<String> {
    PANICS.with(|(_, panics)| panics.try_recv().ok())
}

/// Dropping a job cancels it.
pub struct Job<T> {
    results: Receiver<T>,
    token: Arc<CancelToken>,
    has_ended: Cell<bool>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&CancelToken) -> T + Send + 'static) -> Self {
        Self::stream(|token, send| send(work(token)))
    }

    /// A job that hands over several results as it goes.
    pub fn stream(work: impl FnOnce(&CancelToken, &dyn Fn(T)) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let token = Arc::new(CancelToken::default());
        let workers_token = Arc::clone(&token);
        let panics = PANICS.with(|(panics, _)| panics.clone());
        std::thread::spawn(move || {
            let send = |result| _ = sender.send(result);
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&workers_token, &send))) {
                let literal = panic.downcast_ref::<&str>().map(ToString::to_string);
                let formatted = panic.downcast_ref::<String>().cloned();
                let _ = panics.send(literal.or(formatted).unwrap_or_default());
            }
        });
        Self {
            results,
            token,
            has_ended: Cell::new(false),
        }
    }

    pub fn poll(&self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    pub fn wait(&self, timeout: Duration) -> Option<T> {
        let result = self.results.recv_timeout(timeout);
        self.has_ended
            .set(matches!(result, Err(RecvTimeoutError::Disconnected)));
        result.ok()
    }

    /// Whether the last poll found that no more results will come, as after a panic.
    pub fn has_ended(&self) -> bool {
        self.has_ended.get()
    }

    /// The result of a finished job. `slot` is left empty once the job is over, with or without one.
    pub fn take_if_done(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.poll();
        slot.take_if(|job| result.is_some() || job.has_ended());
        result
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.token.cancel();
    }
}
