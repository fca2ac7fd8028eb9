//! The type checker of playc. It only reports: nothing else in the compiler reads its types.
//!
//! Its first law is to accept whatever `tsc --strict` accepts. So what it does not surely model is `any`, and so is
//! whatever an unmodelled construct might have narrowed, and whatever exceeds a limit on time or size.
//!
//! `bind` finds the declarations. `annotation` and `structure` turn them into `types` on demand, and `relate` compares
//! those. `statement` and `expression` walk each body with a `flow` of narrowed types, which `condition` splits by
//! the formulas of `logic` and the rules of `narrow`.

mod access;
mod annotation;
mod bind;
mod call;
mod condition;
mod describe;
mod directive;
mod expression;
mod flow;
mod function;
mod logic;
mod narrow;
mod operator;
mod relate;
mod statement;
mod structure;
mod types;
mod variable;
mod widen;

use cranelift_entity::PrimaryMap;
use oxc_allocator::Allocator;
use oxc_span::Span;
use playc_syntax::{Diagnostic, FileId, Sources, on_large_stack};
use rustc_hash::FxHashMap;

use bind::{BoundModules, SymbolRef};
use condition::TestedFacts;
use flow::{Paths, Reachability};
use function::{BodyState, CheckedBody, CheckedBodyId};
use structure::{Structure, StructureId};
use types::{Type, Types};

/// The type errors in the TypeScript files of a program. Files that do not parse are left to the front end.
pub fn check(sources: &Sources) -> Vec<Diagnostic> {
    on_large_stack(|| {
        let allocator = Allocator::default();
        let modules = BoundModules::bind(&allocator, sources);
        let mut checker = Checker::new(&allocator, &modules);
        // Imported files come later in `sources`, and their variables should have types before their importers run.
        for (file, program) in modules.programs().rev() {
            checker.file = file;
            checker.module(&program.body);
        }
        let mut errors = checker.errors;
        errors.extend(modules.unknown_names());
        directive::remove_silenced(&modules, &mut errors);
        errors.sort_by_key(|error| error.position);
        errors.dedup_by_key(|error| error.position);
        errors
    })
}

/// How many declarations may wait for each other's types.
const MAX_DEMAND: u32 = 64;

struct Checker<'a> {
    allocator: &'a Allocator,
    modules: &'a BoundModules<'a>,
    /// The file of the syntax being read.
    file: FileId,
    types: Types<'a>,
    structures: PrimaryMap<StructureId, Structure<'a>>,
    bodies: PrimaryMap<CheckedBodyId, CheckedBody<'a>>,
    /// What each symbol means as a type, and as a value.
    named_types: FxHashMap<SymbolRef, Type>,
    values: FxHashMap<SymbolRef, Type>,
    constraints: FxHashMap<SymbolRef, Type>,
    demand: u32,
    relations: FxHashMap<(Type, Type), bool>,
    relation_steps: u32,
    places: Paths<'a>,
    conditions: TestedFacts<'a>,
    frame: BodyState,
    errors: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn new(allocator: &'a Allocator, modules: &'a BoundModules<'a>) -> Self {
        Self {
            allocator,
            modules,
            file: FileId::default(),
            types: Types::new(),
            structures: PrimaryMap::new(),
            bodies: PrimaryMap::new(),
            named_types: FxHashMap::default(),
            values: FxHashMap::default(),
            constraints: FxHashMap::default(),
            demand: 0,
            relations: FxHashMap::default(),
            relation_steps: 0,
            places: Paths::new(),
            conditions: TestedFacts::default(),
            frame: BodyState::default(),
            errors: Vec::new(),
        }
    }

    /// Gives `any`, the type of a faulty expression, so that one mistake makes one error.
    fn error(&mut self, span: Span, message: String) -> Type {
        if self.frame.flow.reach != Reachability::Dead {
            self.frame.errors.push(Diagnostic { position: self.modules.position(self.file, span), message });
        }
        Type::ANY
    }

    /// Turns to a declaration elsewhere, unless too many wait already.
    fn demand<T>(&mut self, file: FileId, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.demand == MAX_DEMAND {
            return None;
        }
        let outer = std::mem::replace(&mut self.file, file);
        self.demand += 1;
        let result = work(self);
        self.demand -= 1;
        self.file = outer;
        Some(result)
    }
}
