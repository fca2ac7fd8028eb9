//! One line on a terminal that says what a long build is doing.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(1);
const ERASE_LINE: &str = "\r\x1b[K";

/// `work` tells its argument each stage that it begins.
pub fn shown<T>(work: impl FnOnce(&(dyn Fn(&'static str) + Sync)) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&|_| {});
    }
    let (sender, stages) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| show(stages));
        work(&move |stage| _ = sender.send(stage))
    })
}

fn show(stages: Receiver<&'static str>) {
    let (start, mut stage, mut count) = (Instant::now(), "", 0);
    loop {
        match stages.recv_timeout(PATIENCE / 4) {
            Ok(next) => (stage, count) = (next, count + 1),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if start.elapsed() >= PATIENCE {
            _ = write!(io::stderr(), "{ERASE_LINE}playc: {} s, step {count}: {stage}", start.elapsed().as_secs());
        }
    }
    if start.elapsed() >= PATIENCE {
        _ = write!(io::stderr(), "{ERASE_LINE}");
    }
}
