//! The resolved syntax tree: plain JavaScript, with types erased and every name bound.
//!
//! `enum`, parameter properties, imports and exports are gone by the time a tree exists. A module that runs on demand is
//! a function, whose declarations initialize variables of the top level if it is an ES module. Operator chains and
//! `else if` chains are flat, so that a walk recurses only as deep as the source nests.

use std::sync::Arc;

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::source::{Position, Sources};
use crate::{Coroutine, Intrinsic, JsString, WellKnown};

/// A declared variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VarId(u32);
entity_impl!(VarId, "var");

/// A function, arrow, method, accessor or class initializer. Ids are dense within a program.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

/// A class declaration or expression. Ids are dense within a program.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassId(u32);
entity_impl!(ClassId, "class");

impl ClassId {
    /// Owns the private names that the whole library shares. No class has this id.
    pub const LIBRARY: Self = Self(u32::MAX - 1);
}

pub type Name = Arc<str>;

/// All modules of a program, linked: their statements in evaluation order, in one scope.
#[derive(Clone, Debug)]
pub struct Program {
    pub body: Block,
    pub vars: PrimaryMap<VarId, Var>,
    pub sources: Arc<Sources>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Var {
    /// As written, unless that would mean another variable once the modules are linked: then `name$1` or the like.
    pub name: Name,
    pub kind: VarKind,
    /// The function that declares it; `None` at the top level.
    pub owner: Option<FunctionId>,
    /// A function other than its owner mentions it.
    pub captured: bool,
    /// Something writes it after its first initialization. Always true of `var`.
    pub reassigned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VarKind {
    /// Holds `undefined` from the entry of its scope.
    Var,
    /// `let`, a class declaration or a `catch` parameter.
    Let,
    /// `const`, or the name that a function or class expression has inside itself. Assignment throws.
    Const,
    /// A function declaration, initialized on entry to its scope.
    Function,
    /// Uninitialized until its turn in the parameter list.
    Parameter,
}

/// Statements with a scope. Entering it makes fresh `vars`, then initializes the function declarations in `body`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub vars: Vec<VarId>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    Expr(Expr),
    Declare(Declaration),
    /// Hoisted: does nothing where it stands.
    Function(VarId, Arc<Function>),
    Class(VarId, Arc<Class>),
    Block(Block),
    /// `if (a) {} else if (b) {} else {}`.
    If {
        arms: Vec<(Expr, Block)>,
        otherwise: Option<Block>,
    },
    While(Expr, Block),
    DoWhile(Block, Expr),
    For(Box<For>),
    ForEach(Box<ForEach>),
    Switch(Box<Switch>),
    Labeled(Name, Box<Stmt>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub keyword: Keyword,
    pub bindings: Vec<(Pattern, Option<Expr>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Var,
    Let,
    Const,
}

#[derive(Clone, Debug, PartialEq)]
pub struct For {
    /// Declared by `init`, and copied afresh for each turn.
    pub vars: Vec<VarId>,
    /// A declaration or an expression statement.
    pub init: Option<Stmt>,
    pub test: Option<Expr>,
    pub update: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForEach {
    pub over: Iteration,
    /// Declared by `target`: uninitialized while `subject` runs, and fresh in each turn.
    pub vars: Vec<VarId>,
    /// `None` where the loop assigns to an existing target.
    pub keyword: Option<Keyword>,
    pub target: Pattern,
    pub subject: Expr,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Iteration {
    /// `for...of`
    Values,
    /// `for await...of`
    AwaitedValues,
    /// `for...in`
    Keys,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub subject: Expr,
    /// The one scope that all cases share.
    pub vars: Vec<VarId>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// `None` for `default`.
    pub test: Option<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Try {
    pub body: Block,
    pub catch: Option<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Catch {
    /// Declared by `parameter`.
    pub vars: Vec<VarId>,
    pub parameter: Option<Pattern>,
    pub body: Block,
}

/// What a declaration binds or an assignment writes.
#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Place(Place),
    /// `None` is an elision.
    Array {
        elements: Vec<Option<Element>>,
        rest: Option<Box<Pattern>>,
    },
    Object {
        properties: Vec<(Key, Element)>,
        rest: Option<Box<Pattern>>,
    },
}

/// A pattern with its default: part of a larger pattern, or a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub pattern: Pattern,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Var(VarId),
    Member(Box<Expr>, Key),
    /// `super.key`
    Super(Key),
    /// See [`ExprKind::GlobalLookup`].
    GlobalLookup(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// `.name`, or a name, string or number written as the key of a literal, pattern or class member.
    Named(JsString),
    Computed(Box<Expr>),
    Private(PrivateName),
}

impl Key {
    /// The symbol of `[Symbol.iterator]` and its kin, which no program can change.
    pub fn well_known(&self) -> Option<WellKnown> {
        if let Self::Computed(key) = self { key.well_known() } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PrivateName {
    pub class: ClassId,
    /// Without the `#`.
    pub name: Name,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    /// One more text than there are expressions.
    Template(Vec<JsString>, Vec<Expr>),
    /// What a tagged template gives its tag. The template is a call with this as its first argument.
    TemplateStrings(Arc<[TemplateText]>),
    /// Its decimal digits.
    BigInt(JsString),
    RegExp {
        source: JsString,
        flags: JsString,
    },
    Var(VarId),
    /// A name that the library exports. One that starts with `$` is a helper, which the printer imports.
    Global(Name),
    /// A property of `globalThis` that only a run can find. Reading or writing one that is missing throws.
    GlobalLookup(Name),
    /// `typeof` of such a name, which does not throw.
    TypeofUndeclared(Name),
    /// Never outside a function that has one: there it is `undefined`.
    This,
    NewTarget,
    /// `None` is a hole.
    Array(Vec<Option<Argument>>),
    Object(Vec<Property>),
    Function(Arc<Function>),
    Class(Arc<Class>),
    Unary(UnaryOp, Box<Expr>),
    /// Left to right: `a * b + c` is `a` followed by `* b` and `+ c`. The first operand is never itself a `Binary`.
    Binary(Box<Expr>, Vec<(BinaryOp, Expr)>),
    /// Two or more operands. The first is never a `Logical` with the same operator.
    Logical(LogicalOp, Vec<Expr>),
    Conditional(Box<[Expr; 3]>),
    Sequence(Vec<Expr>),
    Assign(Box<Pattern>, Box<Expr>),
    CompoundAssign(BinaryOp, Place, Box<Expr>),
    LogicalAssign(LogicalOp, Place, Box<Expr>),
    Update {
        op: UpdateOp,
        prefix: bool,
        place: Place,
    },
    Delete(Box<Expr>, Key),
    /// `#name in object`
    HasPrivate(PrivateName, Box<Expr>),
    Member {
        object: Box<Expr>,
        key: Key,
        optional: bool,
    },
    /// Only in the members of a class, and in the methods and accessors of a literal.
    SuperMember(Key),
    /// A `Member` or `SuperMember` as the callee supplies `this`.
    Call {
        callee: Box<Expr>,
        arguments: Vec<Argument>,
        optional: bool,
    },
    /// How far an `optional` link inside skips.
    OptionalChain(Box<Expr>),
    New(Box<Expr>, Vec<Argument>),
    SuperCall(Vec<Argument>),
    /// In a coroutine, or an `await` at the top level. A bare `yield` has `undefined`.
    Suspend(Suspension, Box<Expr>),
    /// Only in the library.
    Intrinsic(Intrinsic, Vec<Expr>),
}

impl Expr {
    /// Whether it is a function or class that takes its `name` from where it stands. The tree holds that name already,
    /// except under a computed key: there the name is the key, which only a run can tell.
    pub fn is_anonymous_definition(&self) -> bool {
        match &self.kind {
            ExprKind::Function(function) => function.own_name.is_none(),
            ExprKind::Class(class) => class.own_name.is_none(),
            _ => false,
        }
    }

    /// The body of the module that this defines, if it does. The library runs such a function once at most.
    pub fn module_body(&self) -> Option<&Arc<Function>> {
        let ExprKind::Call { callee, arguments, .. } = &self.kind else { return None };
        match (&callee.kind, &arguments.last()?.value.kind) {
            (ExprKind::Global(name), ExprKind::Function(body))
                if matches!(&**name, "$commonModule" | "$lazyModule") =>
            {
                Some(body)
            }
            _ => None,
        }
    }

    /// The symbol, if this is `Symbol.iterator` or the like.
    pub fn well_known(&self) -> Option<WellKnown> {
        match &self.kind {
            ExprKind::Intrinsic(Intrinsic::Symbol(symbol), _) => Some(*symbol),
            ExprKind::Member { object, key: Key::Named(name), optional: false } if matches!(&object.kind, ExprKind::Global(global) if &**global == "Symbol") => {
                WellKnown::ALL.iter().copied().find(|symbol| name.is(symbol.name()))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TemplateText {
    /// `None` if it has an escape that means nothing.
    pub cooked: Option<JsString>,
    pub raw: JsString,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspension {
    Yield,
    /// `yield*`
    Delegate,
    Await,
    /// The `await` that `return` implies in an async generator.
    AwaitResult,
}

/// `undefined`, `NaN` and `Infinity` are literals. A number is never negative: `-1` is a negation.
#[derive(Clone, Debug)]
pub enum Literal {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(JsString),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub value: Expr,
    pub spread: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// Methods too: the value is then a function of kind `Method`.
    Value(Key, Expr),
    Getter(Key, Arc<Function>),
    Setter(Key, Arc<Function>),
    Spread(Expr),
    /// `__proto__: value`
    Prototype(Expr),
}

#[derive(Clone, Debug)]
pub struct Function {
    pub id: FunctionId,
    pub kind: FunctionKind,
    pub coroutine: Option<Coroutine>,
    /// Its `this` is made an object, a store that is refused does nothing, and one to a missing global makes it. The
    /// tree spells out the rest of sloppy mode.
    pub is_sloppy: bool,
    /// Its `name` property, as ECMAScript infers it from the place of the definition.
    pub name: JsString,
    /// The name that a function expression has inside itself. The function is its owner.
    pub own_name: Option<VarId>,
    /// Declared by `parameters` and `rest`. A `var` in the body that repeats one of them is that same variable.
    pub vars: Vec<VarId>,
    pub parameters: Vec<Element>,
    pub rest: Option<Pattern>,
    /// The variable `arguments`, if something in it means that. It is the first of `vars`, and never an arrow's.
    pub arguments: Option<VarId>,
    /// Its `vars` include the function's `var`s. An arrow's expression is a `return`.
    pub body: Block,
    pub position: Position,
    pub text: Option<SourceText>,
}

impl Function {
    /// Whether `new` takes it. A class's constructor is reached only through its class.
    pub fn is_constructor(&self) -> bool {
        self.kind == FunctionKind::Plain && self.coroutine.is_none()
    }
}

/// Where the text of a function or class lies in its file, in bytes. One that holds TypeScript has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceText {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Plain,
    /// Takes `this`, `super` and `new.target` from around it.
    Arrow,
    /// Also accessors, field initializers and static blocks.
    Method,
    Constructor,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub id: ClassId,
    /// Its `name` property.
    pub name: JsString,
    /// The constant by which its members know it, initialized before the static fields and blocks run.
    pub own_name: Option<VarId>,
    pub parent: Option<Expr>,
    pub constructor: Option<Arc<Function>>,
    pub members: Vec<Member>,
    pub position: Position,
    pub text: Option<SourceText>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub is_static: bool,
    pub kind: MemberKind,
}

/// Computed keys are evaluated with the class, in order, in the scope of its `own_name` and with the `this` around it.
#[derive(Clone, Debug, PartialEq)]
pub enum MemberKind {
    /// The initializer is a function without parameters whose body is one `return`.
    Field(Key, Option<Arc<Function>>),
    Method(Key, Arc<Function>),
    Getter(Key, Arc<Function>),
    Setter(Key, Arc<Function>),
    StaticBlock(Arc<Function>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    Plus,
    Not,
    BitNot,
    Typeof,
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    UShr,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    LooseEqual,
    LooseNotEqual,
    StrictEqual,
    StrictNotEqual,
    In,
    InstanceOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogicalOp {
    And,
    Or,
    Nullish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UpdateOp {
    Increment,
    Decrement,
}

/// Trees are equal when they differ only in positions.
macro_rules! equal_by {
    ($type:ty: $($field:ident),+) => {
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }
    };
}
equal_by!(Program: body, vars);
equal_by!(Stmt: kind);
equal_by!(Expr: kind);
equal_by!(Function: id, kind, coroutine, is_sloppy, name, own_name, vars, parameters, rest, arguments, body);
equal_by!(Class: id, name, own_name, parent, constructor, members);

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) | (Self::Null, Self::Null) => true,
            (Self::Boolean(a), Self::Boolean(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            (Self::String(a), Self::String(b)) => a == b,
            _ => false,
        }
    }
}
