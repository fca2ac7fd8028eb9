//! What `playc ir` shows.

mod dot;
mod inlining;
mod page;
mod remarks;

use std::collections::BTreeSet;
use std::path::Path;

use playc_syntax::ast::Program;
use playc_syntax::{Position, SampleCalls, Sources, on_large_stack};

use self::inlining::Destinations;
use self::page::Page;
use self::remarks::Remarks;
use crate::driver::{Stopwatch, checked_program, optimize};
use crate::ir::{BlockId, FunctionId, Graph, Module, Op};
use crate::opt::{self, Pass};
use crate::{Error, Options, graph_builder};

#[derive(Clone, Debug, clap::Args)]
pub struct Query {
    /// Show only this function, which may be one of the library [default: all of the program's own]
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Stop after the last run of this pass
    #[arg(long, value_name = "PASS")]
    pub after: Option<String>,
    /// How to show the graphs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    /// A line for each node
    #[default]
    Text,
    /// For Graphviz
    Dot,
    /// One page, with the source beside the graph after each pass
    Html,
    /// The connection graph of escape analysis, for Graphviz
    Connections,
}

pub fn dump(path: &Path, options: &Options, query: &Query) -> Result<String, Error> {
    let steps = steps_until(options, query.after.as_deref())?;
    on_large_stack(|| {
        let program = checked_program(path, options, &mut Stopwatch::default())?;
        let module = module_with_sample_calls(path, &program);
        let job = DumpJob { path, sources: &program.sources, options, steps: &steps };
        match (query.format, query.function.as_deref()) {
            (Format::Html, name) => job.page(module, name),
            (format, Some(name)) => job.one_function(module, name, format),
            (format, None) => job.all_functions(module, format),
        }
    })
}

struct DumpJob<'a> {
    path: &'a Path,
    /// As the user wrote them, without the sample calls.
    sources: &'a Sources,
    options: &'a Options,
    steps: &'a [Pass],
}

