//! The graph interpreter agrees with the oracle on right graphs, and catches each kind of false claim.

use std::path::Path;
use std::sync::Arc;

use playc::internals::ir::{
    Arithmetic, Bounds, Effects, Function, Graph, Kinds, Module, NodeId, Op, Repr, Stamp, verify,
};
use playc::internals::{build, opt};
use playc_oracle::{Options, Outcome};
use playfuzz::Kind;
use playfuzz::internals::{Behaviour, Ending, interpret};
use playfuzz_generator::{Config, Dialect, from_seed};

struct Built {
    module: Module,
    expected: Outcome,
}

impl Built {
    fn new(source: &str) -> Self {
        let program = playc_syntax::parse(Path::new("test.js"), source).unwrap_or_else(|errors| panic!("{errors}"));
        let built = Self { module: build(&program), expected: playc_oracle::run(&program, &Options::metered()) };
        built.assert_agrees(source);
        built
    }

    fn inferred(source: &str) -> Self {
        let mut built = Self::new(source);
        opt::find_pass("infer").unwrap().apply(&mut built.module, &mut opt::Context::default()).unwrap();
        built.assert_agrees(source);
        built
    }

    fn run(&self) -> Behaviour {
        interpret(&self.module, self.expected.fuel_used)
    }

    fn assert_agrees(&self, context: &str) {
        verify(&self.module).unwrap();
        let actual = self.run();
        assert_eq!(
            Some(actual.ending),
            self.expected.ending.status().map(Ending::Exit),
            "{context}\n{}",
            actual.stderr
        );
        assert_eq!(
            String::from_utf8_lossy(&actual.stdout),
            String::from_utf8_lossy(&self.expected.stdout),
            "{context}"
        );
    }

    #[track_caller]
    fn assert_breach(&self, words: &str) {
        let actual = self.run();
        assert_eq!(actual.ending, Ending::Broken(Kind::CheckFailed, "interpreter"), "{}", actual.stderr);
        assert!(actual.stderr.contains(words), "{}", actual.stderr);
    }

    fn function(mut self, label: &str, mut damage: impl FnMut(&mut Function)) -> Self {
        self.module.functions.values_mut().filter(|function| &*function.label == label).for_each(&mut damage);
        self
    }

    /// Changes the chosen nodes of a function.
    fn nodes(self, label: &str, choose: fn(Op) -> bool, damage: fn(&mut Graph, NodeId)) -> Self {
        self.function(label, |Function { graph, .. }| {
            let chosen: Vec<_> = graph.all_nodes().filter(|&node| choose(graph[node].op)).collect();
            chosen.into_iter().for_each(|node| damage(graph, node));
        })
    }
}

#[test]
fn generated_programs_agree_with_the_oracle() {
    for (seed, dialect) in (0..4).zip([Dialect::Core, Dialect::Full].into_iter().cycle()) {
        Built::inferred(&from_seed(seed, &Config { lines: 40, dialect }).source);
    }
}

#[test]
fn stamps_and_representations() {
    let negation = || Built::new("function f(x) { return -x; } f(0);");
    let is_negate = |op| op == Op::Negate;
    let lost_zero = negation().nodes("f", is_negate, |graph, node| graph[node].stamp = Stamp::integers(-9.0, 9.0));
    lost_zero.assert_breach("-0 is outside the node's stamp int [-9, 9]\nin `f`, line 1");
    negation().nodes("f", is_negate, |graph, node| graph[node].repr = Repr::Int).assert_breach("does not fit");
    negation()
        .function("f", |f| Arc::make_mut(&mut f.parameters)[2].stamp = Stamp::integers(1.0, 9.0))
        .assert_breach("a parameter's");
    negation().function("f", |f| f.result.stamp = Stamp::of(Kinds::STRING)).assert_breach("the result's");
}

