//! The programs that lines of descent start from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use fastrand::Rng;
use playc_syntax::on_large_stack;
use serde::{Deserialize, Serialize};

use super::digest;
use super::kept::Kept;
use super::tame::tame;
use crate::Error;
use crate::command::programs_under;
use crate::guard::guarded;
use crate::subject;

/// As one file without comments or types. A larger program would hold up a campaign for minutes.
const LARGEST_PROGRAM_BYTES: usize = 100 << 10;

/// A line from a program that brings Node's modules takes most of a minute, so only one draw of so many counts.
const DRAWS_OF_A_DEAR_ONE: u8 = 8;

/// The project's own corpus: each program's name and text.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

/// One of the project's programs, ready to run. `None` if the one drawn has no single answer, or is passed over.
pub fn built_in(dice: &mut Rng) -> Option<&'static str> {
    static TAMED: LazyLock<Vec<OnceLock<Option<String>>>> = LazyLock::new(|| vec![OnceLock::new(); BUILT_IN.len()]);
    let index = dice.choice(0..BUILT_IN.len())?;
    let (name, text) = BUILT_IN[index];
    let tamed = TAMED[index].get_or_init(|| Some(tame(&subject::parse(name.as_ref(), text).ok()?).ok()?.source));
    tamed.as_deref().filter(|source| !source.contains(playc_syntax::INTERNALS) || dice.u8(..DRAWS_OF_A_DEAR_ONE) == 0)
}

/// What `--corpus` gave.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Corpus {
    /// The user's programs, each as one JavaScript file. They are sorted, so their names and places do not matter.
    pub programs: Vec<String>,
    /// What earlier campaigns kept.
    pub kept: Kept,
}

impl Corpus {
    /// Tells `unusable` of each file that it leaves out, and why. Nothing under `out` is read: a campaign writes there.
    pub fn read(paths: &[PathBuf], out: Option<&Path>, unusable: &mut dyn FnMut(&Path, &str)) -> Result<Self, Error> {
        let (mut programs, mut kept) = (BTreeSet::new(), Kept::default());
        let out = out.and_then(|out| out.canonicalize().ok());
        let is_output =
            |path: &Path| out.as_ref().zip(path.canonicalize().ok()).is_some_and(|(out, path)| path.starts_with(out));
        for path in paths {
            let refusal = |reason| Err(Error::Usage(format!("--corpus {} {reason}", path.display())));
            if is_output(path) {
                return refusal("lies in the campaign's own folder; give the campaign another with --out");
            }
            let is_folder = path.metadata().map_err(Error::file("read", path))?.is_dir();
            let mut files =
                if is_folder { programs_under(path).map_err(Error::file("read", path))? } else { vec![path.clone()] };
            let earlier = if is_folder { Kept::read(path)? } else { None };
            let mut is_usable = earlier.is_some();
            if let Some(earlier) = earlier {
                let names = earlier.file_names();
                files.retain(|file| !file.strip_prefix(path).is_ok_and(|name| names.contains(name)));
                kept.join(&earlier);
            }
            for file in files.iter().filter(|file| !is_output(file)) {
                match on_large_stack(|| ancestor(file)) {
                    Ok(source) => (is_usable, _) = (true, programs.insert(source)),
                    Err(reason) => unusable(file, &reason),
                }
            }
            if !is_usable {
                return refusal("holds no program that can be mutated");
            }
        }
        Ok(Self { programs: programs.into_iter().collect(), kept })
    }

    /// Tells one corpus from another. `None` for an empty one.
    pub fn digest(&self) -> Option<String> {
        let is_empty = self.programs.is_empty() && self.kept.programs().is_empty();
        (!is_empty).then(|| format!("{:016x}", digest(&serde_json::to_string(self).expect("it is plain data"))))
    }
}

/// The error is the reason why the file cannot be used.
fn ancestor(file: &Path) -> Result<String, String> {
    let loaded =
        guarded("parse", || playc_syntax::load(file)).map_err(|panic| format!("{}: {}", panic.ending, panic.stderr))?;
    let program = loaded.map_err(|errors| {
        let first = &errors.errors()[0];
        let place = errors.sources().get(first.position.file).filter(|_| first.position.is_known());
        let place = place.map(|source| format!(" at {}:{}", source.path.display(), first.position.line));
        format!("the front end refuses it{}: {}", place.unwrap_or_default(), first.message)
    })?;
    match playc_syntax::print(&program).len() {
        0 => Err("it has no statements".into()),
        1..=LARGEST_PROGRAM_BYTES => tame(&program).map(|tamed| tamed.source).map_err(|unfit| unfit.to_string()),
        _ => Err(format!("it has more than {} KiB of code", LARGEST_PROGRAM_BYTES >> 10)),
    }
}
