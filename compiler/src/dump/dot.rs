//! Graphs for Graphviz: control in bold red, data in blue, and a box around each block.

use std::fmt::{self, Write};

use super::exits;
use crate::ir::{Cfg, FunctionId, Module, Op};

pub(super) fn subgraph(module: &Module, function: FunctionId) -> String {
    let mut text = String::new();
    write_subgraph(&mut text, module, function).expect("a string takes any text");
    text
}

fn write_subgraph(out: &mut String, module: &Module, function: FunctionId) -> fmt::Result {
    let (graph, label) = (&module.functions[function].graph, &module.functions[function].label);
    writeln!(out, "subgraph cluster_{function} {{\n  label={}", quoted(&format!("{label} ({function})")))?;
    let cfg = Cfg::new(graph);
    let shown = |block| graph.nodes(block).filter(|&node| graph.as_constant(node).is_none());
    for &block in cfg.order() {
        writeln!(out, "  subgraph cluster_{function}_{block} {{\n    label={block} color=gray")?;
        for node in shown(block) {
            let style = if graph[node].op.is_pure() { "rounded" } else { "solid" };
            writeln!(
                out,
                "    {function}_{node} [style={style} label={}]",
                quoted(&module.describe_node(graph, node))
            )?;
        }
        writeln!(out, "  }}")?;
    }
    let fixed = |block| shown(block).filter(|&node| !graph[node].op.is_pure());
    for &block in cfg.order() {
        for (first, second) in fixed(block).zip(fixed(block).skip(1)) {
            writeln!(out, "  {function}_{first} -> {function}_{second} [color=firebrick style=bold weight=4]")?;
        }
        for (to, way) in exits(graph, block) {
            let (exit, entry) = (graph.terminator(block), fixed(to).next().expect("a terminator"));
            let forward = cfg.precedes(block, to);
            writeln!(
                out,
                "  {function}_{exit} -> {function}_{entry} [color=firebrick style=bold constraint={forward} label=\"{way}\"]"
            )?;
        }
        for node in shown(block) {
            for &input in graph.inputs(node).iter().filter(|&&input| graph.as_constant(input).is_none()) {
                let forward = graph[node].op != Op::Phi;
                writeln!(out, "  {function}_{input} -> {function}_{node} [color=steelblue constraint={forward}]")?;
            }
        }
    }
    writeln!(out, "}}")
}

pub(super) fn file(subgraphs: &str) -> String {
    format!("digraph program {{\nnewrank=true\nnode [shape=box fontname=monospace fontsize=10]\n{subgraphs}}}\n")
}

/// Adds a box with these lines, flush left, to a whole file.
pub(super) fn with_note(file: &str, lines: &[String]) -> String {
    let open = file.trim_end().strip_suffix('}').expect("a graph ends with a brace");
    // Graphviz limits the length of one string, but joins any number of them.
    let label: Vec<String> = lines.iter().map(|line| format!("\"{}\\l\"", escaped(line))).collect();
    format!(
        "{open}remarks [shape=note style=solid fontname=monospace fontsize=10 label={}]\n}}\n",
        label.join("\n  + ")
    )
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

/// In a label a backslash starts an escape, and an ampersand an entity.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}
