//! The code that the back end chooses. The corpus checks what it computes.

use playc::internals::x64::{self, Batch, Options};

use crate::support::optimize;

fn options(prefix: &str) -> Options {
    Options { prefix: prefix.into(), ..Options::default() }
}

/// The instructions of the function `f`.
fn code_of(source: &str) -> String {
    let assembly = x64::emit(&optimize(source).module, &Options { debug_info: true, ..options("program") }).unwrap();
    let from_label = assembly.lines().skip_while(|line| *line != "f:");
    let lines = from_label.take_while(|line| !line.contains(".cfi_endproc")).filter_map(|line| line.strip_prefix('\t'));
    let code: Vec<&str> = lines.filter(|line| !line.starts_with('.')).collect();
    assert!(!code.is_empty(), "`f` has no code");
    code.join("\n")
}

#[test]
fn chooses_instructions_by_stamps() {
    let cases = [
        ("(x: number) { return (x & 0xffff) % 7; }", "mul ", "div"),
        ("(x: number) { return Math.floor((x >>> 0) / 10); }", "mul ", "div"),
        ("(x: number) { const y = x | 0; return (y << 5) | (y >>> 27); }", "rol $5", "shl"),
        ("(x: number, y: number) { return ((x & 255) + (y & 255)) * 3; }", "lea ", "addsd"),
        ("(x: number, y: number) { if (x < y) return x * 3; return y / 3; }", "ucomisd", "set"),
        ("(x: number, y: number) { return x * y + x; }", "mulsd", "%rbp"),
    ];
    for (function, wanted, unwanted) in cases {
        let code = code_of(&format!("function f{function}"));
        assert!(code.contains(wanted) && !code.contains(unwanted), "{function}\n{code}");
    }
}

#[test]
fn only_a_pointer_in_an_older_object_needs_the_barrier() {
    let has_barrier = |body: &str| {
        let prelude = "const old: any = { n: 0, next: null };";
        code_of(&format!("{prelude} function f(x: number) {{ {body} console.log(old); }}")).contains("remember")
    };
    assert!(has_barrier("old.next = [x];"));
    assert!(!has_barrier("old.n = x;"));
    assert!(!has_barrier("console.log({ inner: [x] });"));
}

#[test]
fn only_a_program_with_tasks_polls() {
    let function = "function f(n: number) { let sum = 0; while (sum < n) sum += Math.random(); console.log(sum); }";
    let polls = |start: &str| {
        x64::emit(&optimize(&format!("{function} {start}")).module, &options("program")).unwrap().contains("poll")
    };
    assert!(polls("parallel(2, f);"));
    assert!(!polls("f(2);"));
}

#[test]
fn a_batch_holds_once_what_its_programs_share() {
    let module = |number| optimize(&format!("console.log({number} * Math.random(), 'shared text');")).module;
    let mut batch = Batch::default();
    assert_eq!(batch.add(&module(3), &options("a")).unwrap(), "a");
    assert_eq!(batch.add(&module(5), &options("b")).unwrap(), "b");
    assert_eq!(batch.add(&module(3), &options("c")).unwrap(), "a");
    assert_eq!(batch.assembly().text().matches("shared text").count(), 1);
    assert_eq!(batch.assembly().text().matches("mulsd").count(), 2);
}

#[test]
fn text_of_the_program_stays_text() {
    let source = r#"class 名 { ["`1s;\"\n"]() {} } console.log(new 名(), "`0<; ud2 #\\");"#;
    let assembly = x64::emit(&optimize(source).module, &Options { debug_info: true, ..options("program") }).unwrap();
    assert!(assembly.contains(r#""\1400<; ud2 #\134"#));
    assert!(assembly.is_ascii() && !assembly.contains('`'));
}
