//! Printed text parses back to the same tree.

use std::fs;
use std::path::{Path, PathBuf};

use playc_syntax::ast::{Block, Expr, ExprKind, Literal};
use playc_syntax::visit::{VisitMut, mutable};
use playc_syntax::{load, on_large_stack, print};

use crate::{javascript, one_line, round_trip};

fn programs_in(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.ends_with("packages") {
            // They are not installed.
        } else if path.is_dir() {
            programs_in(&path, found);
        } else if path.extension().is_some_and(|it| it == "ts" || it == "js") && path.with_extension("out").exists() {
            found.push(path);
        }
    }
}

#[test]
fn the_corpus_round_trips() {
    let mut paths = Vec::new();
    programs_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus"), &mut paths);
    assert!(paths.len() > 20);
    for path in paths {
        let mut program = load(&path).unwrap();
        // What linking or lowering has made up gets names and a text only by being printed.
        let text = print(&program);
        if program.sources.len() > 1 || text.starts_with("import ") {
            program = javascript(&text).unwrap();
        }
        round_trip(&program);
    }
}

#[test]
fn tidy_text_is_printed_as_it_stands() {
    for text in [
        "(a + b) * c - (a - b) ** c ** a;",
        "((-a) ** b) ** c, a ** -b, -(-a), +(+a), -(--a), -+a;",
        "(a ?? b) || c && a, (a || b) ?? c, a && (b && c);",
        "(a ? b : c) ? (a, b) : c = a;",
        "a?.b.c, (a?.b).c, a?.[b]?.(c), new (a?.b)(), new (a().b)(), new a.b().c;",
        "(1).x, 1e+21, (() => ({}))(), (function () {})(), () => (a, b);",
        "({ a, b: c, 1: a, \"-1\": b, [a]: c, ...b });",
        "({ a, b: [c = 1, , ...a.b], ...c } = a);",
        "[, a, ,], [,], [...a];",
        "(\"use strict\");",
        "`a\\`${a}\\${\\\\\\n`, \"\\ud800\\ufffd\\\"é\\u0000\";",
        "for (let i = (a in b);;) {} for (a.b in c) {} for (const [x] of (a, b)) {}",
        "x: do { continue x; } while (a); try {} catch {} finally {}",
        "if (a) {} else if (b) {} else { if (c) {} }",
        "switch (a) { case 1: let d; default: break; }",
        "class A extends (a ?? b) { #x; static get; constructor() { super(new.target); } get #y() { return #x in super.z; } static {} }",
        "a = { get b() {}, set b(x) {}, m(...xs) {}, };",
        "typeof nothing, delete a.b, void (a ||= b), (a++).b, (a < b) + c;",
    ] {
        let text = format!("let a, b, c; {text}");
        assert_eq!(round_trip(&javascript(&text).unwrap()), text);
    }
}

/// Every operand is in parentheses, so the printer alone decides which are needed.
fn random_expression(random: &mut fastrand::Rng, depth: u32) -> String {
    const LEAVES: &str = "a;1;'s';{};[];function () {};class {};a++;--a;NaN;typeof z";
    const FORMS: &str = "@ + @;@ - @;@ * @;@ ** @;@ << @;@ < @;@ > @;@ in @;@ == @;@ & @;@ ^ @;@ | @;@ && @;@ || @;\
        @ ?? @;@, @;@ ? @ : @;-@;+@;!@;typeof @;@.b;@[@];@?.b;@?.b.c;@?.(@);(0, @)(@);new @(@);a = @;@.b += @;a ??= @;\
        [a] = @;{ a } = @;() => @;`${@}`;delete @.b;@.b++;[...@];{ b: @ };class extends @ {}";
    let choices: Vec<_> = if depth == 0 { LEAVES } else { FORMS }.split(';').collect();
    let mut parts = random.choice(choices).unwrap().split('@');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let depth = random.u32(0..depth);
        format!("{text}({}){part}", random_expression(random, depth))
    })
}

#[test]
fn random_expressions_round_trip() {
    on_large_stack(|| {
        let mut accepted = 0;
        for seed in 0..2000 {
            let expression = random_expression(&mut fastrand::Rng::with_seed(seed), 4);
            if let Ok(program) = javascript(&format!("let a; ({expression}); for (var b = ({expression});;) {{}}")) {
                round_trip(&program);
                accepted += 1;
            }
        }
        assert!(accepted > 1900, "{accepted}");
    });
}

#[test]
fn a_changed_tree_is_printed_from_names() {
    struct Change;
    impl VisitMut for Change {
        fn visit_block(&mut self, block: &mut Block) {
            block.vars.clear();
            block.body.reverse();
            mutable::walk_block(self, block);
        }

        fn visit_expr(&mut self, expr: &mut Expr) {
            if let ExprKind::Literal(Literal::Number(number)) = &mut expr.kind {
                *number = -*number;
            }
            mutable::walk_expr(self, expr);
        }
    }
    let mut program = javascript("var a = 2 ** -0; function f() { return (1).x + a; }").unwrap();
    Change.visit_block(&mut program.body);
    assert_eq!(one_line(&print(&program)), "function f() { return (-1).x + a; } var a = (-2) ** -(-0);");
}
