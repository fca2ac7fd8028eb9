//! What a program does with threads: `parallel` and `synchronized`.

pub mod lock;
pub mod parallel;
