//! What the builder must know before it starts: where each variable lives, which uses can come before its
//! initialization, what each function captures, and which functions and classes are static objects.
//!
//! [`walk`] records when variables are mentioned, on a clock that follows the order of evaluation. Function
//! declarations, constants that hold a function, and classes are *deferred*: their code cannot run before something
//! mentions their variable, so a mention inside them counts from that time on.

mod builtins;
mod verdicts;
mod walk;

use cranelift_entity::PrimaryMap;
use indexmap::IndexSet;
use playc_syntax::ast::*;
use playc_syntax::{Coroutine, Intrinsic, JsString, Openness, WellKnown};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::builtins::GLOBAL_OBJECT;
use self::builtins::Tampering;
use crate::ir::{Constant, PropertyKey};

/// The two trees number their variables, functions and classes independently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Program,
    Library,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassRef(pub Side, pub ClassId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoutineId {
    Function(Side, FunctionId),
    /// What a coroutine runs once it has bound its parameters.
    Body(Side, FunctionId),
    /// Written or not.
    Constructor(ClassRef),
}

impl RoutineId {
    pub fn side(self) -> Side {
        match self {
            RoutineId::Function(side, _) | RoutineId::Body(side, _) | RoutineId::Constructor(ClassRef(side, _)) => side,
        }
    }
}

/// Where the one value of a variable comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    Literal(Constant),
    Function(RoutineId),
    Class(ClassRef),
    /// Of a class of the library.
    Prototype(ClassRef),
    /// An object literal at the top level of the library.
    Namespace(VarId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// None: its definition is a constant.
    Constant,
    /// A value of the graph, which closures copy.
    Local,
    /// A cell, which closures share.
    Cell,
    Global,
}

#[derive(Clone, Debug)]
pub struct VariableFacts {
    pub name: Name,
    pub kind: VarKind,
    pub storage: Storage,
    pub definition: Option<Definition>,
    pub is_used: bool,
    /// Something writes it besides its initialization.
    pub is_written: bool,
    /// It may be used before its initialization, and so starts as the hole or, if it is a `var`, as `undefined`.
    pub is_early: bool,
    /// It belongs to a `switch`, where a jump may skip its initialization.
    pub may_be_skipped: bool,
    pub is_arguments: bool,
}

/// What `this`, `super` and `new.target` mean in a function. They are variables like any other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Receiver {
    pub this: Option<VarId>,
    pub home: Option<Home>,
    /// In a method of a literal: that object.
    pub literal: Option<VarId>,
    /// In a constructor: what `new` allocated. In a derived class it is not `this` until `super()` says so.
    pub instance: Option<VarId>,
    /// `None` where it is always `undefined`.
    pub new_target: Option<VarId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Home {
    pub class: ClassId,
    pub is_static: bool,
}

pub struct Routine<'a> {
    /// `None` for a default constructor.
    pub function: Option<&'a Function>,
    pub receiver: Receiver,
    /// The slots of its closures.
    pub captures: IndexSet<VarId, FxBuildHasher>,
    /// The variables that, inside it, mean the closure itself.
    pub own_names: Vec<VarId>,
    /// It captures nothing, and is either evaluated once or only ever called.
    pub is_static: bool,
    /// Its objects are never values of the program.
    pub is_only_called: bool,
}

impl Routine<'_> {
    /// Its calls then give objects that inherit from its `prototype`.
    pub fn is_generator(&self) -> bool {
        self.function.and_then(|function| function.coroutine).is_some_and(Coroutine::is_generator)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parent {
    None,
    /// An evaluation of this definition.
    Known(ClassRef),
    Unknown,
}

pub struct ClassFacts<'a> {
    pub class: &'a Class,
    /// The variable by which its members find it.
    pub binding: VarId,
    pub parent: Parent,
    /// Whose constructor `super()` runs: the same, unless the program may give the class another parent.
    pub later_parent: Parent,
    pub is_once: bool,
    /// It and all its ancestors are evaluated once.
    pub is_static: bool,
    /// Its objects carry the class under a private key, because its private keys alone do not tell who may use them.
    pub is_branded: bool,
    /// The accessors that it and its known descendants give to instances.
    pub accessors: FxHashSet<PropertyKey>,
}

