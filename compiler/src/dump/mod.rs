//! What `playc ir` shows.

mod dot;
mod html;

use std::path::Path;

use playc_syntax::ast::Program;
use playc_syntax::{SampleCalls, on_large_stack};

use crate::driver::{Timings, checked_program, optimize};
use crate::ir::{FunctionId, Module};
use crate::opt::{self, Pass};
use crate::{Error, Options, build};

#[derive(Clone, Debug, clap::Args)]
pub struct Query {
    /// Show only this function, which may be one of the library [default: all of the program's own]
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// Stop after the last run of this pass
    #[arg(long, value_name = "PASS")]
    pub after: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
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
    let name = query.function.as_deref();
    let unknown = || Error::UnknownFunction(name.unwrap_or_default().into());
    on_large_stack(|| {
        let program = checked_program(path, options, &mut Timings::default())?;
        let mut module = module_with_sample_calls(path, &program);
        let mut page = html::Page::default();
        // A function that is asked for by name is shown as it last was, even if it was then inlined or removed.
        let mut last_seen = None;
        optimize(&mut module, options, &steps, &mut Timings::default(), |step, module, made| {
            let functions = select(module, name);
            match query.format {
                Format::Html => page.add_step(step, module, &functions, made),
                _ if name.is_none() => {}
                _ if !functions.is_empty() => {
                    last_seen = Some((render(query.format, options, module, &functions), None))
                }
                _ => last_seen.iter_mut().for_each(|(_, removed_by)| _ = removed_by.get_or_insert(step)),
            }
        })?;
        match (query.format, last_seen) {
            (Format::Html, _) => (!page.is_empty()).then(|| page.finish(&program.sources)).ok_or_else(unknown),
            (_, Some((text, Some(pass)))) => Ok(format!("// As it was before `{pass}` removed it.\n{text}")),
            (_, Some((text, None))) => Ok(text),
            (format, None) => {
                name.is_none().then(|| render(format, options, &module, &select(&module, None))).ok_or_else(unknown)
            }
        }
    })
}

fn render(format: Format, options: &Options, module: &Module, functions: &[FunctionId]) -> String {
    match format {
        Format::Connections => opt::draw_connections(module, functions, &options.settings()),
        Format::Dot => dot::file(&functions.iter().map(|&id| dot::subgraph(module, id)).collect::<String>()),
        Format::Text | Format::Html => {
            functions.iter().map(|&id| module.function_text(id)).collect::<Vec<_>>().join("\n")
        }
    }
}

/// Builds the program as if each function that nothing calls were called with any values of its annotated types.
pub fn module_with_sample_calls(path: &Path, program: &Program) -> Module {
    let extended = program.sources.values().find(|file| file.path == path).and_then(|file| {
        let calls = SampleCalls::for_file(file)?;
        Some((playc_syntax::parse(path, &(file.text.clone() + &calls.text)).ok()?, calls.names))
    });
    let Some((program, mut names)) = extended else { return build::build(program) };
    names.push(SampleCalls::CALLER.into());
    let mut module = build::build(&program);
    for function in module.functions.values_mut().filter(|function| !function.is_library()) {
        function.pinned = names.iter().any(|name| function.name.is(name));
    }
    module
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
    // The sample calls, and what makes their arguments, stand at the end of their file.
    let samples =
        module.functions.values().find(|function| function.name.is(SampleCalls::CALLER)).map(|caller| caller.position);
    let mut functions = module.live_functions();
    functions.retain(|&id| {
        let function = &module.functions[id];
        let is_sample = samples.is_some_and(|start| function.position.file == start.file && function.position >= start);
        match name {
            Some(name) => *function.label == *name || function.name.is(name),
            None => id == Module::MAIN || !function.is_library() && !is_sample,
        }
    });
    functions
}
