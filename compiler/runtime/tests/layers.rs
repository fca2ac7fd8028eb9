//! The runtime's modules stand in layers. This reads the sources, and fails on a use against the order.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Its files describe data that refers to itself: a value points to an object, which holds values.
const RECURSIVE_LAYER: &str = "cell";

/// The names that lead to a file from `native`, whose own is empty.
type ModulePath = Vec<String>;

/// The words and the punctuation of each file, without its comments.
type SourceTokens = BTreeMap<ModulePath, Vec<String>>;

fn tokens(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in text.lines().flat_map(|line| line.split("//").next().unwrap().chars().chain([' '])) {
        if character.is_alphanumeric() || matches!(character, '_' | ':') {
            spaced.push(character);
        } else {
            spaced.extend([' ', character, ' ']);
        }
    }
    spaced.replace("::", " :: ").split_whitespace().map(String::from).collect()
}

fn runtime_sources() -> SourceTokens {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/native");
    let (mut sources, mut pending) = (SourceTokens::new(), vec![root.clone()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let relative = path.strip_prefix(&root).unwrap().with_extension("");
            let names = relative.iter().map(|name| name.to_str().unwrap().to_owned()).filter(|name| name != "mod");
            sources.insert(names.collect(), tokens(&fs::read_to_string(path).unwrap()));
        }
    }
    sources
}

/// Every path of several names in a file, in an import or not, with groups such as `a::{b, c}` spelled out.
fn paths(tokens: &[String]) -> Vec<Vec<&str>> {
    let (mut paths, mut path, mut groups) = (Vec::new(), Vec::new(), Vec::<Vec<&str>>::new());
    for (token, next) in tokens.iter().zip(&tokens[1..]) {
        match token.as_str() {
            "::" => {}
            "{" if !path.is_empty() => groups.push(path.clone()),
            "," | "}" if !groups.is_empty() => {
                path = if token == "," { groups.last().cloned() } else { groups.pop().and(None) }.unwrap_or_default();
            }
            name if next == "::" => path.push(name),
            name if !path.is_empty() => paths.push([std::mem::take(&mut path), vec![name]].concat()),
            _ => {}
        }
    }
    paths
}

/// The other files that a file names.
fn used_files<'s>(sources: &'s SourceTokens, file: &ModulePath) -> BTreeSet<&'s ModulePath> {
    let resolve = |path: Vec<&str>| {
        let (mut absolute, names) = match &path[..] {
            ["crate", "native", names @ ..] => (Vec::new(), names),
            // Also a child, which needs no import. Any other first name leads nowhere, and so to the file itself.
            names => (file.clone(), names),
        };
        for &name in names {
            match name {
                "self" => {}
                "super" => drop(absolute.pop()),
                _ => absolute.push(name.into()),
            }
        }
        (0..=absolute.len()).rev().find_map(|length| Some(sources.get_key_value(&absolute[..length])?.0))
    };
    paths(&sources[file]).into_iter().filter_map(resolve).filter(|used| *used != file).collect()
}

fn violations(sources: &SourceTokens) -> Vec<String> {
    let declarations = sources[&Vec::new()].windows(2).filter(|pair| pair[0] == "mod");
    let layers: Vec<_> = declarations.map(|pair| &pair[1]).collect();
    let height = |file: &ModulePath| layers.iter().position(|layer| Some(*layer) == file.first()).unwrap_or(usize::MAX);
    let mut uses: BTreeMap<_, _> = sources.keys().map(|file| (file, used_files(sources, file))).collect();
    let mut violations = Vec::new();
    for (file, used) in &mut uses {
        let higher = used.iter().filter(|used| height(used) > height(file));
        violations.extend(higher.map(|used| format!("{} uses {}, above it", file.join("::"), used.join("::"))));
        used.retain(|used| height(used) == height(file) && used[0] != RECURSIVE_LAYER);
    }
    while let Some((&leaf, _)) = uses.iter().find(|(_, used)| used.iter().all(|used| !uses.contains_key(used))) {
        uses.remove(leaf);
    }
    violations.extend(uses.keys().map(|file| format!("{} leads into a circle", file.join("::"))));
    violations
}

#[test]
fn each_file_uses_only_what_is_below_it() {
    assert_eq!(violations(&runtime_sources()), [""; 0]);
}

/// A method needs no import, so one that a higher layer added could be called from below unseen.
#[test]
fn no_layer_adds_methods_to_the_type_of_another() {
    let sources = runtime_sources();
    for (file, tokens) in sources.iter().filter(|(file, _)| file.first().is_some_and(|it| it != RECURSIVE_LAYER)) {
        for inherent in tokens.windows(3).filter(|three| three[0] == "impl" && three[2] == "{") {
            let defines = |pair: &[String]| matches!(&*pair[0], "struct" | "enum") && pair[1] == inherent[1];
            assert!(tokens.windows(2).any(defines), "{} adds methods to {}", file.join("::"), inherent[1]);
        }
    }
}

#[test]
fn a_use_against_the_order_is_found() {
    let with = |file: &[&str], line: &str| {
        let mut sources = runtime_sources();
        let file: ModulePath = file.iter().map(|&name| name.into()).collect();
        sources.get_mut(&file).unwrap().splice(..0, tokens(line));
        violations(&sources)
    };
    assert_eq!(with(&["sys"], "use super::heap::allocate;"), ["sys uses heap, above it"]);
    assert_eq!(
        with(&["heap", "mark"], "use crate::native::{sys, object::{own}};"),
        ["heap::mark uses object::own, above it"]
    );
    assert_eq!(with(&["heap"], "crate::native::error::raise();"), ["heap uses error, above it"]);
    assert!(with(&["object", "key"], "use super::own;").contains(&"object::key leads into a circle".into()));
}
