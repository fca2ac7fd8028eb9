//! Programs that would take exponential time, or unbounded stack, without the checker's limits.

use crate::check;

/// The program is valid, and a mistake after it is still found.
fn assert_survives(program: &str) {
    let errors = check(&format!("{program}\nconst mistake: number = \"text\";"));
    assert_eq!(
        errors.iter().map(|error| &*error.message).collect::<Vec<_>>(),
        ["`\"text\"` is not assignable to `number`"]
    );
}

fn each(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(separator)
}

#[test]
fn a_condition_with_an_exponential_diagram() {
    let parameters = each(60, ", ", |i| format!("a{i}: string | null, b{i}: string | null"));
    let (first, pairs) = (each(60, " && ", |i| format!("a{i}")), each(60, " || ", |i| format!("a{i} && b{i}")));
    assert_survives(&format!("function f({parameters}) {{ const c = ({first} || {pairs}) && a0; if (c) a0.length; }}"));
}

#[test]
fn deeply_nested_loops() {
    let open = each(40, "\n", |i| format!("let x{i}: string | null = null; while (tick()) {{"));
    assert_survives(&format!("{open} {}", each(40, "\n", |i| format!("x{} = \"a\"; }}", 39 - i))));
}

#[test]
fn deeply_nested_callbacks() {
    assert_survives(&format!("declare const f: any; {} 0 {}", "f(1 && (() => { ".repeat(40), "}));".repeat(40)));
}

#[test]
fn types_that_double_or_never_end() {
    assert_survives(&format!(
        "type T0 = 1; {} let x: T60;",
        each(60, "\n", |i| format!("type T{} = [T{i}, T{i}];", i + 1))
    ));
    assert_survives(
        "interface A<T> { a: A<T[]>; b: A<[T]> } interface B<T> { a: B<T[]>; b: B<[T]> }
         declare const a: A<1>; const b: B<1> = a;",
    );
}

#[test]
fn a_long_chain_of_inferred_results() {
    assert_survives(
        &(each(2000, "\n", |i| format!("function f{i}() {{ return f{}(); }}", i + 1)) + "function f2000() {}"),
    );
}
