//! Turns a panic in the code under test into a behaviour, and leaves word of the stage for what cannot be caught.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Once, OnceLock};

use crate::failure::{Behaviour, Kind};

thread_local! {
    /// Empty outside [`guarded`].
    static STAGE: Cell<&'static str> = const { Cell::new("") };
    static MESSAGE: Cell<String> = const { Cell::new(String::new()) };
}

/// A name, padded with spaces.
pub type StageLog = [AtomicU8; 32];

static STAGE_LOG: OnceLock<&StageLog> = OnceLock::new();

/// Runs one stage. Its panic is not printed; the message in the behaviour starts with the place of the panic.
pub fn guarded<T>(stage: &'static str, work: impl FnOnce() -> T) -> Result<T, Behaviour> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let outer = enter(stage);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    enter(outer);
    result.map_err(|_| Behaviour::broken(Kind::CompilerPanic, stage, MESSAGE.take()))
}

/// From now on `log` holds the name of the running stage, for whoever outlives this process.
pub fn log_stages_in(log: &'static StageLog) {
    STAGE_LOG.get_or_init(|| log);
}

/// Gives the stage before.
fn enter(stage: &'static str) -> &'static str {
    if let Some(log) = STAGE_LOG.get() {
        let padded = stage.bytes().chain(std::iter::repeat(b' '));
        log.iter().zip(padded).for_each(|(place, byte)| place.store(byte, Ordering::Relaxed));
    }
    STAGE.replace(stage)
}

fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(
        move |info| if STAGE.get().is_empty() { previous(info) } else { MESSAGE.set(info.to_string()) },
    ));
}
