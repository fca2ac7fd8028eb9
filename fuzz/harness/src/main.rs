//! The `playfuzz` command: a thin shell around the library.

fn main() -> std::process::ExitCode {
    playfuzz::internals::main()
}
