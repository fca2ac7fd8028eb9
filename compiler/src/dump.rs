//! What `playc ir` shows.

use std::path::Path;

use playc_syntax::on_large_stack;

use crate::driver::{Timings, optimized_module};
use crate::ir::{FunctionId, Module};
use crate::opt::{self, Pass};
use crate::{Error, Options};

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
    /// The connection graph of escape analysis, for Graphviz
    Connections,
}

pub fn dump(path: &Path, options: &Options, query: &Query) -> Result<String, Error> {
    let steps = steps_until(options, query.after.as_deref())?;
    on_large_stack(|| {
        let (module, _) = optimized_module(path, options, &steps, &mut Timings::default())?;
        let functions = select(&module, query.function.as_deref())?;
        Ok(match query.format {
            Format::Text => functions.iter().map(|&id| module.function_text(id)).collect::<Vec<_>>().join("\n"),
            Format::Connections => opt::draw_connections(&module, &functions, &options.settings()),
        })
    })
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

fn select(module: &Module, name: Option<&str>) -> Result<Vec<FunctionId>, Error> {
    let mut functions = module.live_functions();
    functions.retain(|&id| {
        let function = &module.functions[id];
        match name {
            Some(name) => *function.label == *name || function.name.to_string() == name,
            None => id == Module::MAIN || !function.is_library(),
        }
    });
    match name {
        Some(name) if functions.is_empty() => Err(Error::UnknownFunction(name.into())),
        _ => Ok(functions),
    }
}
