//! How much of the object model a program's text can reach.
//!
//! The library follows ECMAScript's steps, and has shortcuts behind *proofs*, such as `$hasPlainElements(array)`. A
//! proof may always come out `false`, as it does in the oracle. Inference makes it `true` object by object. Here it is
//! settled for a whole program whose text has no way to break it, which so costs what it would in a language without
//! reflection. Each such verdict has a guard: a program that finds another way stops as unsupported.

use std::sync::Arc;

use cranelift_entity::EntitySet;

use crate::ast::*;
use crate::visit::{self, Visit};
use crate::{Coroutine, JsString, library};

/// What mentioning a member lets a program do.
#[derive(Clone, Copy, PartialEq)]
enum Power {
    /// Nothing that needs a verdict of its own.
    Looks,
    ReachesPrototypes,
    Redefines,
    Reparents,
}

const REFLECTIVE: &[(&str, Power)] = &[
    ("prototype", Power::ReachesPrototypes),
    ("getPrototypeOf", Power::ReachesPrototypes),
    ("setPrototypeOf", Power::Reparents),
    ("__proto__", Power::Reparents),
    ("defineProperty", Power::Redefines),
    ("defineProperties", Power::Redefines),
    ("__defineGetter__", Power::Redefines),
    ("__defineSetter__", Power::Redefines),
    ("__lookupGetter__", Power::Looks),
    ("__lookupSetter__", Power::Looks),
    ("getOwnPropertyDescriptor", Power::Looks),
    ("getOwnPropertyDescriptors", Power::Looks),
    ("getOwnPropertyNames", Power::Looks),
    ("getOwnPropertySymbols", Power::Looks),
    ("isPrototypeOf", Power::Looks),
    ("hasInstance", Power::Looks),
];

/// The built-in classes whose `new` gives another object than the instance.
fn is_exotic(class: &str) -> bool {
    class.ends_with("Array") || ["String", "Number", "Boolean", "Symbol", "Function"].contains(&class)
}

/// Whether the text shows that it may be a primitive which has a wrapper.
fn shows_primitive(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(literal) => !matches!(literal, Literal::Null | Literal::Undefined),
        ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Template(..) | ExprKind::BigInt(_) => true,
        ExprKind::Conditional(parts) => parts[1..].iter().any(shows_primitive),
        ExprKind::Logical(_, operands) | ExprKind::Sequence(operands) => operands.last().is_some_and(shows_primitive),
        _ => false,
    }
}

/// The built-in classes whose methods make instances of a subclass.
fn has_species(class: &str) -> bool {
    ["Promise", "RegExp"].contains(&class)
}

const QUEUES_JOBS: &[&str] = &["Promise", "queueMicrotask", "fromAsync"];

#[derive(Clone, Debug, Default)]
pub struct Openness {
    /// It may get hold of a symbol. If not, every proof holds.
    pub has_symbols: bool,
    /// It may redefine properties, choose prototypes, construct plain functions or make proxies. If not, only the proofs
    /// about a well-known symbol can fail.
    pub reflects: bool,
    /// It does not reflect unless a plain function reaches a `new`, which only inference can tell.
    pub may_construct_function: bool,
    /// It has a literal big integer, or names `BigInt`. Only then do its operators look for one.
    pub has_bigints: bool,
    /// It may get hold of `Proxy`.
    pub makes_proxies: bool,
    /// It may get hold of `parallel`.
    pub starts_tasks: bool,
    /// It may change the prototype object of a class or of a built-in.
    pub reaches_prototypes: bool,
    /// A class may get another parent, and its instances may inherit a setter or a read-only property that its text does
    /// not show.
    pub rewires_classes: bool,
    /// It may reflect, or names `toString`, and so may ask for the text of a function.
    pub shows_source: bool,
    /// It may queue a job, which an exception at the top level then has to wait for.
    pub is_asynchronous: bool,
    pub awaits_at_top: bool,
    /// A bit for each of [`REFLECTIVE`] that it mentions.
    mentioned: u32,
}

impl Openness {
    pub fn of(program: &Program) -> Self {
        let mut search = ReflectionSearch::default();
        search.visit_block(&program.body);
        search.conclude()
    }

    /// The verdicts once it is known that a plain function is constructed.
    pub fn constructing_function(self) -> Self {
        Self { reflects: true, has_symbols: true, may_construct_function: false, ..self }
    }

