//! What a run reports besides its output: fuel, ambiguity, coverage and observations.

use playc_oracle::{Ambiguity, Ending, Observed, Options};
use playc_syntax::ast::{Expr, ExprKind, Literal};
use playc_syntax::visit::{Visit, walk_expr};

use crate::{parse, run};

#[test]
fn fuel_stops_every_kind_of_runaway() {
    for source in [
        "for (;;) {}",
        "function f() { f(); } f();",
        "let s = 'x'; for (;;) s += s;",
        "new Array(4e9).fill(0);",
        "[].length = 2e7;",
        "parallel(1, () => {}); [].length = 1e8;",
        "parallel(1, () => {}); [][1e8] = 0;",
        "for (;;) try { for (;;) {} } finally { continue; }",
    ] {
        assert_eq!(run(source).ending, Ending::OutOfFuel, "{source}");
    }
}

#[test]
fn running_out_of_stack_cannot_be_caught() {
    let source = "function f(n) { return n && 1 + f(n - 1); } console.log(f(12000)); try { f(-1); } catch {}";
    let outcome = playc_oracle::run(&parse(source), &Options::default());
    assert_eq!((outcome.ending, &*outcome.stdout), (Ending::StackOverflow, &b"12000\n"[..]));
}

#[test]
fn endings() {
    let uncaught = run("\nthrow new RangeError('no');");
    assert_eq!((uncaught.ending, &*uncaught.stderr), (Ending::Uncaught, "Uncaught RangeError: no\n    at test.js:2\n"));
    assert_eq!(run("try { process.exit(259); } finally { throw 1; }").ending, Ending::Exit(3));
    assert_eq!(run("'a'['font' + 'size']();").ending.status(), Some(70));
}

#[test]
fn what_cannot_be_shown_exactly_is_unsupported() {
    for source in [
        "println({ [Symbol.for('nodejs.util.inspect.custom')]: () => 1 });",
        "println(Object.create(new Proxy({}, {})));",
        "println({ get [Symbol.toStringTag]() {} });",
        "println(Object.setPrototypeOf(new (class A {})(), null));",
        "println(Array.prototype);",
        "Object.keys(globalThis);",
        "Object.getOwnPropertyDescriptor(new Error(), 'stack');",
        "`${() => 1}`;",
    ] {
        assert_eq!(run(source).ending.status(), Some(70), "{source}");
    }
}

#[test]
fn programs_without_one_answer_are_flagged() {
    for (source, reason) in [
        ("let n = 0; parallel(2, () => n++);", Ambiguity::DataRace),
        ("const a = []; parallel(2, (i) => (a[i] = i));", Ambiguity::DataRace),
        ("let n = 0; parallel(2, () => synchronized({}, () => n++));", Ambiguity::DataRace),
        ("parallel(2, (i) => console.log(i));", Ambiguity::TaskOrder),
        ("const a = []; parallel(2, (i) => synchronized(a, () => a.push(i))); println(a[0]);", Ambiguity::TaskOrder),
        (
            "const l = [{}, {}]; parallel(2, (i) => synchronized(l[i], () => synchronized(l[1 - i], () => 0)));",
            Ambiguity::LockOrder,
        ),
        ("Date.now();", Ambiguity::Clock),
        ("Math.random();", Ambiguity::Random),
        ("try { null.x; } catch (e) { e.message; }", Ambiguity::ErrorText),
        ("try { new Array(-1); } catch (e) { e.message; }", Ambiguity::ErrorText),
        ("console.log(new Error('x'));", Ambiguity::ErrorStack),
        ("process.argv;", Ambiguity::HostInput),
        ("(() => 1).toString();", Ambiguity::SourceText),
        ("Object.getPrototypeOf({}); (() => 1) + '';", Ambiguity::SourceText),
        ("const o = {}; parallel(2, (i) => (i ? o.x : Object.setPrototypeOf(o, null)));", Ambiguity::DataRace),
    ] {
        assert_eq!(run(source).ambiguity, Some(reason), "{source}");
    }
}

#[test]
fn programs_with_one_answer_are_not() {
    for source in [
        "const a = [0, 0]; parallel(2, (i) => (a[i] = i)); println(a[1]);",
        "const o = { n: 0 }; parallel(3, (i) => synchronized(o, () => (o.n += i))); println(o.n);",
        "function F() {} parallel(2, () => new Map([[new F(), 1]]).size);",
        "parallel(2, () => Symbol.for('shared'));",
        "try { null.x; } catch (e) { println(e.name); }",
        "println(new RangeError('mine').message);",
    ] {
        let outcome = run(source);
        assert_eq!((outcome.ending, outcome.ambiguity), (Ending::Exit(0), None), "{source}");
    }
}

#[test]
fn approximation_is_noted() {
    assert!(run("Math.sin(1);").approximated && run("2 ** 0.3;").approximated);
    assert!(!run("Math.sqrt(2); 3 ** 4;").approximated);
}

#[test]
fn coverage_counts_the_program_alone() {
    let outcome = run("function f() { return 1; }\nfunction g() { return 2; }\n[1].map(g);");
    assert_eq!((outcome.statements, outcome.statements_executed), (5, 4));
    assert_eq!(outcome.functions_run.iter().map(|position| position.line).collect::<Vec<_>>(), [2]);
}

#[test]
fn observations_tell_constants_from_the_rest() {
    struct Chains<'a>(Vec<&'a Expr>);
    impl<'a> Visit<'a> for Chains<'a> {
        fn visit_expr(&mut self, expr: &'a Expr) {
            self.0.extend(matches!(expr.kind, ExprKind::Binary(..)).then_some(expr));
            walk_expr(self, expr);
        }
    }
    let program = parse("for (const i of [1, 2]) { i - i - 1; i + 1; if (!i) i * 2; } 1 in 2;");
    let outcome = playc_oracle::run(&program, &Options { observe: true, ..Options::metered() });
    let mut chains = Chains(Vec::new());
    chains.visit_block(&program.body);
    let seen: Vec<_> = chains.0.iter().map(|expr| outcome.observations.of(expr).cloned()).collect();
    assert_eq!(
        seen,
        [Some(Observed::Constant(Literal::Number(-1.0))), Some(Observed::Other), None, Some(Observed::Threw)]
    );
}
