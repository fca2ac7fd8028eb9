//! What the tree says of variables, functions and the library.

use std::sync::Arc;

use playc_syntax::ast::{Function, Var};
use playc_syntax::visit::{self, Visit};
use playc_syntax::{library, print};

use crate::javascript;

fn variables(text: &str) -> String {
    let describe = |var: &Var| {
        let owner = var.owner.map(|owner| format!(" in {owner}")).unwrap_or_default();
        let flag = |is_set, name| if is_set { name } else { "" };
        let flags = [flag(var.captured, " captured"), flag(var.reassigned, " reassigned")].concat();
        format!("{:?} {}{owner}{flags}", var.kind, var.name)
    };
    javascript(text).unwrap().vars.values().map(describe).collect::<Vec<_>>().join("; ")
}

#[test]
fn variables_know_their_owner_and_their_uses() {
    for (text, expected) in [
        ("let a, b; const c = 1; a++; c = 2; () => b;", "Let a reassigned; Let b captured; Const c"),
        ("let a; { let a; for ([a] of []); }", "Let a; Let a reassigned"),
        ("if (1) { for (var a in {}); }", "Var a reassigned"),
        ("(function f(a) { var a; f(); })", "Const f in function0; Parameter a in function0 reassigned"),
        ("let b; (a = b) => { let b; };", "Let b captured; Parameter a in function0; Let b in function0"),
        ("(a) => { function a() {} };", "Parameter a in function0; Function a in function0"),
        ("() => { var f; function f() {} };", "Function f in function0 reassigned"),
        ("try {} catch (e) { var e = 1; }", "Var e reassigned; Let e reassigned"),
        ("let a; class A { x = a; m() { A; } }", "Let a captured; Let A; Const A captured"),
        ("function println() {} println();", "Function println"),
    ] {
        assert_eq!(variables(text), expected, "{text}");
    }
}

#[test]
fn functions_take_their_names_from_their_places() {
    struct Names(Vec<String>);
    impl Visit<'_> for Names {
        fn visit_function(&mut self, function: &Arc<Function>) {
            self.0.push(function.name.to_string());
            visit::walk_function(self, function);
        }
    }
    let text = "let a = () => {}, [b = function () {}] = [], c = function own() {}; a ||= () => {}; a.x = () => {};
        a += () => {}; ({ 1e3: () => {}, get g() {} }, { [a]() {} }); b = class { constructor() {} #p() {} f = () => {}; };
        export default () => {};";
    let mut names = Names(Vec::new());
    names.visit_block(&javascript(text).unwrap().body);
    assert_eq!(names.0, ["a", "b", "own", "a", "", "", "1000", "get g", "", "b", "#p", "f", "f", "default"]);
}

#[test]
fn the_library_is_linked() {
    let library = library();
    assert_eq!(&*library.program.vars[library.export("Math").unwrap()].name, "Math");
    assert!(library.export("$cursorOf").is_some() && library.export("Atomics").is_none());
    assert!(library.node_member("Array.prototype", &"toLocaleString".into()).is_some());
    assert!(library.program.body.body.iter().all(|stmt| !stmt.position.is_known()));
    assert!(print(&library.program).contains("$floor("));
}
