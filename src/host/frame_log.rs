//! Frame timings, for the benchmark. They are written only if `JUMPNOTE_FRAME_LOG` names a file.

use std::fs::File;
use std::io::{LineWriter, Write};
use std::time::{Duration, Instant};

pub struct FrameLog {
    launched: Instant,
    file: Option<LineWriter<File>>,
}

impl FrameLog {
    pub fn start() -> Self {
        let file = std::env::var_os("JUMPNOTE_FRAME_LOG").and_then(|path| File::create(path).ok());
        Self {
            launched: Instant::now(),
            file: file.map(LineWriter::new),
        }
    }

    /// Writes a line for a frame that has been shown: the time since launch, a comma, and the time
    /// that our own `work` on it took, both in microseconds.
    pub fn record(&mut self, work: Duration) {
        if let Some(file) = &mut self.file {
            let _ = writeln!(
                file,
                "{},{}",
                self.launched.elapsed().as_micros(),
                work.as_micros()
            );
        }
    }
}
