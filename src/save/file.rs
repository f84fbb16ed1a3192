//! One saved file: versioned, written atomically, and merged with what another copy has saved.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, TomlError};

use crate::file::{Report, Source, one_line, write_atomically};

/// Another copy of the game that holds the lock is waited for this often and this long: 5 s in all.
const LOCK_TRIES: u32 = 500;
const LOCK_RETRY: Duration = Duration::from_millis(10);

/// A value that is saved as a TOML file of its own.
pub trait Stored: Clone + Default + Serialize + DeserializeOwned {
    /// The version that is written. A file with a higher one is neither read nor replaced.
    const FORMAT: i64;

    /// Upgrades what an earlier format held, and brings edited values back into range.
    fn normalise(&mut self);

    /// Adds to `on_disk` what has changed here since `before`.
    fn merge_into(&self, on_disk: &mut Self, before: &Self);
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    /// With the line or the key that is wrong.
    Damaged(String),
    Newer,
}

pub fn decode<T: Stored>(bytes: &[u8]) -> Result<T, Fault> {
    let source = Source::decode("", bytes).map_err(|_| Fault::Damaged("it is not text".into()))?;
    let mut document: DocumentMut = source.text.parse().map_err(|error: TomlError| {
        let span = error.span().unwrap_or_default();
        let located = Report::new(&source).fatal(span, error.message(), "");
        let (line, _) = located.diagnostics()[0].position().unwrap_or_default();
        Fault::Damaged(format!("{} on line {line}", error.message()))
    })?;
    match document
        .remove("format")
        .as_ref()
        .and_then(Item::as_integer)
    {
        Some(format) if format > T::FORMAT => return Err(Fault::Newer),
        Some(1..) => {}
        _ => return Err(Fault::Damaged("it has no `format` number".into())),
    }
    let mut value: T = toml_edit::de::from_document(document)
        .map_err(|error| Fault::Damaged(one_line(error.to_string().trim())))?;
    value.normalise();
    Ok(value)
}

/// What the file holds, or the default if it is missing or was damaged and has been moved aside.
/// `None` means that the file must not be written over. Problems go to `report`.
pub fn load<T: Stored>(path: &Path, report: &mut dyn FnMut(String)) -> Option<T> {
    let shown = path.display();
    let problem = match fs::read(path) {
        Err(_) if !path.exists() => return Some(T::default()),
        Err(cause) => format!(
            "{shown} cannot be read ({}), so it is left alone and nothing is saved to it.",
            cause.kind()
        ),
        Ok(bytes) => match decode(&bytes) {
            Ok(value) => return Some(value),
            Err(Fault::Newer) => format!(
                "{shown} is from a newer Jumpnote, so it is left alone and nothing is saved to it."
            ),
            Err(Fault::Damaged(cause)) => match set_aside(path) {
                Some(aside) => {
                    report(format!(
                        "A saved file was damaged: {cause}. It is kept as {}.",
                        aside.display()
                    ));
                    return Some(T::default());
                }
                None => {
                    format!("{shown} is damaged and cannot be moved, so nothing is saved to it.")
                }
            },
        },
    };
    report(problem);
    None
}

fn set_aside(path: &Path) -> Option<PathBuf> {
    let aside = (1..1000)
        .map(|number| path.with_extension(format!("damaged-{number}.toml")))
        .find(|aside| !aside.exists())?;
    fs::rename(path, &aside).ok().map(|()| aside)
}

/// Saves what has changed from `before` to `now`, and returns whether that worked.
pub fn save<T: Stored>(path: &Path, now: &T, before: &T, report: &mut dyn FnMut(String)) -> bool {
    if let Some(folder) = path.parent() {
        // If this fails, so does the write, which says why.
        let _ = fs::create_dir_all(folder);
    }
    let _lock = lock(path);
    let Some(mut on_disk) = load(path, report) else {
        return false;
    };
    now.merge_into(&mut on_disk, before);
    let body =
        toml_edit::ser::to_string_pretty(&on_disk).expect("saved values have only text keys");
    let written = write_atomically(path, format!("format = {}\n{body}", T::FORMAT).as_bytes());
    if let Err(error) = &written {
        report(format!(
            "{} was not saved: {}.",
            path.display(),
            error.summary()
        ));
    }
    written.is_ok()
}

