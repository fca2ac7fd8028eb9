//! Verdicts in words, and connection graphs as Graphviz.

use std::fmt::Write;

use super::Analysis;
use super::connections::{Connections, Edge, Escape, EscapeCause, ObjectId, Provenance};
use crate::ir::{FunctionId, Graph, Module, NodeId, Op};
use crate::opt::Settings;

/// A longer chain is cut short.
const MAX_LINKS: usize = 8;
const MAX_REASON_BYTES: usize = 400;

pub fn allocation_name(module: &Module, op: Op) -> String {
    match op.site().map(|site| &module.sites[site].name) {
        Some(name) if name.contains('`') => format!("the {name}"),
        Some(name) => format!("`{name}`"),
        None => "the string".into(),
    }
}

fn line(graph: &Graph, node: NodeId) -> String {
    let position = graph[node].position;
    if position.is_known() { format!(" (line {})", position.line) } else { String::new() }
}

fn name(module: &Module, graph: &Graph, origin: Provenance) -> String {
    let parameter = |index: u32| match index {
        0 => "the closure".into(),
        1 => "`this`".into(),
        _ => format!("argument {}", index - 1),
    };
    match origin {
        Provenance::Outside => "the outside".into(),
        Provenance::Parameter(index) => parameter(index),
        Provenance::Contents(index) => format!("what {} holds", parameter(index)),
        Provenance::Allocation(node) => allocation_name(module, graph[node].op) + &line(graph, node),
        Provenance::Result(call) => format!("what a call makes{}", line(graph, call)),
    }
}

fn describe_use(module: &Module, graph: &Graph, node: NodeId) -> String {
    let what = match graph[node].op {
        Op::StoreGlobal(global) => format!("stored in the global `{}`", module.globals[global].name),
        Op::Throw => "thrown".into(),
        Op::Parallel => "handed to other threads by `parallel`".into(),
        Op::Call | Op::Apply => "passed to a function that is not known".into(),
        Op::Push => "passed to `push`, which may move the elements to the heap".into(),
        Op::StoreElement(_) => "part of a store that may grow an array".into(),
        _ => format!("used by the generic operation `{}`", module.describe_op(graph, node)),
    };
    what + &line(graph, node)
}

fn describe_store(module: &Module, graph: &Graph, by: NodeId, holder: NodeId) -> String {
    let target = match graph[graph.origin(holder)].op {
        Op::LoadGlobal(global) => format!("the global `{}`", module.globals[global].name),
        _ => "an object that has escaped".into(),
    };
    match graph[by].op {
        Op::Invoke(callee) => {
            format!("passed to `{}`{}, stored in {target}", module.functions[callee].label, line(graph, by))
        }
        Op::Push => format!("passed to `push`{}, stored in {target}", line(graph, by)),
        _ => format!("stored in {target}{}", line(graph, by)),
    }
}

impl Analysis {
    /// Why an object is on the heap, from the nearest reason to the last.
    pub fn chain(&self, module: &Module, graph: &Graph, connections: &Connections, mut object: ObjectId) -> String {
        let mut links = Vec::new();
        while let Some(cause) = connections.objects[object].on_heap.filter(|_| links.len() < MAX_LINKS) {
            links.push(match cause {
                EscapeCause::Use(node) => describe_use(module, graph, node),
                EscapeCause::Stored { by, holder } => describe_store(module, graph, by, holder),
                EscapeCause::Call { call, callee, effect } => {
                    let reason = Some(self.summaries[callee].reason(effect)).filter(|it| it.len() < MAX_REASON_BYTES);
                    format!(
                        "passed to `{}`{}, {}",
                        module.functions[callee].label,
                        line(graph, call),
                        reason.unwrap_or("...")
                    )
                }
                EscapeCause::HeldBy(holder) => {
                    format!("stored in {}", name(module, graph, connections.objects[holder].origin))
                }
                EscapeCause::Returned if matches!(connections.objects[object].origin, Provenance::Result(_)) => break,
                EscapeCause::Returned => "returned".into(),
                EscapeCause::NextTurn => "still in use in the next turn of its loop".into(),
                EscapeCause::UnknownSize => "its size is not known".into(),
                EscapeCause::NoRoom => "the frame has no room left".into(),
                EscapeCause::TooComplex => "it meets too many other objects to be followed".into(),
            });
            let EscapeCause::HeldBy(holder) = cause else { break };
            object = holder;
        }
        links.join(", ")
    }
}

/// The connection graphs of these functions, in Graphviz's language.
pub fn draw(module: &Module, functions: &[FunctionId], settings: &Settings) -> String {
    let analysis = Analysis::new(module, settings);
    let quoted = |text: &str| {
        format!(
            "\"{}\"",
            text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
        )
    };
    let mut out = String::from("digraph connections {\n  node [shape=box, style=filled];\n");
    for &function in functions {
        let (graph, connections) = (&module.functions[function].graph, &analysis.graphs[function]);
        _ = writeln!(out, "  subgraph cluster_{function} {{\n    label={};", quoted(&module.functions[function].label));
        let mut is_held = vec![false; connections.objects.len()];
        let edges = connections.objects.values().flat_map(|object| &object.edges);
        edges.for_each(|&(_, held)| is_held[held.as_u32() as usize] = true);
        for (id, object) in &connections.objects {
            let is_allocation = matches!(object.origin, Provenance::Allocation(_));
            if !is_allocation && !is_held[id.as_u32() as usize] && object.edges.is_empty() && object.on_heap.is_none() {
                continue;
            }
            let (state, colour) = match object.escape {
                Escape::None if object.on_heap.is_some() => ("no escape, on the heap", "lightblue"),
                Escape::None => ("no escape", "palegreen"),
                Escape::Result => ("returned", "khaki"),
                Escape::Argument => ("argument escape", "khaki"),
                Escape::Global => ("global escape", "lightpink"),
            };
            let label = quoted(&format!("{}: {state}", name(module, graph, object.origin)));
            let style = if is_allocation { "filled" } else { "filled,dashed" };
            _ = writeln!(out, "    {function}_{id} [label={label}, fillcolor={colour}, style=\"{style}\"];");
            for &(edge, held) in &object.edges {
                let label = match edge {
                    Edge::Field(field) => module.key_name(module.fields[field].key),
                    Edge::Element => "[]".into(),
                    Edge::Any => "*".into(),
                };
                _ = writeln!(out, "    {function}_{id} -> {function}_{held} [label={}];", quoted(&label));
            }
        }
        out.push_str("  }\n");
    }
    out + "}\n"
}
