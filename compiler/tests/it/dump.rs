//! `playc ir`.

use crate::playc;

const SOURCE: &str = r#"function scale(xs: number[], by: number) {
  return xs.length * by + "</script><b>\"&\\";
}
function inlined(n: number) { return n + 1; }
console.log(inlined(Math.random()));
"#;

fn ir(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ts"), SOURCE).unwrap();
    let output = playc().current_dir(&folder).args(["ir", "a.ts"]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn an_uncalled_function_takes_values_of_its_annotated_types() {
    let text = ir(&["--function", "scale"]);
    assert!(text.contains("ArrayLength") && text.contains("Mul") && !text.contains("Generic"), "{text}");
}

#[test]
fn a_function_that_is_gone_is_shown_as_it_last_was() {
    let text = ir(&["--function", "inlined"]);
    assert!(text.starts_with("// As it was before `inline` removed it.") && text.contains("Add"), "{text}");
}

#[test]
fn the_programs_text_stays_text() {
    let page = ir(&["--format", "html"]);
    assert_eq!(page.matches("</script>").count(), 1);
    assert!(page.contains("&lt;/script&gt;&lt;b&gt;") && page.contains("<button>canonicalize</button>"));
    assert!(ir(&["--format", "dot"]).contains(r#"\"</script><b>\\\"&amp;\\\\\""#));
}
