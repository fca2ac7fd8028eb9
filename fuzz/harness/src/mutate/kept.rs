//! The corpus that a campaign keeps: for each signal, the smallest mutant that showed it.
//!
//! A minimum does not depend on the order or the number of offers. So shards join into the corpus of the whole
//! campaign, and a resumed campaign may offer again what it offered before it was cut short.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::digest;
use crate::Error;
use crate::campaign::folder::{Folder, refusal};

/// Where a campaign's folder has it.
const FOLDER: &str = "corpus";
/// Gives each file's signals.
const INDEX: &str = "signals.json";

/// The name of something that the compiler did: see [`super::screen`].
pub type Signal = String;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Holdings", into = "Holdings")]
pub struct Kept {
    holders: BTreeMap<Signal, Arc<str>>,
}

/// Each program with the signals that it is kept for.
type Holdings = BTreeMap<String, Vec<Signal>>;

impl Kept {
    /// Whether an offer of this program for this signal would be taken.
    pub fn wants(&self, signal: &str, source: &str) -> bool {
        self.holders.get(signal).is_none_or(|holder| (source.len(), source) < (holder.len(), &**holder))
    }

    pub fn offer(&mut self, source: &str, signals: impl IntoIterator<Item = Signal>) {
        let source: Arc<str> = source.into();
        signals.into_iter().for_each(|signal| _ = self.hold(&signal, &source));
    }

    /// Says whether it took anything.
    pub fn join(&mut self, other: &Self) -> bool {
        other.holders.iter().filter(|(signal, source)| self.hold(signal, source)).count() > 0
    }

    fn hold(&mut self, signal: &str, source: &Arc<str>) -> bool {
        let is_wanted = self.wants(signal, source);
        if is_wanted {
            self.holders.insert(signal.into(), Arc::clone(source));
        }
        is_wanted
    }

    pub fn has(&self, signal: &str) -> bool {
        self.holders.contains_key(signal)
    }

    pub fn signals(&self) -> usize {
        self.holders.len()
    }

    /// Each once, in order.
    pub fn programs(&self) -> Vec<&str> {
        self.holdings().into_keys().collect()
    }

    fn holdings(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut holdings = BTreeMap::<_, Vec<_>>::new();
        self.holders.iter().for_each(|(signal, source)| holdings.entry(&**source).or_default().push(&**signal));
        holdings
    }

    pub fn file_names(&self) -> BTreeSet<PathBuf> {
        self.programs().into_iter().map(file_name).collect()
    }

    /// What the campaign in `folder` has kept.
    pub fn of_campaign(folder: &Path) -> Result<Self, Error> {
        Self::read(&folder.join(FOLDER)).map(Option::unwrap_or_default)
    }

    /// `None` if `folder` holds no kept corpus. A program that somebody deleted gives up its signals.
    pub fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let read = |path: &Path| match fs::read_to_string(path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(Error::file("read", path)),
        };
        let path = folder.join(INDEX);
        let Some(index) = read(&path)? else { return Ok(None) };
        let index: Holdings = serde_json::from_str(index.trim_start_matches('\u{feff}'))
            .map_err(|error| refusal(&path, &format!("is not the index of a kept corpus: {error}")))?;
        let mut kept = Self::default();
        for (name, signals) in index {
            if let Some(source) = read(&folder.join(name))? {
                kept.offer(&source, signals);
            }
        }
        Ok(Some(kept))
    }

    /// Programs are written before the index names them, and removed only when it no longer does.
    pub fn save(&self, folder: &Folder) -> Result<(), Error> {
        let (place, mut index) = (Path::new(FOLDER), BTreeMap::new());
        for (source, signals) in self.holdings() {
            let name = file_name(source);
            if !folder.path.join(place).join(&name).exists() {
                folder.write(place.join(&name), source)?;
            }
            index.insert(name, signals);
        }
        folder.write(place.join(INDEX), serde_json::to_string_pretty(&index).expect("it is plain data") + "\n")?;
        let place = folder.path.join(place);
        for entry in fs::read_dir(&place).map_err(Error::file("read", &place))?.flatten() {
            let name = PathBuf::from(entry.file_name());
            let is_outdone = || fs::read_to_string(entry.path()).is_ok_and(|source| file_name(&source) == name);
            if !index.contains_key(&name) && is_outdone() {
                fs::remove_file(entry.path()).map_err(Error::file("remove", &entry.path()))?;
            }
        }
        Ok(())
    }
}

fn file_name(source: &str) -> PathBuf {
    format!("{:016x}.js", digest(source)).into()
}

impl From<Holdings> for Kept {
    fn from(holdings: Holdings) -> Self {
        let mut kept = Self::default();
        holdings.into_iter().for_each(|(source, signals)| kept.offer(&source, signals));
        kept
    }
}

impl From<Kept> for Holdings {
    fn from(kept: Kept) -> Self {
        let owned = |signals: Vec<&str>| signals.into_iter().map(Signal::from).collect();
        kept.holdings().into_iter().map(|(source, signals)| (source.into(), owned(signals))).collect()
    }
}
