//! The code that the back end chooses. The corpus checks what it computes.

use playc::internals::x64::{self, Batch, Options};

use crate::support::{assert_firings, optimize};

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
        ("(x: number) { const a = [1, , x]; console.log(a); if (x in a) console.log(); }", "call has", "set"),
        ("(x: number) { for (let i = 0; i + 2 < (x & 999); i += 3) console.log(i + 1); }", "lea ", "0x20000000000000"),
    ];
    for (function, wanted, unwanted) in cases {
        let code = code_of(&format!("function f{function}"));
        assert!(code.contains(wanted) && !code.contains(unwanted), "{function}\n{code}");
    }
}

#[test]
fn a_short_array_of_unknown_length_comes_from_the_run() {
    let code = code_of("function f(x: number) { return new Array(x & 15); }");
    assert!(code.contains("(%r15)") && code.contains("call new_sized"), "{code}");
}

#[test]
fn a_line_is_not_announced_twice_in_a_row() {
    let module = optimize("function f(x: number) {\n return x < 1 ? tick() * x : x > 5 ? tick() : -x;\n}").module;
    let assembly = x64::emit(&module, &Options { debug_info: true, ..options("program") }).unwrap();
    let lines: Vec<&str> =
        assembly.lines().filter(|line| line.contains(".loc ") || line.contains(".cfi_start")).collect();
    assert!(lines.contains(&"\t.loc 1 2"), "{assembly}");
    assert!(lines.windows(2).all(|pair| pair[0] != pair[1] || !pair[0].contains(".loc ")), "{assembly}");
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

#[test]
fn a_long_chain_of_tests_becomes_a_table_or_a_search() {
    let switch = |subject: &str, case: fn(usize) -> String, count| {
        let cases: String = (0..count).map(|at| format!("case {}: console.log({at}); break;", case(at))).collect();
        let code = code_of(&format!("function f(x: {subject}) {{ switch (x) {{ {cases} }} }}"));
        ["jmp *%r11", "\njl ", "hash"].map(|mark| code.contains(mark) || code.contains(&mark.replace("jl", "jge")))
    };
    assert_eq!(switch("number", |at| at.to_string(), 3), [false, false, false]);
    assert_eq!(switch("number", |at| at.to_string(), 40), [true, false, false]);
    assert_eq!(switch("number", |at| (at * 1000).to_string(), 40), [false, true, false]);
    assert_eq!(switch("number", |at| format!("{at}.5"), 40), [false, true, false]);
    assert_eq!(switch("string", |at| format!("'{}'", char::from(b'a' + at as u8)), 20), [true, false, false]);
    assert_eq!(switch("string", |at| format!("'key{at}'"), 40), [true, false, true]);
}

#[test]
fn hoist_marks_what_a_loop_leaves_alone() {
    let sum = |body| format!("let s = 0; for (let i = 0; i < n; i++) {{ s += a[i]; {body} }} return s;");
    let [reads, pushes, calls] = ["", "a.push(i);", "s += depth(i);"].map(sum);
    let cases = [
        ("array-header", true, &*reads),
        ("array-header", false, &pushes),
        ("conversions", true, &pushes),
        ("conversions", false, &calls),
    ];
    let prelude = "function depth(n: number): number { return n > 0 ? depth(n - 1) + depth(n - 2) : 1; }";
    assert_firings(prelude, "a: number[], n: number", &cases);
}

#[test]
fn the_code_for_many_live_values_grows_in_proportion() {
    let lines = |count: usize| {
        let made: String = (0..count).map(|at| format!("const v{at} = x > {at} ? Math.random() : 0.5;")).collect();
        let used: String = (0..count).map(|at| format!("console.log(v{at});")).collect();
        code_of(&format!("function f(x: number) {{ {made} {used} }}")).lines().count()
    };
    assert!(lines(800) < 5 * lines(200));
}

#[test]
fn the_text_is_the_same_on_one_thread_and_on_many() {
    let module = optimize("console.log([3, 1, 2].sort().map((x) => new Map([[x, `${x}`]])));").module;
    let (options, mut batch) = (Options { debug_info: true, ..options("program") }, Batch::default());
    batch.add(&module, &options).unwrap();
    assert!(x64::emit(&module, &options).unwrap() == batch.assembly().text());
}
