//! Showing on a terminal how far the searches have got.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::search::CancelToken;

/// Work that ends sooner than this shows no progress.
const DELAY: Duration = Duration::from_millis(250);
const LINE: &str = "{spinner} {pos}/{len} levels checked, {msg} million ticks searched, {elapsed}";

/// Each level has a token, which `work` cancels when it is done with that level.
pub fn with_progress<T>(tokens: &[CancelToken], work: impl FnOnce() -> T) -> T {
    let (working, has_ended) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || show(tokens, &has_ended));
        // Dropping the sender, when `work` returns or panics, is what stops `show`.
        let _working = working;
        work()
    })
}

/// The bar draws nothing unless standard error is a terminal.
fn show(tokens: &[CancelToken], has_ended: &Receiver<()>) {
    let style = ProgressStyle::with_template(LINE).unwrap_or(ProgressStyle::default_spinner());
    let bar = ProgressBar::new(tokens.len() as u64).with_style(style);
    while has_ended.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
        let spent: u64 = tokens.iter().map(CancelToken::ticks).sum();
        bar.set_message(format!("{:.1}", spent as f64 / 1e6));
        bar.set_position(tokens.iter().filter(|token| token.is_cancelled()).count() as u64);
    }
    bar.finish_and_clear();
}
