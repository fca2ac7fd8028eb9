//! The `playfuzz` command: a thin shell around the library.

use playfuzz::internals::Recycler;

/// A campaign spends an eighth of its time in the C library's allocator.
#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

fn main() -> std::process::ExitCode {
    playfuzz::internals::main()
}
