//! A file, and all that it imports by relative paths.

use std::fs::{self, File};
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use playc_syntax::ast::Program;
use playc_syntax::input::{MAX_FILE_BYTES, resolve_module};

use crate::reduce::encoding::{decode, encode};
use crate::{Error, subject};

/// What bundlers and `require` add to a specifier, besides what `tsc` does.
const SUFFIXES: [&str; 8] = ["", ".tsx", ".jsx", ".mjs", ".cjs", ".json", "/index.tsx", "/index.jsx"];

#[derive(Clone, PartialEq)]
pub struct Module {
    /// Absolute, and through no link.
    pub path: PathBuf,
    pub text: Arc<str>,
}

/// The entry comes first. A module that is no longer imported keeps its place, but counts for nothing.
#[derive(Clone, PartialEq)]
pub struct Modules(Vec<Module>);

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
        let mut modules = vec![Module { path: folder.join(path.file_name().unwrap_or_default()), text: text.into() }];
        let mut done = 0;
        while let Some(imports) = modules.get(done).map(Module::imports) {
            for (_, path) in imports {
                if modules.iter().all(|known| known.path != path) {
                    modules.push(Module { text: read(&path)?.into(), path });
                }
            }
            done += 1;
        }
        Ok(Self(modules))
    }

    pub fn entry(&self) -> &Module {
        &self.0[0]
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = &Module> {
        self.0.iter()
    }

    /// The entry, and what it still leads to.
    pub fn reached(&self) -> Vec<&Module> {
        let (mut reached, mut done) = (vec![self.entry()], 0);
        while done < reached.len() && reached.len() < self.0.len() {
            for (_, path) in reached[done].imports() {
                let is_new = reached.iter().all(|known| known.path != path);
                reached.extend(self.0.iter().find(|module| is_new && module.path == path));
            }
            done += 1;
        }
        reached
    }

    pub(super) fn with_text(&self, path: &Path, text: &str) -> Self {
        let edited = |module: &Module| match module.path == path {
            true => Module { path: path.into(), text: text.into() },
            false => module.clone(),
        };
        Self(self.0.iter().map(edited).collect())
    }

    pub fn bytes(&self) -> usize {
        self.reached().iter().map(|module| encode(&module.text).len()).sum()
    }

    pub fn lines(&self) -> usize {
        self.reached().iter().map(|module| module.text.lines().count()).sum()
    }

    /// The deepest folder that holds them all.
    pub fn root(&self) -> &Path {
        let mut folders = self.entry().path.ancestors().skip(1);
        folders.find(|folder| self.0.iter().all(|module| module.path.starts_with(folder))).unwrap_or(Path::new("/"))
    }

    /// Where one of them is, seen from the root.
    pub fn relative<'m>(&self, module: &'m Module) -> &'m Path {
        module.path.strip_prefix(self.root()).expect("the root holds them all")
    }

    /// The program that starts at one of them, if playc accepts it.
    pub(super) fn program(&self, start: &Module, scratch: &Path) -> Result<Option<Program>, Error> {
        if start.imports().is_empty() {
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

impl Module {
    /// Each relative specifier that names a file.
    pub fn imports(&self) -> Vec<(Range<usize>, PathBuf)> {
        let import = |specifier: Range<usize>| {
            let written = &self.text[specifier.clone()];
            let resolve = |suffix: &&str| resolve_module(&self.path, &format!("{written}{suffix}"));
            // The test would follow a link to the original, and never see a candidate.
            let path =
                SUFFIXES.iter().find_map(resolve).filter(|path| path.canonicalize().is_ok_and(|real| real == *path))?;
            Some((specifier, path))
        };
        specifiers(&self.text).filter_map(import).collect()
    }

    /// Whether `edited` names a module that this does not. Some tools find `lib/a.js` too, and so the original.
    pub(super) fn is_redirected_in(&self, edited: &str) -> bool {
        let is_known = |name: &str| name.is_empty() || specifiers(&self.text).any(|own| self.text[own] == *name);
        !specifiers(edited).all(|specifier| is_known(&edited[specifier]))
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
