//! A campaign's folder. Every file in it is replaced in one step, and `summary.json` last, so that whatever stops the
//! process leaves a state to resume from.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::migrate;
use super::summary::{FORMAT_VERSION, Summary};
use crate::Error;

pub const SUMMARY: &str = "summary.json";
const LOCK: &str = "lock";
const SCRATCH: &str = "scratch";

/// A folder that this process alone may write to.
pub struct Folder {
    pub path: PathBuf,
    /// The system releases the lock however the process ends.
    _lock: File,
}

impl Folder {
    /// Takes an empty or missing folder, or one that holds a campaign. It gives that campaign's summary.
    pub fn claim(path: &Path) -> Result<(Self, Option<Summary>), Error> {
        let unwritable = Error::file("write to", path);
        fs::create_dir_all(path).map_err(&unwritable)?;
        let names: Vec<_> = fs::read_dir(path).map_err(&unwritable)?.flatten().map(|entry| entry.file_name()).collect();
        let has_summary = || path.join(SUMMARY).exists();
        let is_only_begun =
            names.iter().any(|name| name == LOCK) && names.iter().all(|name| name == LOCK || name == SCRATCH);
        if has_summary() {
            read_summary(path)?;
        } else if !names.is_empty() && !is_only_begun {
            return Err(refusal(path, "holds files that are not a campaign's"));
        }
        let lock = File::create(path.join(LOCK)).map_err(&unwritable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => refusal(path, "is in use by another playfuzz"),
            TryLockError::Error(cause) => lock_failure(path, cause),
        })?;
        let folder = Self { path: path.into(), _lock: lock };
        folder.remove_scratch();
        fs::create_dir(folder.scratch()).map_err(&unwritable)?;
        Ok((folder, has_summary().then(|| read_summary(path)).transpose()?))
    }

    /// For temporary files. What a kill leaves there goes when the folder is next claimed.
    pub fn scratch(&self) -> PathBuf {
        self.path.join(SCRATCH)
    }

    fn remove_scratch(&self) {
        // It may not exist, and if it stays it is only clutter.
        _ = fs::remove_dir_all(self.scratch());
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        replace(&self.path.join(name), contents.as_ref(), &self.scratch())
    }

    /// Copies the files under `source` to the folder `name`.
    pub fn copy_in(&self, source: &Path, name: &Path) -> Result<(), Error> {
        for entry in fs::read_dir(source).map_err(Error::file("read", source))? {
            let entry = entry.map_err(Error::file("read", source))?;
            let (file, copy) = (entry.path(), name.join(entry.file_name()));
            if file.is_dir() {
                self.copy_in(&file, &copy)?;
            } else {
                self.write(copy, fs::read(&file).map_err(Error::file("read", &file))?)?;
            }
        }
        Ok(())
    }

    pub fn save(&self, summary: &Summary) -> Result<(), Error> {
        self.write(SUMMARY, serde_json::to_string_pretty(summary).expect("a summary is plain data") + "\n")
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.remove_scratch();
    }
}

/// Writes a draft in `scratch`, and moves it to `path` once it is on the disk.
pub fn replace(path: &Path, contents: &[u8], scratch: &Path) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let mut draft = tempfile::Builder::new().make_in(scratch, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(contents)?;
        draft.as_file().sync_data()?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(Error::file("write", path))
}

pub fn read_summary(folder: &Path) -> Result<Summary, Error> {
    let path = folder.join(SUMMARY);
    let text = fs::read(&path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => refusal(folder, "holds no campaign"),
        _ => Error::file("read", &path)(cause),
    })?;
    let damaged = |error: serde_json::Error| refusal(&path, &format!("is not a campaign's summary: {error}"));
    let mut json: serde_json::Value = serde_json::from_slice(&text).map_err(damaged)?;
    match json["version"].as_u64() {
        Some(1) => migrate::from_version_1(&mut json).ok_or_else(|| refusal(&path, "is not a campaign's summary"))?,
        Some(version) if version != u64::from(FORMAT_VERSION) => {
            let reason = format!("has format version {version}; this playfuzz reads versions 1 to {FORMAT_VERSION}");
            return Err(refusal(folder, &reason));
        }
        _ => {}
    }
    let summary: Summary = serde_json::from_value(json).map_err(damaged)?;
    // An id names a folder that a campaign writes to and removes.
    match summary.findings.iter().find(|it| it.id.is_empty() || it.id.contains(['/', '.'])) {
        Some(finding) => Err(refusal(&path, &format!("is not a campaign's summary: {:?} is no id", finding.id))),
        None => Ok(summary),
    }
}

/// Lustre answers `ENOSYS` unless it is mounted with `flock`, and NFS without its lock manager answers `ENOLCK`.
fn lock_failure(path: &Path, cause: io::Error) -> Error {
    match cause.raw_os_error() {
        Some(libc::ENOSYS | libc::ENOLCK | libc::EOPNOTSUPP) => refusal(
            path,
            &format!("is on a file system without flock, which keeps two runs apart: {cause}; use a local folder"),
        ),
        _ => Error::file("lock", path)(cause),
    }
}

pub fn refusal(path: &Path, reason: &str) -> Error {
    Error::Usage(format!("{} {reason}", path.display()))
}