impl DumpJob<'_> {
    /// The page always carries the remarks, and `--remarks` opens it with all of them on show.
    fn page(&self, mut module: Module, name: Option<&str>) -> Result<String, Error> {
        let mut page = Page::default();
        let options = Options { remarks: true, ..self.options.clone() };
        let context = optimize(&mut module, &options, self.steps, &mut Stopwatch::default(), |step, module, made| {
            page.add_step(step, module, &select(module, name), made);
        })?;
        if page.is_empty() {
            return Err(Error::UnknownFunction(name.unwrap_or_default().into()));
        }
        let destinations = Destinations::new(&module, &context.transformations);
        let remarks = Remarks::new(self.sources, context.remarks);
        Ok(page.finish(self.path, self.sources, &destinations, &remarks, self.options.remarks))
    }

    fn all_functions(&self, mut module: Module, format: Format) -> Result<String, Error> {
        let context = optimize(&mut module, self.options, self.steps, &mut Stopwatch::default(), |_, _, _| {})?;
        let graphs = self.render(format, &module, &select(&module, None));
        Ok(annotate(format, graphs, &Remarks::new(self.sources, context.remarks)))
    }

    /// Shows the function as it last was, even if it was then inlined or removed.
    fn one_function(&self, mut module: Module, name: &str, format: Format) -> Result<String, Error> {
        let (mut graphs, mut removed_by) = (None, None);
        let (mut copies, mut lines) = (BTreeSet::new(), BTreeSet::new());
        let context = optimize(&mut module, self.options, self.steps, &mut Stopwatch::default(), |step, module, _| {
            let functions = select(module, Some(name));
            if functions.is_empty() {
                removed_by.get_or_insert(step);
                return;
            }
            (graphs, removed_by) = (Some(self.render(format, module, &functions)), None);
            for function in functions.iter().map(|&id| &module.functions[id]) {
                let positions = function.graph.all_nodes().map(|node| function.graph[node].position);
                lines.extend(positions.chain([function.position]).map(line_of));
            }
            copies.extend(functions);
        })?;
        let graphs = graphs.ok_or_else(|| Error::UnknownFunction(name.into()))?;

        let mut heading: Vec<_> =
            removed_by.iter().map(|pass| format!("As it was before `{pass}` removed it.")).collect();
        let destinations = Destinations::new(&module, &context.transformations);
        let destinations: BTreeSet<_> = copies.iter().flat_map(|&id| destinations.of(id)).collect();
        heading.extend(destinations.iter().map(|destination| destination.sentence(self.sources)));

        let mentions: Vec<_> = copies.iter().map(|&id| format!("`{}`", module.functions[id].label)).collect();
        let mut remarks = context.remarks;
        remarks.retain(|remark| {
            lines.contains(&line_of(remark.position)) || mentions.iter().any(|name| remark.message.contains(name))
        });
        Ok(comments(&heading) + &annotate(format, graphs, &Remarks::new(self.sources, remarks)))
    }

    fn render(&self, format: Format, module: &Module, functions: &[FunctionId]) -> String {
        match format {
            Format::Connections => opt::draw_connections(module, functions, &self.options.settings()),
            Format::Dot => dot::file(&functions.iter().map(|&id| dot::subgraph(module, id)).collect::<String>()),
            Format::Text | Format::Html => {
                functions.iter().map(|&id| module.function_text(id)).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

fn annotate(format: Format, graphs: String, remarks: &Remarks) -> String {
    match (format, remarks.listing()) {
        (_, listing) if listing.is_empty() => graphs,
        (Format::Dot | Format::Connections, listing) => dot::with_note(&graphs, &listing),
        (Format::Text | Format::Html, listing) => graphs + "\n" + &comments(&listing),
    }
}

/// For the text form and for Graphviz alike.
fn comments(lines: &[String]) -> String {
    lines.iter().map(|line| format!("// {}\n", line.replace(char::is_control, " "))).collect()
}

/// A block's successors, each with the word for when control goes there.
fn exits(graph: &Graph, block: BlockId) -> impl Iterator<Item = (BlockId, &'static str)> {
    let ways: &[&str] = match graph[graph.terminator(block)].op {
        Op::Branch => &["true", "false"],
        Op::Attempt => &["ok", "throws"],
        _ => &[],
    };
    graph.successors(block).iter().copied().zip(ways.iter().copied().chain(std::iter::repeat("")))
}

/// Stands for the whole line.
fn line_of(position: Position) -> Position {
    Position { column: 0, ..position }
}

/// `FILE:LINE:COLUMN`.
fn location(sources: &Sources, Position { file, line, column }: Position) -> String {
    format!("{}:{line}:{column}", sources[file].path.display())
}

/// Builds the program as if each function that nothing calls were called with any values of its annotated types.
pub fn module_with_sample_calls(path: &Path, program: &Program) -> Module {
    let extended = program.sources.values().find(|file| file.path == path).and_then(|file| {
        let calls = SampleCalls::for_file(file)?;
        Some((playc_syntax::parse(path, &(file.text.clone() + &calls.text)).ok()?, calls.names))
    });
    let Some((program, mut names)) = extended else { return graph_builder::build(program) };
    names.push(SampleCalls::CALLER.into());
    let mut module = graph_builder::build(&program);
    for function in module.functions.values_mut().filter(|function| !function.is_library()) {
        function.pinned = names.iter().any(|name| function.name.is(name));
    }
    module
}

/// Tells the sample calls, and what makes their arguments. They stand at the end of their file.
fn sample_test(module: &Module) -> impl Fn(Position) -> bool {
    let caller = module.functions.values().find(|function| function.name.is(SampleCalls::CALLER));
    let start = caller.map(|caller| caller.position);
    move |position| start.is_some_and(|start| position.file == start.file && position >= start)
}

fn steps_until(options: &Options, last: Option<&str>) -> Result<Vec<Pass>, Error> {
    let mut steps = options.steps()?;
    if let Some(name) = last {
        opt::find_pass(name).ok_or_else(|| Error::UnknownPass(name.into()))?;
        let index = steps.iter().rposition(|pass| pass.name == name);
        steps.truncate(index.ok_or_else(|| Error::PassDoesNotRun(name.into()))? + 1);
    }
    Ok(steps)
}

fn select(module: &Module, name: Option<&str>) -> Vec<FunctionId> {
    let is_sample = sample_test(module);
    let mut functions = module.live_functions();
    functions.retain(|&id| {
        let function = &module.functions[id];
        match name {
            Some(name) => *function.label == *name || function.name.is(name),
            None => id == Module::MAIN || !function.is_library() && !is_sample(function.position),
        }
    });
    functions
}
