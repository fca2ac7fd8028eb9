//! Every TypeScript program of the corpus gets one error on each line marked `// error`, and no other.

use std::fs;
use std::path::Path;

#[test]
fn errors_stand_on_the_marked_lines() {
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus")];
    let (mut failures, mut marks) = (Vec::new(), 0);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "ts") {
            let loaded = playc_syntax::load(&path);
            let sources = loaded.as_ref().map_or_else(|refusal| refusal.sources(), |program| &program.sources);
            let lines = sources.values().flat_map(|source| (1..).zip(source.text.lines()));
            let marked: Vec<u32> = lines.filter(|(_, line)| line.ends_with("// error")).map(|line| line.0).collect();
            let errors = playc_check::check(sources);
            marks += marked.len();
            if !errors.iter().map(|error| error.position.line).eq(marked.iter().copied()) {
                let lines: Vec<u32> = errors.iter().map(|error| error.position.line).collect();
                failures.push(format!("{}: expected errors on {marked:?}, got {lines:?}", path.display()));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(marks > 0);
}

#[test]
fn a_message_names_both_types() {
    let errors = crate::check("declare const found: { id: number }[] | null;\nconst name: string | boolean = found;");
    let [error] = &errors[..] else { panic!("{errors:?}") };
    assert_eq!((error.position.line, error.position.column), (2, 7));
    assert_eq!(error.message, "`{ id: number }[] | null` is not assignable to `boolean | string`");
}
