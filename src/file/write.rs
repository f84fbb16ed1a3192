//! Writing a file so that it is always either the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Error;

const MOST_LINKS: usize = 40;

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|cause| cannot_write(path, cause.kind()))
}

/// Fails as a write to `path` would for want of its folder, so that long work need not come first.
pub fn require_folder(path: &Path) -> Result<(), Error> {
    if resolve(path).parent().is_some_and(Path::is_dir) {
        Ok(())
    } else {
        Err(cannot_write(path, io::ErrorKind::NotFound))
    }
}

fn cannot_write(path: &Path, cause: io::ErrorKind) -> Error {
    let (cause, help) = match cause {
        io::ErrorKind::NotFound => ("its folder does not exist".into(), "make the folder first"),
        io::ErrorKind::StorageFull => ("the disk is full".into(), "free some space"),
        kind => (
            kind.to_string(),
            "choose a file and a folder that you may write to",
        ),
    };
    Error::new(format!("cannot write the file: {cause}"), help).in_file(path.display())
}

/// The same, where the folder may have to be made first.
pub fn write_making_folder(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // If this fails, so does the write, which says why.
    let _ = path.parent().map(fs::create_dir_all);
    write_atomically(path, bytes)
}

/// The path, and then each link that it leads through, with their folders' links resolved.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    fn in_real_folder(path: PathBuf) -> PathBuf {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return path;
        };
        dunce::canonicalize(folder)
            .unwrap_or_else(|_| in_real_folder(folder.into()))
            .join(name)
    }
    let first = in_real_folder(std::path::absolute(path).unwrap_or_else(|_| path.into()));
    let next = |link: &PathBuf| {
        Some(in_real_folder(
            link.with_file_name(fs::read_link(link).ok()?),
        ))
    };
    std::iter::successors(Some(first), next).take(MOST_LINKS)
}

/// The canonical path of a file, which need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(path)
        .ok()
        .or_else(|| links_from(path).last())
        .unwrap_or_default()
}

/// Whether it names an open file descriptor, as /dev/stdout does.
pub fn is_descriptor(path: &Path) -> bool {
    links_from(path).any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc"))
}

fn replace(named: &Path, bytes: &[u8]) -> io::Result<()> {
    // Follow a link, so that the rename replaces the file and not the link.
    let path = &resolve(named);
    let old = fs::metadata(named).ok();
    match &old {
        // A device, a pipe or a descriptor cannot be replaced, so it is written to.
        Some(old) if !old.is_file() || is_descriptor(named) => {
            return fs::OpenOptions::new()
                .append(true)
                .open(named)?
                .write_all(bytes);
        }
        // A loop of links, for which `metadata` gives the system's error.
        None if path.is_symlink() => return fs::metadata(path).map(drop),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let mut draft = tempfile::Builder::new()
        .prefix(".jumpnote-")
        .make_in(path.parent().unwrap_or(Path::new(".")), |draft| {
            fs::File::create_new(draft)
        })?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    // On Windows `persist` fails while the file is being read, as by our own watcher. `rename` does not.
    let draft = draft.into_temp_path();
    fs::rename(&draft, path)
}