    /// Whether a built-in's member of this name may be given to the program. One that it does not spell could break a
    /// verdict.
    pub fn admits(&self, member: &JsString) -> bool {
        position(member).is_none_or(|index| self.mentioned & 1 << index != 0)
    }

    fn has(&self, wanted: Power) -> bool {
        (0..).zip(REFLECTIVE).any(|(index, &(_, power))| power == wanted && self.mentioned & 1 << index != 0)
    }
}

fn position(member: &JsString) -> Option<usize> {
    REFLECTIVE.iter().position(|(name, _)| member.is(name))
}

#[derive(Default)]
struct ReflectionSearch {
    found: Openness,
    /// The variables that are declared as a plain function, and of those the ones that use `this`.
    functions: EntitySet<VarId>,
    constructors: EntitySet<VarId>,
    classes: EntitySet<VarId>,
    /// The variables behind `new`, `extends` or `.prototype`, and those that are used as values.
    constructed: EntitySet<VarId>,
    opened: EntitySet<VarId>,
    values: EntitySet<VarId>,
    /// The variables to the right of `instanceof`.
    tested: EntitySet<VarId>,
    /// The variables that get a value other than by their declaration as a function or class.
    written: EntitySet<VarId>,
    /// Those behind `extends`.
    parents: EntitySet<VarId>,
    constructs_unknown: bool,
    extends_unknown: bool,
    /// Whether something other than a class may be what such a `new` gets.
    offers_constructor: bool,
    /// Whether a plain function, or a class, is written where a value goes.
    offers_function: bool,
    offers_class: bool,
    tests_unknown_class: bool,
    binds: bool,
    /// Such a function has instances, though nothing constructs it.
    has_generator: bool,
    is_in_function: bool,
    freezes: bool,
    /// Whether it names the `prototype` of something other than a variable, and does more than read a method off it.
    opens_unknown: bool,
    uses_this: bool,
    /// Whether `super` would belong to a literal here.
    is_in_literal: bool,
}

impl ReflectionSearch {
    fn conclude(self) -> Openness {
        let mut found = self.found;
        let is_unknown =
            |var| self.written.contains(var) || !self.functions.contains(var) && !self.classes.contains(var);
        let is_value = |var| self.values.contains(var);
        let constructs_unknown = self.constructs_unknown || self.constructed.iter().any(is_unknown);
        let offers_function = self.offers_function || self.functions.iter().any(is_value);
        // A function without `this` is taken for a constructor only where no class could be meant.
        let offers = self.offers_constructor
            || self.constructors.iter().any(is_value)
            || offers_function && !(self.offers_class || self.classes.iter().any(is_value));
        found.reflects |= found.mentioned != 0
            || self.constructed.iter().any(|var| self.functions.contains(var))
            || constructs_unknown && (offers || self.binds)
            || (self.tests_unknown_class || self.tested.iter().any(is_unknown)) && (self.binds || self.has_generator);
        found.has_symbols |= found.reflects || found.has_bigints;
        found.may_construct_function = !found.reflects && constructs_unknown && offers_function;
        found.shows_source |= found.reflects || found.may_construct_function;
        // A proxy or a bound class as a parent runs a constructor for a `new.target` that it does not know.
        let extends_unknown = self.extends_unknown || self.parents.iter().any(is_unknown);
        found.rewires_classes |= found.has(Power::Reparents) || extends_unknown && (found.makes_proxies || self.binds);
        found.reaches_prototypes |= found.rewires_classes
            || self.opens_unknown
            || self.opened.iter().any(|var| is_unknown(var) || !self.functions.contains(var));
        found.rewires_classes |= found.reaches_prototypes && (found.has(Power::Redefines) || self.freezes);
        found
    }

    fn word(&mut self, word: &JsString) {
        if let Some(index) = position(word) {
            self.found.mentioned |= 1 << index;
            self.opens_unknown |= REFLECTIVE[index].1 == Power::ReachesPrototypes;
        }
        self.found.shows_source |= word.is("toString");
        self.found.is_asynchronous |= QUEUES_JOBS.iter().any(|name| word.is(name));
        self.found.has_symbols |= word.is("fromAsync");
        self.found.has_bigints |= word.is("BigInt");
        self.binds |= word.is("bind");
        self.freezes |= word.is("freeze");
    }

