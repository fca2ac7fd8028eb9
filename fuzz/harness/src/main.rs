//! The `playfuzz` command: a thin shell around the library.

/// A campaign spends an eighth of its time in the C library's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    playfuzz::internals::main()
}
