//! Work on another thread, so that no frame waits for it.

use std::sync::{Arc, mpsc};

use crate::search::Monitor;

/// Dropping a job cancels it.
pub struct Job<T> {
    result: mpsc::Receiver<T>,
    monitor: Arc<Monitor>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Monitor) -> T + Send + 'static) -> Self {
        Self::stream(|monitor, send| send(work(monitor)))
    }

    /// A job that hands over several results as it goes.
    pub fn stream(work: impl FnOnce(&Monitor, &dyn Fn(T)) + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let monitor = Arc::new(Monitor::default());
        let shared = Arc::clone(&monitor);
        std::thread::spawn(move || work(&shared, &|value| _ = sender.send(value)));
        Self { result, monitor }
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
        self.monitor.cancel();
    }
}