    /// A global that is used as a value, or under a computed key.
    fn loose_global(&mut self, name: &str) {
        if matches!(name, "Object" | "Reflect" | "globalThis") {
            self.mention_everything();
        }
        self.found.makes_proxies |= matches!(name, "Proxy" | "globalThis");
        self.offers_constructor |= is_exotic(name) || has_species(name);
        self.found.has_symbols |= name == "Date";
    }

    fn mention_everything(&mut self) {
        (self.found.mentioned, self.opens_unknown) = (u32::MAX, true);
    }

    /// The name of a built-in is looked up only in a program that may have replaced any of them.
    fn looked_up(&mut self, name: &str) {
        if library().is_global(name) {
            self.found.makes_proxies = true;
            self.found.has_bigints |= name == "BigInt";
            self.found.is_asynchronous |= QUEUES_JOBS.contains(&name);
            self.mention_everything();
        }
    }

    /// An operand that is compared or given to `typeof`, and goes nowhere else.
    fn glance(&mut self, operand: &Expr) {
        match &operand.kind {
            ExprKind::Var(_) => {}
            ExprKind::Global(name) => self.global(name),
            _ => self.visit_expr(operand),
        }
    }

    /// An array's `constructor` chooses the class of its copies.
    fn stored_key(&mut self, key: &Key) {
        self.found.reflects |= key.constant().is_some_and(|name| name.is("constructor"));
    }

    fn global(&mut self, name: &str) {
        self.found.has_symbols |= matches!(name, "Symbol" | "RegExp" | "setTimeout" | "setInterval");
        self.found.is_asynchronous |= QUEUES_JOBS.contains(&name);
        self.found.has_bigints |= name == "BigInt";
        self.found.makes_proxies |= name == "Proxy";
        self.found.starts_tasks |= matches!(name, "parallel" | "globalThis");
        self.found.reflects |= matches!(name, "Proxy" | "Reflect" | "Iterator");
    }

    fn member(&mut self, object: &Expr, key: &Key) {
        match (&object.kind, key) {
            (ExprKind::Global(name), Key::Named(member)) => {
                self.global(name);
                let is = |global, wanted| &**name == global && member.is(wanted);
                self.found.reflects |= is("Object", "create") || &**name == "globalThis";
                self.found.rewires_classes |= is("Reflect", "construct");
                if &**name == "globalThis" {
                    self.loose_global(&member.to_string());
                }
            }
            (&ExprKind::Var(var), Key::Named(name)) if name.is("prototype") => return self.open(Some(var)),
            _ => self.visit_expr(object),
        }
        self.visit_key(key);
    }

    fn open(&mut self, owner: Option<VarId>) {
        self.found.mentioned |= 1;
        owner.into_iter().for_each(|var| _ = self.opened.insert(var));
    }

    fn construction(&mut self, callee: &Expr, is_parent: bool) {
        match &callee.kind {
            ExprKind::Var(var) => {
                self.constructed.insert(*var);
                self.parents.extend(is_parent.then_some(*var));
            }
            ExprKind::Global(name) => {
                self.global(name);
                let wraps = &**name == "Object" || !name.ends_with("Array") && is_exotic(name);
                self.found.reflects |= if is_parent { is_exotic(name) || has_species(name) } else { wraps };
                self.found.has_symbols |= &**name == "Date";
            }
            ExprKind::Class(class) => self.class(class),
            ExprKind::Literal(_) | ExprKind::Function(_) => {
                self.found.reflects = true;
                self.visit_expr(callee);
            }
            _ => {
                self.constructs_unknown = true;
                self.extends_unknown |= is_parent;
                self.visit_expr(callee);
            }
        }
    }

    fn arguments(&mut self, arguments: &[Argument]) {
        arguments.iter().for_each(|argument| self.visit_expr(&argument.value));
    }

    fn call(&mut self, callee: &Expr, arguments: &[Argument]) {
        match (&callee.kind, arguments) {
            (ExprKind::Var(_), _) => {}
            (ExprKind::Global(name), _) => {
                self.global(name);
                self.found.reflects |= &**name == "Object";
            }
            (ExprKind::Member { object, key: Key::Named(name), .. }, [only])
                if matches!(object.kind, ExprKind::Global(_))
                    && name.is("create")
                    && only.value.kind == ExprKind::Literal(Literal::Null) => {}
            (other, _) => {
                self.found.reflects |= matches!((other, arguments), (ExprKind::Member { key: Key::Named(name), .. }, [target, ..])
                    if name.is("assign") && shows_primitive(&target.value));
                // `Array.prototype.push(x)` changes its receiver, and `valueOf` gives it away.
                self.opens_unknown |= matches!(other, ExprKind::Member { object, .. } if is_builtin_prototype(object));
                self.visit_expr(callee);
            }
        }
        self.arguments(arguments);
    }

