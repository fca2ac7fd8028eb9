//! `playc ir`.

use crate::playc;

const SOURCE: &str = r#"function scale(xs: number[], by: number) {
  return xs.length * by + "</script><b>\"&\\";
}
function inlined(n: number) { return n + 1; }
console.log(inlined(Math.random()));
function doubled(n: number) { return n * 2; }
function all(xs: number[]) { return xs.map(doubled); }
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

#[test]
fn an_inlined_function_says_where_it_went() {
    assert!(ir(&["--function", "inlined"]).contains("// It was inlined into `<top level>` at a.ts:5:"));
    // By way of the library's `map`.
    assert!(ir(&["--function", "doubled"]).contains("// It was inlined into `all` at a.ts:7:"));
}

#[test]
fn remarks_stand_at_their_source_line_in_every_format() {
    for format in ["text", "dot", "connections"] {
        let text = ir(&["--format", format, "--remarks"]);
        let (_, below) = text.split_once("5 | console.log(inlined(Math.random()));").expect(&text);
        assert!(below.split("7 | ").next().unwrap().contains("inline: `inlined` is inlined"), "{text}");
        assert!(!text.contains("on show"), "{text}");
        assert!(!ir(&["--format", format]).contains("is inlined"));
    }
    let page = ir(&["--format", "html", "--remarks"]);
    assert!(page.lines().any(|line| line.starts_with("<li id=\"file0-5\">") && line.contains("`inlined` is inlined")));
}

#[test]
fn one_function_gets_only_its_own_remarks() {
    let text = ir(&["--function", "all", "--remarks"]);
    assert!(text.contains("map` is inlined"), "{text}");
    assert!(!text.contains("`inlined` is inlined"), "{text}");
}

#[test]
fn a_branch_names_its_ways() {
    let text = ir(&["--function", "all", "--format", "dot"]);
    assert!(text.contains("label=\"true\"") && text.contains("label=\"false\""), "{text}");
}
