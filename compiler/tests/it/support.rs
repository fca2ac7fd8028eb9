//! Optimizes a snippet, in which a function that nothing calls takes any values of its annotated types.

use std::path::Path;

use playc::internals::dump::module_with_sample_calls;
use playc::internals::ir::{Constant, Graph, Module, Op};
use playc::internals::opt::{self, Context, Settings};

pub struct Optimized {
    pub module: Module,
    pub context: Context,
}

pub fn optimize(source: &str) -> Optimized {
    optimize_with(source, Settings::default(), &[])
}

/// Runs all of `-O2` but the passes named, and verifies after each step.
pub fn optimize_with(source: &str, settings: Settings, without: &[&str]) -> Optimized {
    let path = Path::new("test.ts");
    let program = playc_syntax::parse(path, source).unwrap_or_else(|errors| panic!("{errors}"));
    let mut module = module_with_sample_calls(path, &program);
    let mut context = Context::new(Settings { checked: true, remarks: true, ..settings });
    for pass in opt::schedule().into_iter().filter(|pass| !without.contains(&pass.name)) {
        pass.apply(&mut module, &mut context).unwrap_or_else(|error| panic!("after {}: {error}", pass.name));
    }
    Optimized { module, context }
}

impl Optimized {
    fn graph(&self, label: &str) -> &Graph {
        let function = self.module.functions.values().find(|each| each.is_live() && *each.label == *label);
        &function.unwrap_or_else(|| panic!("`{label}` is gone")).graph
    }

    pub fn fired(&self, label: &str, rule: &str) -> bool {
        self.context.transformations.iter().any(|each| *each.label == *label && each.rule == rule)
    }

    pub fn count(&self, label: &str, wanted: impl Fn(Op) -> bool) -> usize {
        let graph = self.graph(label);
        graph.all_nodes().filter(|&node| wanted(graph[node].op)).count()
    }

    /// What the function returns, if that is one constant.
    pub fn result(&self, label: &str) -> Option<&Constant> {
        let graph = self.graph(label);
        let mut results = graph.all_nodes().filter(|&node| graph[node].op == Op::Return);
        graph.as_constant(graph.input(results.next()?, 0)).filter(|_| results.next().is_none())
    }

    pub fn remarked(&self, words: &str) -> bool {
        self.context.remarks.iter().any(|remark| remark.message.contains(words))
    }
}

/// Each case is a rule, whether it must fire, and the body of a function with these parameters.
#[track_caller]
pub fn assert_firings(prelude: &str, parameters: &str, cases: &[(&str, bool, &str)]) {
    assert_firings_without(&[], prelude, parameters, cases);
}

#[track_caller]
pub fn assert_firings_without(passes: &[&str], prelude: &str, parameters: &str, cases: &[(&str, bool, &str)]) {
    let function =
        |(index, (.., body)): (usize, &(&str, bool, &str))| format!("function f{index}({parameters}) {{ {body} }}\n");
    let source = prelude.to_owned() + &cases.iter().enumerate().map(function).collect::<String>();
    let optimized = optimize_with(&source, Settings::default(), passes);
    let wrong = cases
        .iter()
        .enumerate()
        .filter(|(index, (rule, fires, _))| optimized.fired(&format!("f{index}"), rule) != *fires);
    let wrong: Vec<_> = wrong.map(|(_, case)| case).collect();
    assert!(wrong.is_empty(), "these did the opposite: {wrong:#?}");
}