pub struct ScopeAnalysis<'a> {
    pub variables: PrimaryMap<VarId, VariableFacts>,
    pub routines: FxHashMap<RoutineId, Routine<'a>>,
    pub classes: FxHashMap<ClassId, ClassFacts<'a>>,
    /// The strings that the text offers to computed keys.
    pub words: IndexSet<&'a JsString, FxBuildHasher>,
    /// Whether some class extends a value that only a run can tell.
    pub has_unknown_parent: bool,
    pub has_finally: bool,
    pub tampering: Tampering,
    /// For the library itself, nothing is open.
    pub openness: Openness,
}

impl<'a> ScopeAnalysis<'a> {
    /// `library` is `None` for the library itself.
    pub fn new(program: &'a Program, library: Option<&ScopeAnalysis>, openness: Openness) -> Self {
        let side = if library.is_some() { Side::Program } else { Side::Library };
        let tampering = library.map(|library| Tampering::of(program, library, &openness)).unwrap_or_default();
        Self { tampering, ..walk::MentionWalker::run(program, side, openness).conclude(library) }
    }

    pub fn export(&self, name: &str) -> &Definition {
        let variable = playc_syntax::library().export(name).map(|var| &self.variables[var]);
        variable.and_then(|variable| variable.definition.as_ref()).expect("the library defines what it exports")
    }
}

pub fn literal(expr: &Expr) -> Option<Constant> {
    Some(match &expr.kind {
        ExprKind::Literal(Literal::Undefined) => Constant::Undefined,
        ExprKind::Literal(Literal::Null) => Constant::Null,
        ExprKind::Literal(Literal::Boolean(value)) => Constant::Boolean(*value),
        ExprKind::Literal(Literal::Number(number)) => Constant::Number(*number),
        ExprKind::Literal(Literal::String(text)) => Constant::String(text.clone()),
        ExprKind::Intrinsic(Intrinsic::Symbol(symbol), _) => Constant::Symbol(*symbol),
        ExprKind::Unary(UnaryOp::Negate, operand) if let ExprKind::Literal(Literal::Number(number)) = operand.kind => {
            Constant::Number(-number)
        }
        _ => return None,
    })
}

/// The expression that the initializer of a field returns.
pub fn initial_value(initializer: &Function) -> &Expr {
    match &initializer.body.body[..] {
        [Stmt { kind: StmtKind::Return(Some(value)), .. }] => value,
        _ => unreachable!("an initializer is one `return`"),
    }
}

/// The fields that a class gives each instance, with their indices among its members.
pub fn instance_fields(side: Side, class: &Class) -> impl Iterator<Item = (usize, &Key, Option<&Function>)> {
    class.members.iter().enumerate().filter_map(move |(index, member)| match &member.kind {
        MemberKind::Field(key, _) if side == Side::Library && prototype_field(key).is_some() => None,
        MemberKind::Field(key, initializer) if !member.is_static => Some((index, key, initializer.as_deref())),
        _ => None,
    })
}

/// The key of the library's `$$name`, or the well-known symbol of its `$$$name`.
pub fn prototype_field(key: &Key) -> Option<PropertyKey> {
    let Key::Named(name) = key else { return None };
    let name: JsString = name.strip_prefix(&[u16::from(b'$'); 2])?.iter().copied().collect();
    Some(match name.to_string().strip_prefix('$') {
        Some(symbol) => PropertyKey::Symbol(WellKnown::from_name(symbol).expect("a well-known symbol")),
        None => PropertyKey::Public(name),
    })
}
