//! The real program, run in a folder of its own.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

pub struct Desk(pub tempfile::TempDir);

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs `jumpnote` with these arguments, and with no display.
pub fn run_in(folder: &Path, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jumpnote"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome {
        code: output.status.code().unwrap(),
        out,
        err,
    }
}

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        run_in(self.0.path(), arguments)
    }

    /// The output of a command that has to succeed.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let Outcome { code, out, err } = self.run(arguments);
        assert_eq!(code, 0, "{arguments}\n{out}{err}");
        out
    }

    #[track_caller]
    pub fn assert_refuses(&self, arguments: &str, saying: &str) {
        let Outcome { code, err, .. } = self.run(arguments);
        assert!(
            code == 2 && err.contains(saying),
            "{arguments} gave {code}\n{err}"
        );
    }
}
