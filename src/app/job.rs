//! Work on another thread, so that no frame waits for it.

use std::sync::{Arc, mpsc};

use crate::analysis::search::Watch;

/// Dropping a job cancels it.
pub struct Job<T> {
    result: mpsc::Receiver<T>,
    watch: Arc<Watch>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Watch) -> T + Send + 'static) -> Self {
        Self::stream(|watch, send| send(work(watch)))
    }

    /// A job that hands over several results as it goes.
    pub fn stream(work: impl FnOnce(&Watch, &dyn Fn(T)) + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let watch = Arc::new(Watch::default());
        let shared = Arc::clone(&watch);
        std::thread::spawn(move || work(&shared, &|value| _ = sender.send(value)));
        Self { result, watch }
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
        self.watch.cancel();
    }
}