    /// Returns whether it is a plain function that uses `this`.
    fn function(&mut self, function: &Arc<Function>) -> bool {
        self.found.reflects |= function.arguments.is_some();
        self.found.is_asynchronous |= function.coroutine.is_some_and(Coroutine::is_async);
        self.found.has_symbols |= function.coroutine == Some(Coroutine::AsyncGenerator);
        self.has_generator |= function.coroutine.is_some_and(Coroutine::is_generator);
        let (outer_uses_this, is_nested) = (std::mem::take(&mut self.uses_this), self.is_in_function);
        self.is_in_function = true;
        visit::walk_function(self, function);
        let uses_this = self.uses_this;
        self.uses_this = outer_uses_this || uses_this && function.kind == FunctionKind::Arrow;
        self.is_in_function = is_nested;
        uses_this && function.is_constructor()
    }

    fn suspension(&mut self, iterates: bool) {
        self.found.has_symbols |= iterates;
        self.found.awaits_at_top |= !self.is_in_function;
        self.found.is_asynchronous |= !self.is_in_function;
    }

    fn declared_function(&mut self, var: VarId, function: &Arc<Function>) {
        let uses_this = self.function(function);
        for var in function.own_name.into_iter().chain([var]).filter(|_| function.is_constructor()) {
            self.functions.insert(var);
            if uses_this {
                self.constructors.insert(var);
            }
        }
    }

    fn class(&mut self, class: &Class) {
        class.own_name.into_iter().for_each(|var| _ = self.classes.insert(var));
        class.parent.iter().for_each(|parent| self.construction(parent, true));
        class.constructor.iter().for_each(|constructor| self.method(constructor, false));
        for member in &class.members {
            let (key, function) = match &member.kind {
                MemberKind::Field(key, initializer) => (Some(key), initializer.as_ref()),
                MemberKind::Method(key, it) | MemberKind::Getter(key, it) | MemberKind::Setter(key, it) => {
                    (Some(key), Some(it))
                }
                MemberKind::StaticBlock(block) => (None, Some(block)),
            };
            if let Some(key) = key {
                self.found.reflects |= is_dynamic(key);
                self.visit_key(key);
            }
            function.into_iter().for_each(|function| self.method(function, false));
        }
    }

    fn method(&mut self, function: &Arc<Function>, is_in_literal: bool) {
        let outer = std::mem::replace(&mut self.is_in_literal, is_in_literal);
        self.function(function);
        self.is_in_literal = outer;
    }

    /// Only a literal whose keys are all in its text can keep accessors in slots.
    fn literal(&mut self, properties: &[Property]) {
        let has_accessor = properties.iter().any(|it| matches!(it, Property::Getter(..) | Property::Setter(..)));
        self.found.reflects |= properties.iter().any(|property| match property {
            Property::Value(key, _) | Property::Getter(key, _) | Property::Setter(key, _) => {
                has_accessor && is_dynamic(key)
            }
            Property::Spread(_) => has_accessor,
            Property::Prototype(_) => true,
        });
        for property in properties {
            if let Property::Value(key, _) | Property::Getter(key, _) = property {
                self.stored_key(key);
            }
        }
    }
}

fn is_dynamic(key: &Key) -> bool {
    matches!(key, Key::Computed(_)) && key.well_known().is_none()
}

/// `Array.prototype` and the like.
fn is_builtin_prototype(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Member { object, key: Key::Named(name), .. }
        if name.is("prototype") && matches!(&object.kind, ExprKind::Global(name) if &**name != "globalThis"))
}

