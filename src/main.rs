// A double click then opens no console.
#![cfg_attr(feature = "window", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    jumpnote::cli::main()
}
