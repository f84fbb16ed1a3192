//! Work on another thread, so that no frame waits for it.

use std::any::Any;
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

/// A panic carries a `&str` if its message is a literal, and a `String` if that is formatted.
fn message_of(panic: Box<dyn Any + Send>) -> String {
    match panic.downcast_ref::<&str>() {
        Some(literal) => literal.to_string(),
        None => panic.downcast_ref::<String>().cloned().unwrap_or_default(),
    }
}

/// Work on a thread of its own. Dropping the job cancels its token, which the work should watch.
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
                let _ = panics.send(message_of(panic));
            }
        });
        Self {
            results,
            token,
            has_ended: Cell::new(false),
        }
    }

    /// Takes the next result, if it is ready.
    pub fn poll(&self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    /// Takes the next result, waiting up to `timeout` for it.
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
        let job = slot.as_ref()?;
        let result = job.poll();
        if result.is_some() || job.has_ended() {
            *slot = None;
        }
        result
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.token.cancel();
    }
}
