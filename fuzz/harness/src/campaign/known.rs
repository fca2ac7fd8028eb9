//! The findings that the user knows of already.

use std::collections::BTreeSet;
use std::path::Path;

use super::summary::Summary;
use crate::Error;

#[derive(Clone, Debug, Default)]
pub struct Known(BTreeSet<String>);

impl Known {
    /// An id starts each line. What follows it, and a line that starts with `#`, are the user's notes.
    pub fn read(file: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(file).map_err(Error::file("read", file))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut ids = BTreeSet::new();
        for (index, line) in text.trim_start_matches('\u{feff}').lines().map(str::trim).enumerate() {
            let word = line.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
            if word.len() == 8 && word.chars().all(|c| c.is_ascii_hexdigit()) {
                ids.insert(word.to_ascii_lowercase());
            } else if !line.is_empty() && !line.starts_with('#') && word != "unreduced" {
                let hint = if bytes.contains(&0) { "; save the file as UTF-8" } else { "" };
                let place = format!("{}:{}", file.display(), index + 1);
                return Err(Error::Usage(format!("{place} starts with neither a finding's id nor #{hint}")));
            }
        }
        Ok(Self(ids))
    }

    /// A provisional id is never among the known: the failure behind it may be any bug.
    pub fn mark(&self, summary: &mut Summary) {
        summary.findings.iter_mut().for_each(|finding| finding.known = self.0.contains(&finding.id));
    }
}
