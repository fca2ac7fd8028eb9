//! Turns a panic in the code under test into a behaviour.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::failure::{Behaviour, Kind};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: Cell<String> = const { Cell::new(String::new()) };
}

/// Runs one stage. Its panic is not printed; the message in the behaviour starts with the place of the panic.
pub fn guarded<T>(stage: &'static str, work: impl FnOnce() -> T) -> Result<T, Behaviour> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.map_err(|_| Behaviour::broken(Kind::CompilerPanic, stage, MESSAGE.take()))
}

fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(
        move |info| if IS_GUARDED.get() { MESSAGE.set(info.to_string()) } else { previous(info) },
    ));
}
