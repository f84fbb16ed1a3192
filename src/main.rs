fn main() -> std::process::ExitCode {
    jumpnote::cli::main()
}
