//! The files that a command is going to write, checked before it does any work.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output;
use crate::file::{Error, checksum, printable, resolve, write_atomically};
use crate::stage::is_level_or_profile;

/// What is known of a command's output files once they have been checked.
pub struct Targets {
    /// Whether one of them is standard output, in which case the report must go elsewhere.
    pub use_stdout: bool,
}

/// `-`, or any name for the file or the pipe that standard output leads to.
pub fn is_stdout(path: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let identity = |path: &Path| path.metadata().ok().map(|about| (about.dev(), about.ino()));
        let is_same =
            |other: &str| identity(path).is_some() && identity(path) == identity(other.as_ref());
        if is_same("/dev/fd/1") && !is_same("/dev/null") {
            return true;
        }
    }
    path == Path::new("-")
}

/// Refuses an `output` that would replace one of the `inputs`, by whatever name.
pub fn refuse_overwriting_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let file = resolve(output);
    match inputs
        .iter()
        .find(|input| input.is_file() && resolve(input) == file)
    {
        Some(input) => {
            let message = format!(
                "this would overwrite {}, which is being read",
                input.display()
            );
            Err(Error::new(message, "name another file to write").in_file(output.display()))
        }
        None => Ok(()),
    }
}

impl Targets {
    /// Refuses to write two things to one place, over an input, or over a level or a profile that
    /// was most likely named by mistake. Without `force`, it refuses to replace anybody else's file.
    pub fn check<'a>(
        outputs: impl IntoIterator<Item = &'a PathBuf>,
        inputs: &[PathBuf],
        force: bool,
    ) -> Result<Self, Error> {
        let mut use_stdout = false;
        let mut files = Vec::new();
        for output in outputs {
            let refuse = |message, help| Err(Error::new(message, help).in_file(output.display()));
            refuse_overwriting_input(output, inputs)?;
            if is_stdout(output) {
                if use_stdout {
                    return refuse(
                        "two outputs would share standard output",
                        "name a file for one",
                    );
                }
                use_stdout = true;
                continue;
            }
            let file = resolve(output);
            // A device such as /dev/null may be named twice.
            if files.contains(&file) && (file.is_file() || !output.exists()) {
                let help = "give each a file of its own, or check the levels one at a time";
                return refuse("two outputs would share this file", help);
            }
            if file.is_file() && (is_level_or_profile(output) || is_level_or_profile(&file)) {
                return refuse(
                    "this would overwrite a level or a profile",
                    "name another file to write",
                );
            }
            if !force && !checksum::may_replace(output) {
                return refuse(
                    "this would replace a file that Jumpnote did not write, or that has been changed",
                    "name another file, or add --force to replace it",
                );
            }
            files.push(file);
        }
        Ok(Self { use_stdout })
    }

    /// Prints the command's report: to standard error, if an output file has taken standard output.
    pub fn report(&self, text: &str) -> Result<(), Error> {
        if self.use_stdout {
            output::finished(io::stderr().write_all(printable(text).as_bytes()))
        } else {
            output::print(text)
        }
    }
}

pub fn save(path: &Path, text: &str) -> Result<(), Error> {
    if is_stdout(path) {
        output::print(text)
    } else {
        write_atomically(path, text.as_bytes())
    }
}