#[test]
fn operands() {
    let unconverted = |graph: &mut Graph, node| graph[node].op = Op::Arithmetic(Arithmetic::Add);
    let sum = Built::new("function f(x) { return x + 1; } f('a');");
    sum.nodes("f", |op| op == Op::GenericAdd, unconverted).assert_breach("not a number");
    let load = Built::inferred("function f(a, i) { return a[i]; } println(f([1], 0), f([1], 1));");
    let unchecked = |graph: &mut Graph, node| graph[node].op = Op::LoadElement(Bounds::Proven);
    load.nodes("f", |op| matches!(op, Op::LoadElement(_)), unchecked).assert_breach("1 is out of the bounds");
}

#[test]
fn effects() {
    let read = |argument: &str| Built::new(&format!("function f(o) {{ return o.x; }} f({argument});"));
    let calls = read("{ get x() {} }").nodes("f", Op::is_generic, |graph, node| graph[node].calls_nothing = true);
    calls.assert_breach("calls a function after all");
    let throws = read("null").nodes("f", Op::is_generic, |graph, node| graph[node].throws_nothing = true);
    throws.assert_breach("throws after all");
    read("null").function("f", |f| f.effects.throws = false).assert_breach("`f` throws after all");
    read("{ x: 1 }").function("f", |f| f.effects = Effects::NONE).assert_breach("not among the effects of `f`");
    let callback = Built::new("function f() {} ({ f }).f();");
    callback.function("f", |f| f.exposed = false).assert_breach("not exposed");
    let mut hidden = read("{ x: 1 }");
    hidden.module.fields.values_mut().for_each(|field| field.reflected = false);
    hidden.assert_breach("not reflected");
}

#[test]
fn frames() {
    let framed = |body: &str| {
        let built = Built::new(&format!("let kept; function f(outer) {{ {body} }} f([]); println(kept?.length);"));
        built.nodes("f", |op| matches!(op, Op::NewArray(_)), |graph, node| graph[node].in_frame = true)
    };
    framed("for (let i = 0; i < 2; i++) { const a = [i]; println([a][0][0]); }").assert_agrees("a right verdict");
    framed("return [1];").assert_breach("used after its frame");
    framed("let a; for (let i = 0; i < 2; i++) { const b = [i]; a?.[0]; a = b; }").assert_breach("its turn");
    framed("kept = [1];").assert_breach("is stored in what outlives");
    framed("outer[0] = [1];").assert_breach("is stored in what outlives");
}

#[test]
fn locks() {
    let shared = || Built::new("const o = {}; function f() { synchronized(o, () => 0); } parallel(2, f);");
    let remove: fn(&mut Graph, NodeId) = |graph, node| graph.remove(node);
    shared().nodes("f", |op| op == Op::Lock, remove).assert_breach("not the lock that was taken last");
    shared().nodes("f", |op| op == Op::Unlock, remove).assert_breach("does not release");
    let is_lock = |op| matches!(op, Op::Lock | Op::Unlock);
    let elided = shared().nodes("f", is_lock, |graph, node| graph[node].op = Op::AssertUnshared);
    elided.assert_breach("two threads lock");
}

#[test]
fn races() {
    for place in ["n", "o.n", "a[0]"] {
        let start = "let n = 0; const o = { n }, a = [n];";
        Built::new(&format!("{start} function f() {{ synchronized(o, () => {place}++); }} parallel(2, f);"))
            .nodes("f", |op| matches!(op, Op::Lock | Op::Unlock), |graph, node| graph.remove(node))
            .assert_breach("hold no common lock");
    }
}

#[test]
fn a_graph_that_runs_away_is_stopped() {
    let counting = Built::new("function f() { for (let i = 0; i < 3; i++); } f();");
    let stuck = counting.nodes(
        "f",
        |op| matches!(op, Op::Arithmetic(_)),
        |graph, node| graph.replace(node, graph.input(node, 0)),
    );
    assert_eq!(stuck.run().ending, Ending::Hang);
}
