//! The folders in which one job runs the test.
//!
//! `work` mirrors the way from the root down to the current folder, and `input` the ways down to the program's files. So
//! `./test.sh`, `../lib` and `node_modules` are where they are expected, and new files land in the mirror.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, io};

use tempfile::TempDir;

use super::modules::Modules;
use crate::reduce::encoding::encode;

const PREFIX: &str = "playfuzz-";
/// Files near the test and the program are copied, so that overwriting one does no harm. Past these sizes they are linked.
const LARGEST_COPY: u64 = 4 << 20;
const ALL_COPIES: u64 = 32 << 20;
/// So are the folders in the current one, past so many entries: each is looked at before every run.
const LARGEST_FOLDER: usize = 100;
const ALL_FOLDERS: usize = 400;

pub(super) struct Sandbox {
    root: TempDir,
    /// Where the test starts.
    work: PathBuf,
    /// What `{}` stands for.
    file: PathBuf,
    /// Before each run, these are left with their fixtures and nothing else.
    swept: Vec<PathBuf>,
    /// A folder comes before what is in it.
    fixtures: BTreeMap<PathBuf, Fixture>,
}

enum Fixture {
    Folder,
    Link(PathBuf),
    Copy(PathBuf, SystemTime),
}

impl Fixture {
    /// Puts it in its place, unless it is there as it was.
    fn restore(&self, image: &Path) -> io::Result<()> {
        let is_intact = image.symlink_metadata().is_ok_and(|found| match self {
            Self::Folder => found.is_dir(),
            Self::Link(_) => found.is_symlink(),
            Self::Copy(_, modified) => found.modified().is_ok_and(|it| it == *modified),
        });
        if is_intact {
            return Ok(());
        }
        remove(image);
        match self {
            Self::Folder => fs::create_dir(image),
            Self::Copy(real, modified) if fs::copy(real, image).is_ok() => File::open(image)?.set_modified(*modified),
            Self::Copy(real, _) | Self::Link(real) => symlink(real, image),
        }
    }
}

impl Sandbox {
    pub fn new(scratch: &Path, modules: &Modules) -> io::Result<Self> {
        let root = tempfile::Builder::new().prefix(PREFIX).tempdir_in(scratch.canonicalize()?)?;
        let (current, temporary) = (env::current_dir()?, root.path().join("tmp"));
        let mut sandbox = Self {
            work: inside(&root.path().join("work"), &current),
            file: inside(&root.path().join("input"), &modules.entry().path),
            swept: vec![temporary.clone()],
            fixtures: [(temporary, Fixture::Folder)].into(),
            root,
        };
        let files: BTreeSet<&Path> = modules.all().map(|module| module.path.as_path()).collect();
        let below = small_folders(&current);
        sandbox.mirror("work", &below.iter().chain([&current]).map(PathBuf::as_path).collect(), &BTreeSet::new())?;
        sandbox.mirror("input", &files.iter().filter_map(|file| file.parent()).collect(), &files)?;
        // An odd name of a folder above should not make `{}` harder to quote.
        if !is_plain(modules.root()) {
            let link = sandbox.root.path().join("near");
            symlink(inside(&sandbox.root.path().join("input"), modules.root()), &link)?;
            sandbox.file = link.join(modules.relative(modules.entry()));
        }
        Ok(sandbox)
    }

    fn mirror(&mut self, name: &str, folders: &BTreeSet<&Path>, left_out: &BTreeSet<&Path>) -> io::Result<()> {
        let (mirror, mut room) = (self.root.path().join(name), ALL_COPIES);
        let ways: BTreeSet<&Path> = folders.iter().flat_map(|folder| folder.ancestors()).collect();
        for &way in &ways {
            fs::create_dir_all(inside(&mirror, way))?;
            self.fixtures.insert(inside(&mirror, way), Fixture::Folder);
            // A folder above may be one that can be passed but not listed.
            for entry in fs::read_dir(way).into_iter().flatten().flatten() {
                let (real, image) = (entry.path(), inside(&mirror, &entry.path()));
                if ways.contains(&*real) || left_out.contains(&*real) {
                    continue;
                } else if !folders.contains(way) {
                    symlink(&real, &image)?;
                    continue;
                }
                let fixture = match entry.metadata() {
                    Ok(file) if file.is_file() && file.len() <= LARGEST_COPY.min(room) => {
                        room -= file.len();
                        Fixture::Copy(real, file.modified()?)
                    }
                    _ => Fixture::Link(real),
                };
                fixture.restore(&image)?;
                self.fixtures.insert(image, fixture);
            }
        }
        self.swept.extend(folders.iter().map(|folder| inside(&mirror, folder)));
        Ok(())
    }

    /// Undoes what the last run did, and writes a candidate, if there is one.
    pub fn prepare(&self, candidate: Option<&Modules>) -> io::Result<()> {
        // This comes first, so that no folder to be swept is a link to one of the user's.
        self.fixtures.iter().try_for_each(|(image, fixture)| fixture.restore(image))?;
        for folder in &self.swept {
            let found = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
            found.filter(|path| !self.fixtures.contains_key(path)).for_each(|path| remove(&path));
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

/// The folders below one that are worth a mirror of their own, such as `build`. Each tree is taken whole or not at all.
fn small_folders(top: &Path) -> Vec<PathBuf> {
    let is_shared = |name: &str| ["node_modules", ".git"].contains(&name) || name.starts_with(PREFIX);
    let is_own_folder = |entry: &fs::DirEntry| {
        entry.file_type().is_ok_and(|it| it.is_dir()) && !is_shared(&entry.file_name().to_string_lossy())
    };
    let tree_at = |root: PathBuf| {
        let (mut tree, mut done, mut entries) = (vec![root], 0, 1);
        while let Some(folder) = tree.get(done) {
            let found: Vec<_> = fs::read_dir(folder).ok()?.flatten().take(LARGEST_FOLDER).collect();
            (done, entries) = (done + 1, entries + found.len());
            if entries > LARGEST_FOLDER {
                return None;
            }
            tree.extend(found.into_iter().filter(is_own_folder).map(|entry| entry.path()));
        }
        Some((entries, tree))
    };
    let roots = fs::read_dir(top).into_iter().flatten().flatten().filter(is_own_folder);
    let mut trees: Vec<_> = roots.filter_map(|entry| tree_at(entry.path())).collect();
    trees.sort();
    let mut total = 0;
    let taken = trees.into_iter().take_while(|(entries, _)| {
        total += entries;
        total <= ALL_FOLDERS
    });
    taken.flat_map(|(_, tree)| tree).collect()
}

/// Follows no link. What cannot be removed is seldom in the way.
fn remove(path: &Path) {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

fn inside(mirror: &Path, real: &Path) -> PathBuf {
    mirror.iter().chain(real.iter().skip(1)).collect()
}

/// A plain name means the same inside any quotes.
fn is_plain(path: &Path) -> bool {
    path.as_os_str().as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"/._-".contains(byte))
}
