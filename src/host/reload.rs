//! Loading files again when they are saved.
//!
//! The files are polled. Unlike the system's change events, that works the same for a save by
//! rename, in several writes, through a link, or to a folder that was replaced.

use std::fs;
use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::job::Job;

const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// Files up to this size are compared by content, as two saves can share a time stamp.
const SMALL_FILE_BYTES: u64 = 256 * 1024;

/// A hash that changes when any of the files is written, made or deleted.
fn fingerprint(files: &[PathBuf]) -> u64 {
    let states: Vec<_> = files.iter().map(|path| state_of(path)).collect();
    rustc_hash::FxBuildHasher.hash_one(states)
}

/// `None` if there is no file at `path`.
fn state_of(path: &Path) -> Option<impl Hash> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    let content = (metadata.len() <= SMALL_FILE_BYTES).then(|| fs::read(path).ok());
    Some((metadata.len(), metadata.modified().ok(), content))
}

/// Runs `load` now and after each save, and streams the results. `load` adds each file that it
/// reads to the list that it is given, and those are the files that are watched.
pub fn reloading<T: Send + 'static>(
    load: impl Fn(&mut Vec<PathBuf>) -> T + Send + 'static,
) -> Job<T> {
    Job::stream(move |token, send| {
        let mut files = Vec::new();
        let mut at_last_load = None;
        let mut at_last_poll = fingerprint(&files);
        while !token.is_cancelled() {
            let now = fingerprint(&files);
            // A file that is still changing is left until it is the same at two polls.
            if now == at_last_poll && at_last_load != Some(now) {
                let files_before = std::mem::take(&mut files);
                let result = load(&mut files);
                // If it names other files now, or changed while it was read, it is read again.
                if files == files_before && fingerprint(&files) == now {
                    at_last_load = Some(now);
                    send(result);
                }
            }
            at_last_poll = now;
            std::thread::sleep(POLL_INTERVAL);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_file_through_a_rename_a_deletion_and_a_return() {
        let folder = tempfile::tempdir().unwrap();
        let (path, draft) = (
            folder.path().join("level.toml"),
            folder.path().join("draft"),
        );
        fs::write(&path, "one").unwrap();
        let watched = path.clone();
        let job = reloading(move |files| {
            files.push(watched.clone());
            fs::read_to_string(&watched).ok()
        });
        let expect = |expected: Option<&str>| {
            for _ in 0..1000 {
                std::thread::sleep(POLL_INTERVAL / 2);
                if job.poll().is_some_and(|text| text.as_deref() == expected) {
                    return;
                }
            }
            panic!("{expected:?} was never loaded");
        };
        expect(Some("one"));
        fs::write(&draft, "two").unwrap();
        fs::rename(&draft, &path).unwrap();
        expect(Some("two"));
        fs::remove_file(&path).unwrap();
        expect(None);
        fs::write(&path, "six").unwrap();
        expect(Some("six"));
    }
}
