//! Loading files again when they are saved.
//!
//! It polls them. Unlike the system's change events, that works the same
//! for a save by rename, in several writes, through a link, or to a folder that was replaced.

use std::fs;
use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::job::Job;

const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// Files up to this size are compared by content, as two saves can share a time stamp.
const SMALL_FILE: u64 = 1 << 18;

fn stamp(path: &Path) -> Option<impl Hash> {
    let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((
        about.len(),
        about.modified().ok(),
        (about.len() <= SMALL_FILE).then(|| fs::read(path).ok()),
    ))
}

fn stamps(files: &[PathBuf]) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(files.iter().map(|path| stamp(path)).collect::<Vec<_>>())
}

/// Runs `load` now and after each save to the files that it lists, and streams the results.
pub fn reloading<T: Send + 'static>(
    load: impl Fn(&mut Vec<PathBuf>) -> T + Send + 'static,
) -> Job<T> {
    Job::stream(move |token, send| {
        let mut files = Vec::new();
        let (mut loaded, mut last_seen) = (None, stamps(&files));
        while !token.is_cancelled() {
            let now = stamps(&files);
            // A file that is still changing is left until it is the same at two polls.
            if now == last_seen && loaded != Some(now) {
                let before = std::mem::take(&mut files);
                let result = load(&mut files);
                // If it names other files now, or changed while it was read, it is read again.
                if files == before && stamps(&files) == now {
                    loaded = Some(now);
                    send(result);
                }
            }
            last_seen = now;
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
            let mut polls = (0..1000).inspect(|_| std::thread::sleep(POLL_INTERVAL / 2));
            assert!(
                polls.any(|_| job.poll().is_some_and(|text| text.as_deref() == expected)),
                "{expected:?}"
            );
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
