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
use crate::opt::{Context, Pass, Settings, Transformation};
use crate::{Compilation, Error, Options, graph_builder, x64};

/// Compiles the program whose main module is at `path`.
pub fn compile(path: &Path, options: &Options) -> Result<Compilation, Error> {
    compile_aloud(path, options, &|_| {})
}

/// Tells `announce` each stage before it begins.
pub fn compile_aloud(path: &Path, options: &Options, announce: Announce) -> Result<Compilation, Error> {
    on_large_stack(|| Optimized::new(path, options, options.settings(), announce)?.emit(options.back_end(), options))
}

pub(crate) struct Optimized<'a> {
    pub module: Module,
    pub context: Context,
    stopwatch: Stopwatch<'a>,
}

impl<'a> Optimized<'a> {
    pub fn new(path: &Path, options: &Options, settings: Settings, announce: Announce<'a>) -> Result<Self, Error> {
        let steps = options.steps()?;
        let mut stopwatch = Stopwatch { timings: Timings::default(), announce: Some(announce) };
        let program = checked_program(path, options, &mut stopwatch)?;
        let mut module = stopwatch.measure("build", move || graph_builder::build(&program));
        let mut context = Context::new(settings);
        context.may_renumber = true;
        let context = run_passes(&mut module, context, &steps, &mut stopwatch, |_, _, _| {})?;
        Ok(Self { module, context, stopwatch })
    }

    pub fn emit(self, back_end: x64::Options, options: &Options) -> Result<Compilation, Error> {
        let Self { module, context, mut stopwatch } = self;
        let back_end = x64::Options { cores: context.cores.unwrap_or_default(), ..back_end };
        let code = stopwatch.measure("x64", || x64::emit(&module, &back_end));
        let assembly =
            code.map_err(|error| Error::internal("the back end", error))? + &x64::main_stub(&back_end.prefix);
        Ok(Compilation::new(assembly, module.sources, context.remarks, stopwatch.timings, options.link_statically))
    }
}

/// Reports the errors of a program without compiling it.
pub fn check(path: &Path) -> Result<(), Error> {
    stops(path).map(drop)
}

/// The same, and gives the places in its packages that stop the program if it gets there.
pub fn stops(path: &Path) -> Result<Vec<String>, Error> {
    on_large_stack(|| {
        let sources = check_types(load(path))?.sources;
        let stops = sources.values().flat_map(|source| source.stops.iter().map(|stop| (source.path.display(), stop)));
        let describe = |(path, Diagnostic { position, message }): (_, &Diagnostic)| {
            format!("{path}:{}:{}: stops the program if it is reached: {message}", position.line, position.column)
        };
        Ok(stops.map(describe).collect())
    })
}

pub(crate) fn checked_program(path: &Path, options: &Options, stopwatch: &mut Stopwatch) -> Result<Program, Error> {
    let loaded = stopwatch.measure("parse", || load(path));
    if options.no_check { loaded } else { stopwatch.measure("check", || check_types(loaded)) }
}

/// `watch` sees the module as built and after each step, with what that step did.
pub(crate) fn optimize(
    module: &mut Module,
    options: &Options,
    steps: &[Pass],
    stopwatch: &mut Stopwatch,
    watch: impl FnMut(&'static str, &Module, &[Transformation]),
) -> Result<Context, Error> {
    run_passes(module, Context::new(options.settings()), steps, stopwatch, watch)
}

fn run_passes(
    module: &mut Module,
    mut context: Context,
    steps: &[Pass],
    stopwatch: &mut Stopwatch,
    mut watch: impl FnMut(&'static str, &Module, &[Transformation]),
) -> Result<Context, Error> {
    if context.settings.checked {
        verify(module).map_err(|error| Error::internal("the graph builder", error))?;
    }
    watch("build", module, &[]);
    context.use_every_core(module);
    for pass in steps {
        let made_before = context.transformations.len();
        let verdict = stopwatch.measure(pass.name, || pass.apply(module, &mut context));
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

pub(crate) type Announce<'a> = &'a (dyn Fn(&'static str) + Sync);

#[derive(Default)]
pub(crate) struct Stopwatch<'a> {
    timings: Timings,
    announce: Option<Announce<'a>>,
}

impl Stopwatch<'_> {
    fn measure<T>(&mut self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        self.announce.inspect(|announce| announce(stage));
        let start = Instant::now();
        let result = work();
        *self.timings.0.entry(stage).or_default() += start.elapsed();
        result
    }
}
