//! Writing a file so that it is always either the old one or the new one.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Error;

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|cause| {
        let (cause, help) = match cause.kind() {
            io::ErrorKind::NotFound => {
                ("its folder does not exist".into(), "make the folder first")
            }
            io::ErrorKind::StorageFull => ("the disk is full".into(), "free some space"),
            kind => (kind.to_string(), "choose a file and a folder that you may write to"),
        };
        Error::new(format!("cannot write the file: {cause}"), help).in_file(path.display())
    })
}

/// The same, where the folder may have to be made first.
pub fn write_making_folder(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // If this fails, so does the write, which says why.
    let _ = path.parent().map(fs::create_dir_all);
    write_atomically(path, bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Follow a link, so that the rename replaces the file and not the link.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    match &old {
        // A pipe or a device, such as /dev/stdout, cannot be replaced.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .prefix(".jumpnote-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
