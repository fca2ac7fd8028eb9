//! The folders in which one job runs the test.
//!
//! `work` mirrors the way from the root down to the current folder, and `input` the ways down to the program's files. So
//! `./test.sh`, `../lib` and `node_modules` are where they are expected, and new files land in the mirror.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use tempfile::TempDir;

use super::modules::Modules;
use crate::reduce::encoding::encode;

/// Files beside the test and the program are copied, so that overwriting one does no harm. Past these sizes they are linked.
const LARGEST_COPY: u64 = 4 << 20;
const ALL_COPIES: u64 = 32 << 20;

pub(super) struct Sandbox {
    root: TempDir,
    /// Where the test starts.
    work: PathBuf,
    /// What `{}` stands for.
    file: PathBuf,
    /// These are cleared before each run, but for what is in `fixtures`.
    swept: Vec<PathBuf>,
    fixtures: BTreeSet<PathBuf>,
}

impl Sandbox {
    pub fn new(scratch: &Path, modules: &Modules) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix("playfuzz-").tempdir_in(scratch.canonicalize()?)?;
        let (current, temporary) = (env::current_dir()?, root.path().join("tmp"));
        fs::create_dir(&temporary)?;
        let mut sandbox = Self {
            work: inside(&root.path().join("work"), &current),
            file: inside(&root.path().join("input"), &modules.entry().path),
            swept: vec![temporary],
            fixtures: BTreeSet::new(),
            root,
        };
        let files: BTreeSet<&Path> = modules.all().map(|module| module.path.as_path()).collect();
        sandbox.mirror("work", &[current.as_path()].into(), &BTreeSet::new())?;
        sandbox.mirror("input", &files.iter().filter_map(|file| file.parent()).collect(), &files)?;
        // An odd name of a folder above should not make `{}` harder to quote.
        if let (Some(folder), Some(name)) = (sandbox.file.parent().filter(|it| !is_plain(it)), sandbox.file.file_name())
        {
            let link = sandbox.root.path().join("near");
            symlink(folder, &link)?;
            sandbox.file = link.join(name);
        }
        Ok(sandbox)
    }

    fn mirror(&mut self, name: &str, folders: &BTreeSet<&Path>, left_out: &BTreeSet<&Path>) -> io::Result<()> {
        let (mirror, mut room) = (self.root.path().join(name), ALL_COPIES);
        let ways: BTreeSet<&Path> = folders.iter().flat_map(|folder| folder.ancestors()).collect();
        for &way in &ways {
            fs::create_dir_all(inside(&mirror, way))?;
            self.fixtures.insert(inside(&mirror, way));
            // A folder above may be one that can be passed but not listed.
            for entry in fs::read_dir(way).into_iter().flatten().flatten() {
                let (real, image) = (entry.path(), inside(&mirror, &entry.path()));
                if ways.contains(&*real) || left_out.contains(&*real) {
                    continue;
                }
                let file = folders.contains(way).then(|| entry.metadata().ok()).flatten();
                match file.filter(|it| it.is_file() && it.len() <= LARGEST_COPY.min(room)) {
                    Some(file) if fs::copy(&real, &image).is_ok() => {
                        room -= file.len();
                        File::open(&image)?.set_modified(file.modified()?)?;
                    }
                    _ => symlink(&real, &image)?,
                }
                self.fixtures.insert(image);
            }
        }
        self.swept.extend(folders.iter().map(|folder| inside(&mirror, folder)));
        Ok(())
    }

    /// Removes what the last run left, and writes a candidate, if there is one.
    pub fn prepare(&self, candidate: Option<&Modules>) -> io::Result<()> {
        for folder in &self.swept {
            fs::create_dir_all(folder)?;
            for entry in fs::read_dir(folder)?.flatten().filter(|entry| !self.fixtures.contains(&entry.path())) {
                // What cannot be removed is in nobody's way.
                _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
        }
        for module in candidate.iter().flat_map(|modules| modules.reached()) {
            let image = inside(&self.root.path().join("input"), &module.path);
            fs::write(&image, encode(&module.text))?;
            if fs::metadata(&module.path).is_ok_and(|it| it.permissions().mode() & 0o100 != 0) {
                fs::set_permissions(&image, fs::Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }

    /// The shell never reads the file's name as code.
    pub fn shell(&self, command: &str) -> Command {
        let script = match self.file.to_str().filter(|_| is_plain(&self.file)) {
            Some(plain) => command.replace("{}", plain),
            None => command.replace("'{}'", "{}").replace("\"{}\"", "{}").replace("{}", "\"$PLAYFUZZ_FILE\""),
        };
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &script, "sh"]).arg(&self.file).current_dir(&self.work);
        shell.env("PLAYFUZZ_FILE", &self.file).env("PWD", &self.work).env("TMPDIR", self.root.path().join("tmp"));
        shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        shell
    }
}

fn inside(mirror: &Path, real: &Path) -> PathBuf {
    mirror.iter().chain(real.iter().skip(1)).collect()
}

/// A plain name means the same inside any quotes.
fn is_plain(path: &Path) -> bool {
    path.as_os_str().as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"/._-".contains(byte))
}
