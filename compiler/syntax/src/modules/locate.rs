//! Which file a specifier means: by Node's rules, and in the program's own files by tsc's too.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use oxc_resolver::{ModuleType, ResolveError, ResolveOptions, Resolver, TsconfigDiscovery};

use super::{Format, RequestKind};
use crate::{Provenance, SourceFile, input};

pub(super) struct Locator(LazyCell<Resolvers>);

struct Resolvers {
    import: Resolver,
    require: Resolver,
    /// For the `paths` of a `tsconfig.json`.
    project: Resolver,
}

impl Default for Locator {
    fn default() -> Self {
        Self(LazyCell::new(Resolvers::new))
    }
}

impl Resolvers {
    fn new() -> Self {
        let words = |words: &[&str]| Vec::from_iter(words.iter().map(|&word| word.to_owned()));
        let options = |condition| ResolveOptions {
            condition_names: words(&["node", "module-sync", condition]),
            extensions: words(&[".js", ".json", ".node"]),
            module_type: true,
            // What a program is should not depend on the environment of its build.
            node_path: false,
            ..ResolveOptions::default()
        };
        let import = Resolver::new(options("import"));
        let project = import.clone_with_options(ResolveOptions {
            tsconfig: Some(TsconfigDiscovery::Auto),
            extensions: words(&[".ts", ".js", ".json"]),
            extension_alias: ["", "m", "c"]
                .map(|it| (format!(".{it}js"), vec![format!(".{it}js"), format!(".{it}ts")]))
                .into(),
            modules: Vec::new(),
            ..options("import")
        });
        Self { require: import.clone_with_options(options("require")), import, project }
    }
}

impl Locator {
    pub fn find(&self, importer: &SourceFile, specifier: &str, kind: RequestKind) -> Result<PathBuf, String> {
        let (is_own, is_relative) = (importer.provenance() == Provenance::Own, input::is_relative(specifier));
        let as_tsc = || input::resolve_module(&importer.path, specifier);
        let missing = || {
            let written = input::written_path(&importer.path, specifier);
            format!("cannot find the module `{specifier}`: there is no {}", written.display())
        };
        if is_relative && is_own && kind != RequestKind::Require {
            return as_tsc().ok_or_else(missing);
        }
        let from = real_path(&importer.path);
        let resolver = if kind == RequestKind::Require { &self.0.require } else { &self.0.import };
        let as_node = || resolver.resolve(from.with_file_name(""), specifier);
        let may_be_alias = is_own && !is_relative && !specifier.starts_with('#');
        let found = match may_be_alias.then(|| self.0.project.resolve_file(&from, specifier)) {
            Some(Ok(aliased)) => Ok(aliased),
            // A `tsconfig.json` that cannot be read matters only if nothing else has the name.
            Some(Err(broken)) if !matches!(broken, ResolveError::NotFound(_)) => {
                as_node().map_err(|error| if matches!(error, ResolveError::NotFound(_)) { broken } else { error })
            }
            _ => as_node(),
        };
        match found {
            Ok(found) => Ok(shortened(found.path())),
            Err(_) if is_relative => as_tsc().ok_or_else(missing),
            Err(ResolveError::NotFound(_)) => {
                Err(format!("cannot find the package `{specifier}`: no node_modules folder above this file has it"))
            }
            Err(error) => Err(format!("cannot import `{specifier}`: {error}")),
        }
    }

    /// What the `type` of its package says of a file.
    pub fn format_of(&self, path: &Path) -> Option<Format> {
        let path = real_path(path);
        match self.0.require.resolve(path.parent()?, path.to_str()?).ok()?.module_type()? {
            ModuleType::Module => Some(Format::Module),
            ModuleType::CommonJs => Some(Format::Common),
            ModuleType::Json | ModuleType::Wasm | ModuleType::Addon => None,
        }
    }
}

pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// As seen from the working folder, if it lies in that and is a package's file from there too.
fn shortened(path: &Path) -> PathBuf {
    let here = std::env::current_dir().ok().filter(|here| here.iter().all(|folder| folder != "node_modules"));
    here.and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).to_owned()
}
