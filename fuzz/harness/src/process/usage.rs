//! The processor time of this process together with those that work for it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::Error;

/// Linux counts in hundredths of a second on x86-64, whatever its own clock.
const TICK: Duration = Duration::from_millis(10);

/// That of this process, of its children, and of all that either has waited for.
pub fn processor_time() -> Result<Duration, Error> {
    let (folder, own) = (Path::new("/proc"), std::process::id());
    let entries = fs::read_dir(folder).map_err(Error::file("read", folder))?;
    let ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok());
    let ticks = ids.filter_map(|id| {
        let (parent, ticks) = parent_and_ticks(&fs::read_to_string(format!("/proc/{id}/stat")).ok()?)?;
        (id == own || parent == own).then_some(ticks)
    });
    Ok(TICK * ticks.sum::<u32>())
}

/// Fields 4 and 14 to 17 of proc_pid_stat(5). The second is a name in parentheses, which may hold anything.
fn parent_and_ticks(stat: &str) -> Option<(u32, u32)> {
    let from_third: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| from_third.get(number - 3)?.parse::<u32>().ok();
    Some((field(4)?, (14..=17).map(field).sum::<Option<u32>>()?))
}
