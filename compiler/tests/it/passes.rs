//! What each pass does, shown by a graph before and after.
//!
//! `tests/passes/PASS.RULE.ts` has a function `f` for the rule to transform, and may begin with `// without PASS`. Its
//! snapshot lies beside it. `INSTA_UPDATE=always cargo test passes::` writes the snapshots again.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use playc::internals::dump::module_with_sample_calls;
use playc::internals::ir::Module;
use playc::internals::opt::{self, Context, Settings};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/passes");

fn case_names() -> Vec<String> {
    let files = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    files.filter_map(|name| Some(name.strip_suffix(".ts")?.to_owned())).collect()
}

/// Numbers nodes, blocks, sites and the like by first mention, so that a snapshot outlasts changes elsewhere.
fn renumbered(text: &str) -> String {
    let mut seen = HashMap::<&str, Vec<&str>>::new();
    let rename = |piece| {
        let word: &str = str::trim_end_matches(piece, |end: char| !end.is_alphanumeric());
        let kind = word.trim_end_matches(|end: char| end.is_ascii_digit());
        if kind == word || !["v", "b", "f", "site", "shape"].contains(&kind) {
            return piece.to_owned();
        }
        let earlier = seen.entry(kind).or_default();
        earlier.extend((!earlier.contains(&word)).then_some(word));
        format!("{kind}{}{}", earlier.iter().position(|each| *each == word).unwrap(), &piece[word.len()..])
    };
    text.split_inclusive(|each: char| !each.is_alphanumeric()).map(rename).collect()
}

fn graph_of_f(module: &Module) -> String {
    let mut functions = module.functions.iter();
    module.function_text(functions.find(|(_, each)| each.is_live() && &*each.label == "f").expect("`f` is live").0)
}

/// Around the first step of `-O2` in which the rule fires.
fn before_and_after(pass: &str, rule: &str, source: &str) -> Option<String> {
    let left_out = source.lines().find_map(|line| line.strip_prefix("// without "));
    let path = Path::new("test.ts");
    let mut module = module_with_sample_calls(path, &playc_syntax::parse(path, source).unwrap());
    let mut context = Context::new(Settings { checked: true, ..Settings::default() });
    opt::schedule().into_iter().filter(|step| Some(step.name) != left_out).find_map(|step| {
        let before = graph_of_f(&module);
        step.apply(&mut module, &mut context).unwrap();
        let mut made = context.transformations.iter().filter(|made| &*made.label == "f" || pass == "infer");
        made.any(|made| (made.pass, made.rule) == (pass, rule))
            .then(|| renumbered(&format!("BEFORE\n{before}\nAFTER\n{}", graph_of_f(&module))))
    })
}

#[test]
fn graphs_before_and_after() {
    for name in case_names() {
        let source = fs::read_to_string(format!("{FOLDER}/{name}.ts")).unwrap();
        let (pass, rule) = name.split_once('.').unwrap();
        let graphs =
            before_and_after(pass, rule, &source).unwrap_or_else(|| panic!("{name}: the rule leaves `f` alone"));
        insta::with_settings!({ snapshot_path => FOLDER, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, graphs);
        });
    }
}

#[test]
fn every_pass_is_shown() {
    let names = case_names();
    let is_shown = |pass: &str| names.iter().any(|name| name.split('.').next() == Some(pass));
    assert_eq!(opt::PASSES.iter().map(|pass| pass.name).find(|pass| !is_shown(pass)), None);
}
