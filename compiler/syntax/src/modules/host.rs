//! Node's modules. They are written in the language itself, in `node/`, and become part of a program that uses them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::survey::Survey;
use crate::{NodeMember, node_members};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/node_files.rs"));

/// What each module exports under Node, whether we have it or not.
static EXPORTS: LazyLock<FxHashMap<&str, Vec<NodeMember>>> =
    LazyLock::new(|| node_members::by_owner(include_str!("../../node/exports.txt")));

/// Something that a program has without an import, though a module defines it.
pub(crate) struct Supply {
    /// That of the export.
    pub name: &'static str,
    pub module: &'static str,
    /// Whether the library may ask for it on behalf of these files. `None` for a global.
    pub is_asked_for: Option<fn(&[&Survey]) -> bool>,
}

const fn global(name: &'static str, module: &'static str) -> Supply {
    Supply { name, module, is_asked_for: None }
}

/// Whether it may ask more of `console` than the runtime can do or print.
fn needs_printer(survey: &Survey) -> bool {
    let is_plain = |method: &&str| ["log", "info", "debug", "warn", "error", "assert"].contains(method);
    let unprintable =
        ["nodejs.util.inspect.custom", "Float16Array", "BigInt64Array", "BigUint64Array", "maxByteLength"];
    let is_spelled = |word| survey.members.contains(word) || survey.free_names.contains(word);
    let prints = !survey.console_members.is_empty();
    !survey.console_members.iter().all(is_plain)
        || prints && (survey.may_print_namespace || unprintable.into_iter().any(is_spelled))
}

/// Vectors have a `normalize` too, and should not pay for the tables of Unicode.
fn normalizes(surveys: &[&Survey]) -> bool {
    let spells_form = |it: &&Survey| ["NFC", "NFD", "NFKC", "NFKD"].iter().any(|form| it.members.contains(form));
    surveys.iter().any(|it| it.uses_normalize)
        && (surveys.iter().any(spells_form) || !surveys.iter().any(|it| it.defines_normalize))
}

const SUPPLIES: &[Supply] = &[
    global("Buffer", "buffer"),
    global("atob", "buffer"),
    global("btoa", "buffer"),
    global("TextEncoder", "./text-coding.ts"),
    global("TextDecoder", "./text-coding.ts"),
    global("URL", "url"),
    global("URLSearchParams", "url"),
    global("AbortController", "./event-target.ts"),
    global("AbortSignal", "./event-target.ts"),
    global("Event", "./event-target.ts"),
    global("EventTarget", "./event-target.ts"),
    global("DOMException", "./errors.ts"),
    global("Intl", "./intl.ts"),
    global("navigator", "./navigator.ts"),
    global("crypto", "./web-crypto.ts"),
    Supply {
        name: "printer",
        module: "./printer.ts",
        is_asked_for: Some(|all| all.iter().any(|it| needs_printer(it))),
    },
    Supply {
        name: "stdin",
        module: "./stdin.ts",
        is_asked_for: Some(|all| all.iter().any(|it| it.members.contains("stdin"))),
    },
    Supply { name: "normalized", module: "./normalize.ts", is_asked_for: Some(normalizes) },
    Supply { name: "localized", module: "./intl.ts", is_asked_for: Some(|all| all.iter().any(|it| it.localizes)) },
];

pub(super) fn supplies_for(surveys: &[&Survey]) -> Vec<&'static Supply> {
    let is_free = |name: &str| surveys.iter().any(|it| it.free_names.contains(name));
    let has_global_object = is_free("globalThis") || is_free("global");
    let is_wanted = |supply: &&Supply| match supply.is_asked_for {
        Some(is_asked_for) => is_asked_for(surveys),
        None => is_free(supply.name) || has_global_object && surveys.iter().any(|it| it.members.contains(supply.name)),
    };
    SUPPLIES.iter().filter(is_wanted).collect()
}

pub(super) fn is_module(specifier: &str) -> bool {
    specifier.starts_with("node:") || EXPORTS.contains_key(specifier)
}

/// The path and text for the name of a module, or for `./file.ts`. A module that we lack altogether has no text.
pub(super) fn file(specifier: &str) -> Option<(String, &'static str)> {
    let text = |name: &str| FILES.iter().find(|(each, _)| *each == name).map(|&(_, text)| text);
    if let Some(name) = specifier.strip_prefix("./") {
        let stem = name.strip_suffix(".ts")?;
        let module = [stem.to_owned(), stem.replace('-', "/")].into_iter().find(|it| EXPORTS.contains_key(&**it));
        return Some((format!("node:{}", module.unwrap_or_else(|| format!("internal/{stem}"))), text(name)?));
    }
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    let name = if name == "path/posix" { "path" } else { name };
    let is_known = EXPORTS.contains_key(name) || EXPORTS.contains_key(specifier);
    is_known.then(|| (format!("node:{name}"), text(&format!("{}.ts", name.replace('/', "-"))).unwrap_or_default()))
}

/// By the path of its file.
pub(super) fn exports(path: &str) -> &'static [NodeMember] {
    EXPORTS.get(path).or_else(|| EXPORTS.get(path.strip_prefix("node:")?)).map_or(&[], Vec::as_slice)
}
