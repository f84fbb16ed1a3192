//! Standard output and standard error, neither of which may panic when it is closed.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::file::{Diagnostic, Error, printable};
use crate::sim::Simulation;
use crate::stage::Stage;

/// Turns the outcome of a write into ours. A reader that has stopped reading, as `head` does, is no error.
pub fn finished(outcome: io::Result<()>) -> Result<(), Error> {
    match outcome {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::new(
            format!("cannot write the output: {cause}"),
            "check where it is redirected to",
        )),
        _ => Ok(()),
    }
}

pub fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    finished(
        out.write_all(printable(text).as_bytes())
            .and_then(|()| out.flush()),
    )
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports have only text keys") + "\n"
}

pub fn diagnose(diagnostics: &[Diagnostic]) {
    let is_coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    for diagnostic in diagnostics {
        let _ = writeln!(io::stderr(), "{}\n", diagnostic.render(is_coloured));
    }
}

pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Prints an importer's notes and a level's warnings, on standard error.
pub fn remark_on(path: &Path, stage: &Stage) {
    if !stage.notes.is_empty() {
        note(&format!(
            "{}:\n  {}",
            path.display(),
            stage.notes.join("\n  ")
        ));
    }
    diagnose(&Simulation::new(&stage.level, &stage.profile).warnings());
}
