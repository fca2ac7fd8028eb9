//! A program's other form, in TypeScript or in several modules.

use playc_oracle::Options;
use playfuzz_generator::{Dialect, Feature, Request};

use crate::{config, run, seeds};

#[test]
fn the_files_behave_as_the_one_javascript_file_does() {
    let request = Request::new(config(Dialect::Full));
    let mut all_text = String::new();
    // One has a namespace and one an enum where a block or a method could spoil it.
    let delicate = [232, 3593694708580607];
    for (seed, files) in (0..seeds(60)).chain(delicate).filter_map(|seed| Some((seed, request.forms(seed).1?))) {
        let folder = tempfile::tempdir().unwrap();
        for file in &files {
            std::fs::write(folder.path().join(&file.name), &file.text).unwrap();
            all_text += &file.text;
        }
        let program = playc_syntax::load(&folder.path().join(&files[0].name));
        let program = program.unwrap_or_else(|errors| panic!("seed {seed}: {errors}"));
        let (found, expected) = (playc_oracle::run(&program, &Options::metered()), run(&request.program(seed)));
        assert_eq!((found.ending, found.stdout), (expected.ending, expected.stdout), "seed {seed}");
    }
    for syntax in ["const enum ", "constructor(p", " satisfies ", "import * as ", "export * from", " as default"] {
        assert!(all_text.contains(syntax), "no file has `{syntax}`");
    }
}

#[test]
fn there_are_no_files_without_their_features() {
    let others = [Feature::TypeSyntax, Feature::Enums, Feature::ParameterProperties, Feature::Modules];
    let request = Request::new(config(Dialect::Full)).without(others);
    assert!((0..20).all(|seed| request.forms(seed).1.is_none()));
}
