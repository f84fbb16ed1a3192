//! Work on another thread, so that no frame waits for it.

use std::sync::{Arc, mpsc};

use crate::search::CancelToken;

/// Dropping a job cancels it.
pub struct Job<T> {
    result: mpsc::Receiver<T>,
    token: Arc<CancelToken>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&CancelToken) -> T + Send + 'static) -> Self {
        Self::stream(|token, send| send(work(token)))
    }

    /// A job that hands over several results as it goes.
    pub fn stream(work: impl FnOnce(&CancelToken, &dyn Fn(T)) + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let token = Arc::new(CancelToken::default());
        let shared = Arc::clone(&token);
        std::thread::spawn(move || work(&shared, &|value| _ = sender.send(value)));
        Self { result, token }
    }

    pub fn poll(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// The result of a finished job, which leaves `slot` empty.
    pub fn take_if_done(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.poll()?;
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.token.cancel();
    }
}
