//! The pipeline, from a source file to assembly.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use playc_syntax::ast::Program;
use playc_syntax::{Diagnostic, Diagnostics, on_large_stack};
use rustc_hash::FxHashSet;

use crate::ir::{Module, verify};
use crate::opt::{Context, Pass, Transformation};
use crate::{Compilation, Error, Options, graph_builder, x64};

/// Compiles the program whose main module is at `path`.
pub fn compile(path: &Path, options: &Options) -> Result<Compilation, Error> {
    let steps = options.steps()?;
    on_large_stack(|| {
        let mut timings = Timings::default();
        let program = checked_program(path, options, &mut timings)?;
        let mut module = timings.measure("build", move || graph_builder::build(&program));
        let mut context = Context::new(options.settings());
        context.may_renumber = true;
        let context = run_passes(&mut module, context, &steps, &mut timings, |_, _, _| {})?;
        let back_end = x64::Options { cores: context.cores.unwrap_or_default(), ..options.back_end() };
        let code = timings.measure("x64", || x64::emit(&module, &back_end));
        let assembly =
            code.map_err(|error| Error::internal("the back end", error))? + &x64::main_stub(&back_end.prefix);
        Ok(Compilation::new(assembly, module.sources, context.remarks, timings))
    })
}

/// Reports the errors of a program without compiling it.
pub fn check(path: &Path) -> Result<(), Error> {
    on_large_stack(|| check_types(load(path)).map(drop))
}

pub(crate) fn checked_program(path: &Path, options: &Options, timings: &mut Timings) -> Result<Program, Error> {
    let loaded = timings.measure("parse", || load(path));
    if options.no_check { loaded } else { timings.measure("check", || check_types(loaded)) }
}

/// `watch` sees the module as built and after each step, with what that step did.
pub(crate) fn optimize(
    module: &mut Module,
    options: &Options,
    steps: &[Pass],
    timings: &mut Timings,
    watch: impl FnMut(&'static str, &Module, &[Transformation]),
) -> Result<Context, Error> {
    run_passes(module, Context::new(options.settings()), steps, timings, watch)
}

fn run_passes(
    module: &mut Module,
    mut context: Context,
    steps: &[Pass],
    timings: &mut Timings,
    mut watch: impl FnMut(&'static str, &Module, &[Transformation]),
) -> Result<Context, Error> {
    if context.settings.checked {
        verify(module).map_err(|error| Error::internal("the graph builder", error))?;
    }
    watch("build", module, &[]);
    context.use_every_core(module);
    for pass in steps {
        let made_before = context.transformations.len();
        let verdict = timings.measure(pass.name, || pass.apply(module, &mut context));
        verdict.map_err(|error| Error::internal(pass.name, error))?;
        watch(pass.name, module, &context.transformations[made_before..]);
        if context.settings.limit.is_none() {
            // A large program has millions. Only where functions went is asked later.
            context.transformations.retain(|made| made.callee.is_some());
        }
    }
    Ok(context)
}

/// Like [`playc_syntax::load`], but a path that names no file is the caller's mistake and not the program's.
pub fn load(path: &Path) -> Result<Program, Error> {
    let readable = path.metadata().and_then(|metadata| match metadata.file_type() {
        kind if kind.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        kind if kind.is_file() => File::open(path).map(drop),
        // A pipe can be opened only once.
        _ => Ok(()),
    });
    readable.map_err(Error::file("read", path))?;
    Ok(playc_syntax::load(path)?)
}

/// Adds the type errors to the front end's. A line that the front end refused gets no second error.
fn check_types(loaded: Result<Program, Error>) -> Result<Program, Error> {
    let (sources, mut errors) = match &loaded {
        Ok(program) => (&program.sources, Vec::new()),
        Err(Error::Program(refusal)) => (refusal.sources(), refusal.errors().to_vec()),
        Err(_) => return loaded,
    };
    let line = |error: &Diagnostic| (error.position.file, error.position.line);
    let refused: FxHashSet<_> = errors.iter().map(line).collect();
    errors.extend(playc_check::check(sources).into_iter().filter(|error| !refused.contains(&line(error))));
    if errors.is_empty() { loaded } else { Err(Diagnostics::new(sources.clone(), errors).into()) }
}

/// The time spent in each stage, in the order of first use.
#[derive(Debug, Default)]
pub(crate) struct Timings(pub(crate) IndexMap<&'static str, Duration>);

impl Timings {
    fn measure<T>(&mut self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        *self.0.entry(stage).or_default() += start.elapsed();
        result
    }
}