/// Keeps other copies of the game from saving until the result is dropped. If another copy never
/// lets go, this gives up waiting and the save goes ahead.
fn lock(path: &Path) -> Option<File> {
    let lock = File::create(path.with_extension("lock")).ok()?;
    for _ in 0..LOCK_TRIES {
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY),
            _ => break,
        }
    }
    Some(lock)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::bindings::Control;
    use crate::save::progress::{Progress, Record, Run};
    use crate::save::settings::{GhostChoice, Settings};

    fn finished(level: &str, ticks: u32, star: u16) -> Progress {
        let best = [(
            "v".to_owned(),
            Run {
                ticks,
                stars: [star].into(),
                inputs: format!("{ticks},R\n"),
                ..Run::default()
            },
        )]
        .into();
        Progress {
            levels: [(
                level.to_owned(),
                Record {
                    best,
                    ..Record::default()
                },
            )]
            .into(),
            ..Progress::default()
        }
    }

    fn quietly() -> impl FnMut(String) {
        |message| panic!("{message}")
    }

    #[test]
    fn copies_that_save_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("new/progress.toml");
        std::thread::scope(|scope| {
            for copy in 0..8 {
                scope.spawn(move || {
                    save(
                        path,
                        &finished("a \"level\"", 100 + u32::from(copy), copy),
                        &Progress::default(),
                        &mut quietly(),
                    )
                });
            }
        });
        let record = &load::<Progress>(path, &mut quietly()).unwrap().levels["a \"level\""];
        assert_eq!(
            (record.best["v"].stars.len(), record.best["v"].ticks),
            (8, 100)
        );
    }

    #[test]
    fn two_copies_keep_each_others_settings() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("settings.toml");
        let before = Settings::default();
        save(
            path,
            &Settings {
                game_speed: 70,
                ..Settings::default()
            },
            &before,
            &mut quietly(),
        );
        save(
            path,
            &Settings {
                music_volume: 0,
                ..Settings::default()
            },
            &before,
            &mut quietly(),
        );
        assert_eq!(
            load(path, &mut quietly()),
            Some(Settings {
                game_speed: 70,
                music_volume: 0,
                ..before
            })
        );
    }

    #[test]
    fn a_damaged_file_is_kept_aside_and_a_newer_one_is_left_alone() {
        for (text, kept_as, is_saved) in [
            ("format = 1\n[lev", "progress.damaged-1.toml", true),
            ("", "progress.damaged-1.toml", true),
            ("format = 4\n", "progress.toml", false),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("progress.toml");
            let mut reports = Vec::new();
            fs::write(&path, text).unwrap();
            assert_eq!(
                save(
                    &path,
                    &finished("a", 9, 0),
                    &Progress::default(),
                    &mut |report| reports.push(report)
                ),
                is_saved
            );
            assert_eq!(
                fs::read_to_string(folder.path().join(kept_as)).unwrap(),
                text
            );
            assert!(
                reports.len() == 1 && reports[0].contains(kept_as),
                "{reports:?}"
            );
        }
    }

    #[test]
    fn a_damaged_file_is_reported_with_its_line_or_its_key() {
        for (text, place) in [
            ("format = 3\n\nghost =\n", "on line 3"),
            ("format = 3\nghost = 'BEST'\n", "in `ghost`"),
            ("ghost = 'best'\n", "`format`"),
        ] {
            let Err(Fault::Damaged(cause)) = decode::<Settings>(text.as_bytes()) else {
                panic!("{text} was read");
            };
            assert!(cause.contains(place), "{cause}");
        }
    }

    #[test]
    fn a_file_that_cannot_be_written_is_reported_and_unharmed() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("progress.toml");
        let mut reports = Vec::new();
        save(
            path,
            &finished("a", 9, 0),
            &Progress::default(),
            &mut quietly(),
        );
        let mut permissions = fs::metadata(path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
        assert!(!save(
            path,
            &finished("b", 9, 0),
            &Progress::default(),
            &mut |report| reports.push(report)
        ));
        assert_eq!(
            (load(path, &mut quietly()), reports.len()),
            (Some(finished("a", 9, 0)), 1)
        );
    }

    /// These are format 1 as it was released, and must always open.
    #[test]
    fn format_1_files_open_whole() {
        let progress = "format = 1\n[levels.a]\nstars = [2]\n[levels.a.best.v]\nticks = 9\ninputs = '''\n9,R\n'''";
        assert_eq!(decode(progress.as_bytes()), Ok(finished("a", 9, 2)));
        let settings = "format = 1\njump = 'feather'\neffects_volume = 10\nmusic_volume = 20\ngame_speed = 50\nhazards_kill = false
            reduced_motion = true\nunlock_all = true\nfullscreen = true\nghost = 'par'\n[controls]\njump = ['X', 'Space', 'Pad South']";
        let mut expected = Settings {
            jump: Some("feather".into()),
            effects_volume: 10,
            music_volume: 20,
            game_speed: 50,
            hazards_kill: false,
            reduced_motion: true,
            unlock_all: true,
            fullscreen: true,
            ghost: GhostChoice::Par,
            controls_by_place: false,
            ..Settings::default()
        };
        expected.controls.bind(Control::Jump, crate::host::Key::X);
        assert_eq!(decode(settings.as_bytes()), Ok(expected));
    }
}