impl Visit<'_> for ReflectionSearch {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Function(var, function) => self.declared_function(*var, function),
            StmtKind::Class(var, class) => {
                self.classes.insert(*var);
                self.class(class);
            }
            StmtKind::Declare(declaration) => {
                for (pattern, value) in &declaration.bindings {
                    match (pattern, value.as_ref().map(|value| &value.kind)) {
                        (&Pattern::Place(Place::Var(var)), Some(ExprKind::Function(function))) => {
                            self.declared_function(var, function);
                        }
                        (&Pattern::Place(Place::Var(var)), Some(ExprKind::Class(class))) => {
                            self.classes.insert(var);
                            self.class(class);
                        }
                        _ => {
                            self.visit_pattern(pattern);
                            value.iter().for_each(|value| self.visit_expr(value));
                        }
                    }
                }
            }
            StmtKind::ForEach(each) if each.over == Iteration::AwaitedValues => {
                self.suspension(true);
                visit::walk_stmt(self, stmt);
            }
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(Literal::String(word)) => self.word(word),
            ExprKind::Global(name) => {
                self.global(name);
                self.loose_global(name);
            }
            ExprKind::Template(texts, parts) if parts.is_empty() => self.word(&texts[0]),
            ExprKind::GlobalLookup(name) | ExprKind::TypeofUndeclared(name) => self.looked_up(name),
            ExprKind::BigInt(_) => self.found.has_bigints = true,
            ExprKind::RegExp { .. } => self.found.has_symbols = true,
            ExprKind::Suspend(suspension, operand) => {
                self.suspension(*suspension == Suspension::Delegate);
                self.visit_expr(operand);
            }
            ExprKind::This | ExprKind::NewTarget => self.uses_this = true,
            ExprKind::SuperMember(key) => {
                self.found.reflects |= self.is_in_literal;
                self.visit_key(key);
            }
            ExprKind::Unary(UnaryOp::Typeof, operand) => self.glance(operand),
            ExprKind::Member { object, key: key @ Key::Named(_), .. } if is_builtin_prototype(object) => {
                let ExprKind::Member { object: owner, .. } = &object.kind else { unreachable!("it is a member") };
                self.open(None);
                self.member(owner, key);
            }
            ExprKind::Member { object, key, .. } => self.member(object, key),
            ExprKind::Call { callee, arguments, .. } => self.call(callee, arguments),
            ExprKind::New(callee, arguments) => {
                self.construction(callee, false);
                self.arguments(arguments);
            }
            ExprKind::Binary(first, rest) => {
                let is_identity = |op| matches!(op, BinaryOp::StrictEqual | BinaryOp::StrictNotEqual);
                if is_identity(rest[0].0) {
                    self.glance(first)
                } else {
                    self.visit_expr(first)
                }
                for &(op, ref operand) in rest {
                    match (op, &operand.kind) {
                        (BinaryOp::InstanceOf, ExprKind::Global(name)) => self.global(name),
                        (BinaryOp::InstanceOf, &ExprKind::Var(var)) => _ = self.tested.insert(var),
                        _ if is_identity(op) => self.glance(operand),
                        _ => {
                            self.tests_unknown_class |= op == BinaryOp::InstanceOf;
                            self.visit_expr(operand);
                        }
                    }
                }
            }
            ExprKind::Function(function) if function.kind == FunctionKind::Method => self.method(function, true),
            ExprKind::Function(function) => {
                self.offers_function |= function.is_constructor();
                self.offers_constructor |= self.function(function);
            }
            ExprKind::Class(_) => {
                self.offers_class = true;
                visit::walk_expr(self, expr);
            }
            ExprKind::Object(properties) => {
                self.literal(properties);
                visit::walk_expr(self, expr);
            }
            _ => visit::walk_expr(self, expr),
        }
    }

    fn visit_place(&mut self, place: &Place) {
        match place {
            Place::Member(object, key) => {
                self.stored_key(key);
                self.member(object, key);
            }
            Place::Super(_) => {
                self.found.reflects = true;
                visit::walk_place(self, place);
            }
            Place::Var(var) => _ = self.written.insert(*var),
            Place::GlobalLookup(name) => self.looked_up(name),
        }
    }

    fn visit_key(&mut self, key: &Key) {
        match key {
            Key::Named(word) => self.word(word),
            Key::Computed(_) | Key::Private(_) => visit::walk_key(self, key),
        }
    }

    /// Only the accessors of literals come this way.
    fn visit_function(&mut self, function: &Arc<Function>) {
        self.method(function, true);
    }

    fn visit_class(&mut self, class: &Arc<Class>) {
        self.class(class);
    }

    fn visit_var(&mut self, var: &VarId) {
        self.values.insert(*var);
    }
}
