//! A file, and all that it imports by relative paths.

use std::fs::{self, File};
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use playc_syntax::ast::Program;
use playc_syntax::input::{MAX_FILE_BYTES, resolve_module};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::reduce::encoding::{decode, encode};
use crate::{Error, subject};

/// What bundlers and `require` add to a specifier, besides what `tsc` does.
const SUFFIXES: [&str; 8] = ["", ".tsx", ".jsx", ".mjs", ".cjs", ".json", "/index.tsx", "/index.jsx"];

#[derive(PartialEq, Eq)]
pub struct InputFile {
    /// Absolute, and through no link.
    pub path: PathBuf,
    pub text: String,
    /// Each relative specifier that names a file.
    pub imports: Vec<(Range<usize>, PathBuf)>,
}

#[derive(Clone, PartialEq)]
pub struct Modules {
    /// The entry comes first. A module that is no longer imported keeps its place, but counts for nothing.
    all: Vec<Arc<InputFile>>,
    root: PathBuf,
}

pub fn read(file: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|it| it.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(Error::file("read", file))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::Usage(format!(
            "{} is larger than the limit of {} MiB",
            file.display(),
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(decode(&bytes))
}

impl Modules {
    /// Takes `text` as the file at `path`, and reads what it imports.
    pub fn load(path: &Path, text: &str) -> Result<Self, Error> {
        let absolute = std::path::absolute(path).map_err(Error::file("read", path))?;
        // The imports of a link start from its target.
        let target = absolute.canonicalize().unwrap_or(absolute);
        let folder = target.with_file_name("").canonicalize().map_err(Error::file("read", path))?;
        let mut all = vec![InputFile::new(folder.join(path.file_name().unwrap_or_default()), text.into())];
        let (mut known, mut done) = (FxHashSet::from_iter([all[0].path.clone()]), 0);
        while let Some(importer) = all.get(done).cloned() {
            for (_, path) in importer.imports.iter().filter(|(_, path)| known.insert(path.clone())) {
                all.push(InputFile::new(path.clone(), read(path)?));
            }
            done += 1;
        }
        let root = folder.ancestors().find(|folder| all.iter().all(|module| module.path.starts_with(folder)));
        Ok(Self { root: root.unwrap_or(Path::new("/")).into(), all })
    }

    pub fn entry(&self) -> &InputFile {
        &self.all[0]
    }

    /// Each but the entry comes after one that imports it.
    pub fn all(&self) -> impl ExactSizeIterator<Item = &InputFile> {
        self.all.iter().map(|module| &**module)
    }

    /// The entry, and what it still leads to.
    pub fn reached(&self) -> Vec<&InputFile> {
        let mut others: FxHashMap<_, _> = self.all().skip(1).map(|module| (module.path.as_os_str(), module)).collect();
        let (mut reached, mut done) = (vec![self.entry()], 0);
        while let Some(&importer) = reached.get(done) {
            reached.extend(importer.imports.iter().filter_map(|(_, path)| others.remove(path.as_os_str())));
            done += 1;
        }
        reached
    }

    pub(super) fn with_text(&self, path: &Path, text: &str) -> Self {
        let edited = |module: &Arc<InputFile>| match module.path == path {
            true => InputFile::new(path.into(), text.into()),
            false => module.clone(),
        };
        Self { all: self.all.iter().map(edited).collect(), root: self.root.clone() }
    }

    pub fn bytes(&self) -> usize {
        self.reached().iter().map(|module| encode(&module.text).len()).sum()
    }

    pub fn lines(&self) -> usize {
        self.reached().iter().map(|module| module.text.lines().count()).sum()
    }

    /// The deepest folder that holds them all.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where one of them is, seen from the root.
    pub fn relative<'m>(&self, module: &'m InputFile) -> &'m Path {
        module.path.strip_prefix(self.root()).expect("the root holds them all")
    }

    /// The program that starts at one of them, if playc accepts it.
    pub(super) fn program(&self, start: &InputFile, scratch: &Path) -> Result<Option<Program>, Error> {
        if start.imports.is_empty() {
            return Ok(subject::parse(&start.path, &start.text).ok());
        }
        // playc reads imports from the disk, where the originals are.
        let folder = tempfile::tempdir_in(scratch).map_err(Error::file("write to", scratch))?;
        for module in self.reached() {
            let image = folder.path().join(self.relative(module));
            let written = fs::create_dir_all(image.with_file_name("")).and_then(|()| fs::write(&image, &*module.text));
            written.map_err(Error::file("write", &image))?;
        }
        Ok(subject::parse(&folder.path().join(self.relative(start)), &start.text).ok())
    }
}

impl InputFile {
    fn new(path: PathBuf, text: String) -> Arc<Self> {
        let import = |specifier: Range<usize>| {
            let written = &text[specifier.clone()];
            let resolve = |suffix: &&str| resolve_module(&path, &format!("{written}{suffix}"));
            let found = SUFFIXES.iter().find_map(resolve)?;
            // The test would follow a link to the original, and never see a candidate.
            Some((specifier, found.canonicalize().ok().filter(|real| *real == found)?))
        };
        let imports = specifiers(&text).filter_map(import).collect();
        Arc::new(Self { path, text, imports })
    }

    /// Whether `edited` names a module that this does not. Some tools find `lib/a.js` too, and so the original.
    pub(super) fn is_redirected_in(&self, edited: &str) -> bool {
        let own: FxHashSet<_> = specifiers(&self.text).map(|specifier| &self.text[specifier]).chain([""]).collect();
        specifiers(edited).any(|specifier| !own.contains(&edited[specifier]))
    }
}

/// They are found without a parser, since a candidate need not parse.
fn specifiers(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices(['"', '\'', '`']).filter_map(|(quote_at, quote)| {
        let (lead, start) = (text[..quote_at].trim_end(), quote_at + 1);
        let (lead, words) = match lead.strip_suffix('(') {
            Some(callee) => (callee.trim_end(), ["import", "require"]),
            None => (lead, ["import", "from"]),
        };
        words.iter().any(|word| lead.ends_with(word)).then(|| Some(start..start + text[start..].find(quote)?))?
    })
}
