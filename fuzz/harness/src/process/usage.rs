//! The processor time of this process together with those that work for it.

use std::collections::BTreeMap;
use std::fs;
use std::iter::successors;
use std::path::Path;
use std::time::Duration;

use crate::Error;

/// Linux counts in hundredths of a second on x86-64, whatever its own clock.
const TICK: Duration = Duration::from_millis(10);

/// That of this process, of its descendants, and of all that they have waited for.
pub fn processor_time() -> Result<Duration, Error> {
    let (folder, own) = (Path::new("/proc"), std::process::id());
    let entries = fs::read_dir(folder).map_err(Error::file("read", folder))?;
    let ids = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok());
    let read = |id| Some((id, parent_and_ticks(&fs::read_to_string(format!("/proc/{id}/stat")).ok()?)?));
    let all: BTreeMap<u32, (u32, u32)> = ids.filter_map(read).collect();
    let ancestors = |id| successors(Some(id), |id| all.get(id).map(|&(parent, _)| parent)).take(all.len());
    let ours = all.iter().filter(|&(&id, _)| ancestors(id).any(|ancestor| ancestor == own));
    Ok(TICK * ours.map(|(_, &(_, ticks))| ticks).sum::<u32>())
}

/// Fields 4 and 14 to 17 of proc_pid_stat(5). The second is a name in parentheses, which may hold anything.
fn parent_and_ticks(stat: &str) -> Option<(u32, u32)> {
    let from_third: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| from_third.get(number - 3)?.parse::<u32>().ok();
    Some((field(4)?, (14..=17).map(field).sum::<Option<u32>>()?))
}
