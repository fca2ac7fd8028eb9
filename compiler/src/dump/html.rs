//! One page with the source beside each graph after each pass. `page.html` holds its style and its script.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use playc_syntax::{Position, Sources};

use crate::ir::{Cfg, FunctionId, Module};
use crate::opt::Transformation;

/// How far a node without a place in the source looks for a neighbour with one.
const LOOKAHEAD: usize = 32;

#[derive(Default)]
pub(super) struct Page {
    steps: Vec<&'static str>,
    /// A `<template>` for each function and each step that changed it.
    templates: String,
    latest: BTreeMap<FunctionId, String>,
}

impl Page {
    pub fn add_step(&mut self, name: &'static str, module: &Module, shown: &[FunctionId], made: &[Transformation]) {
        let mut rules = BTreeMap::<FunctionId, BTreeMap<&str, usize>>::new();
        made.iter().for_each(|each| *rules.entry(each.function).or_default().entry(each.rule).or_default() += 1);
        shown.iter().for_each(|&function| _ = self.latest.entry(function).or_default());
        for (&id, latest) in &mut self.latest {
            let mut blocks = String::new();
            write_blocks(&mut blocks, module, id).expect("a string takes any text");
            if blocks != *latest {
                let counts = rules.get(&id).into_iter().flatten().map(|(rule, count)| format!("{rule} × {count}"));
                self.templates += &format!(
                    "<template data-function=\"{id}\" data-label=\"{}\" data-line=\"{}\" data-step=\"{}\" data-rules=\"{}\">{blocks}</template>\n",
                    escaped(&module.functions[id].label),
                    line_id(module.functions[id].position),
                    self.steps.len(),
                    counts.collect::<Vec<_>>().join(", "),
                );
                *latest = blocks;
            }
        }
        self.steps.push(name);
    }

    pub fn is_empty(&self) -> bool {
        self.latest.is_empty()
    }

    pub fn finish(self, sources: &Sources) -> String {
        let mut page = include_str!("page.html").to_owned() + "<nav id=\"steps\">";
        page.extend(self.steps.iter().map(|name| format!("<button>{name}</button>")));
        page += "</nav>\n<section id=\"source\">";
        for (file, source) in sources.iter() {
            page += &format!("<h2>{}</h2><ol>", escaped(&source.path.to_string_lossy()));
            for (line, text) in (1..).zip(source.text.lines()) {
                page += &format!("<li id=\"{}\">{}</li>\n", line_id(Position { file, line, column: 0 }), escaped(text));
            }
            page += "</ol>";
        }
        page + "</section>\n" + &self.templates
    }
}

fn write_blocks(out: &mut String, module: &Module, function: FunctionId) -> fmt::Result {
    let graph = &module.functions[function].graph;
    if graph.is_empty() {
        return Ok(());
    }
    for &block in Cfg::new(graph).order() {
        write!(
            out,
            "<div class=\"block\" id=\"{block}\" data-to=\"{}\"><h3>{block}</h3>",
            words(graph.successors(block))
        )?;
        for node in graph.nodes(block).filter(|&node| graph.as_constant(node).is_none()) {
            let position = std::iter::successors(Some(node), |&each| graph.next(each))
                .take(LOOKAHEAD)
                .map(|each| graph[each].position)
                .find(|at| at.is_known());
            let (inputs, line) = (words(graph.inputs(node)), line_id(position.unwrap_or_default()));
            let text = escaped(&module.describe_node(graph, node));
            write!(out, "<p id=\"{node}\" data-inputs=\"{inputs}\" data-line=\"{line}\">{text}</p>")?;
        }
        writeln!(out, "</div>")?;
    }
    Ok(())
}

fn words(ids: &[impl ToString]) -> String {
    ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn line_id(position: Position) -> String {
    format!("{}-{}", position.file, position.line)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
