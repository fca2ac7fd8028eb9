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

/// The built-in classes whose methods make instances of a subclass.
fn has_species(class: &str) -> bool {
    ["Promise", "RegExp", "ArrayBuffer"].contains(&class)
}

const SHOWS_BUFFER: &[&str] = &["ArrayBuffer", "DataView", "buffer", "byteOffset"];
/// What leads to a typed array that the library emulates.
const EMULATED: &[&str] = &["Float16Array", "BigInt64Array", "BigUint64Array", "maxByteLength"];
const MAKES_BIGINTS: &[&str] =
    &["BigInt", "BigInt64Array", "BigUint64Array", "getBigInt64", "getBigUint64", "setBigInt64", "setBigUint64"];
const READS_BIGINTS: &[&str] = &["readBigInt64LE", "readBigInt64BE", "readBigUInt64LE", "readBigUInt64BE"];
const QUEUES_JOBS: &[&str] =
    &["Promise", "queueMicrotask", "fromAsync", "nextTick", "$importModule", "$importMissing", "$evaluateModule"];
/// The members of `process` that add a listener, which an uncaught exception has to reach.
const LISTENS: &[&str] = &["on", "once", "addListener", "prependListener"];

#[derive(Clone, Debug, Default)]
pub struct Openness {
    /// It may get hold of a symbol. If not, every proof holds.
    pub has_symbols: bool,
    /// It may redefine properties, choose prototypes, construct plain functions or make proxies. If not, only the proofs
    /// about a well-known symbol can fail.
    pub reflects: bool,
    /// It does not reflect unless a plain function reaches a `new`, which only inference can tell.
    pub may_construct_function: bool,
    /// The same, unless `Object.assign` is given a primitive.
    pub may_wrap: bool,
    /// It has a literal big integer, or names `BigInt`. Only then do its operators look for one.
    pub has_bigints: bool,
    /// It may get hold of an `ArrayBuffer`. Only then does a subarray remember where it lies.
    pub has_buffers: bool,
    /// It names `transfer` too. A typed array that it makes on a buffer must then be able to lose its elements.
    pub may_detach: bool,
    /// It has a module of Node that gives the library something, such as a `console` that can print a `Buffer`.
    pub provides: bool,
    /// Some function of it is in sloppy mode.
    pub is_sloppy: bool,
    /// It names `stack`. Only then does an error note where it is made.
    pub has_stacks: bool,
    /// It may get hold of `Proxy`, or of what the library makes of one.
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

    /// The verdicts once inference has found that it reflects.
    pub fn reflecting(self) -> Self {
        Self { reflects: true, has_symbols: true, may_construct_function: false, may_wrap: false, ..self }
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
    transfers: bool,
    emulates_arrays: bool,
    takes_subarrays: bool,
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
        found.may_detach = self.transfers && found.has_buffers;
        found.makes_proxies |= self.emulates_arrays || found.may_detach;
        found.reflects |= found.mentioned != 0
            || found.makes_proxies
            || self.constructed.iter().any(|var| self.functions.contains(var))
            || constructs_unknown && (offers || self.binds)
            || (self.tests_unknown_class || self.tested.iter().any(is_unknown)) && (self.binds || self.has_generator);
        found.has_symbols |= found.reflects || found.has_bigints;
        // A species is given the buffer.
        found.has_buffers |= self.emulates_arrays || found.reflects && self.takes_subarrays;
        found.may_construct_function = !found.reflects && constructs_unknown && offers_function;
        found.may_wrap &= !found.reflects;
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
        self.name(|name| word.is(name));
        self.found.has_symbols |= word.is("fromAsync");
        self.transfers |= word.is("transfer") || word.is("transferToFixedLength");
        self.takes_subarrays |= word.is("subarray");
        self.found.has_stacks |= word.is("stack");
        self.binds |= word.is("bind");
        self.freezes |= word.is("freeze");
    }

    /// The name of a global or of a member.
    fn name(&mut self, is: impl Fn(&str) -> bool) {
        let is_among = |names: &[&str]| names.iter().any(|name| is(name));
        self.found.is_asynchronous |= is_among(QUEUES_JOBS);
        self.found.has_bigints |= is_among(MAKES_BIGINTS) || is_among(READS_BIGINTS);
        self.found.has_buffers |= is_among(SHOWS_BUFFER);
        self.emulates_arrays |= is_among(EMULATED);
    }

    /// A global that is used as a value, or under a computed key.
    fn loose_global(&mut self, name: &str) {
        if matches!(name, "Object" | "Reflect" | "globalThis") {
            self.mention_everything();
        }
        self.found.makes_proxies |= matches!(name, "Proxy" | "globalThis");
        self.offers_constructor |= is_exotic(name) || has_species(name);
        self.found.has_symbols |= name == "Date";
        self.found.is_asynchronous |= name == "process";
    }

    fn mention_everything(&mut self) {
        (self.found.mentioned, self.opens_unknown) = (u32::MAX, true);
    }

    /// The name of a built-in is looked up only in a program that may have replaced any of them.
    fn looked_up(&mut self, name: &str) {
        if library().is_global(name) {
            self.found.makes_proxies = true;
            self.name(|it| it == name);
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
        self.name(|it| it == name);
        self.found.makes_proxies |=
            ["Proxy", "$namespace", "$commonNamespace", "$mappedArguments", "$standInObject"].contains(&name);
        self.found.reflects |= ["$hostObject", "$requireFunction", "$readOnly", "$standIn", "$peek"].contains(&name);
        self.found.provides |= name == "$provide";
        self.found.starts_tasks |= matches!(name, "parallel" | "globalThis");
        self.found.reflects |= matches!(name, "Proxy" | "Reflect" | "Iterator");
    }

    fn member(&mut self, object: &Expr, key: &Key) {
        match (&object.kind, key) {
            (ExprKind::Global(name), Key::Named(member)) => {
                self.global(name);
                let is = |global, wanted| &**name == global && member.is(wanted);
                self.found.reflects |= is("Object", "create") || &**name == "globalThis";
                self.found.is_asynchronous |= LISTENS.iter().any(|listens| is("process", listens));
                self.found.rewires_classes |= is("Reflect", "construct");
                if &**name == "globalThis" {
                    self.loose_global(&member.to_string());
                }
            }
            (&ExprKind::Var(var), Key::Named(name)) if name.is("prototype") => return self.open(Some(var)),
            _ => self.visit_expr(object),
        }
        let is_named = |key: &Key, name| key.constant().is_some_and(|it| it.is(name));
        self.found.has_bigints |=
            is_named(key, "bigint") && matches!(&object.kind, ExprKind::Member { key, .. } if is_named(key, "hrtime"));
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
                self.found.may_wrap |= matches!((other, arguments), (ExprKind::Member { key: Key::Named(name), .. }, [target, ..])
                    if name.is("assign") && !matches!(target.value.kind, ExprKind::Object(_) | ExprKind::This));
                // `Array.prototype.push(x)` changes its receiver, and `valueOf` gives it away.
                self.opens_unknown |= matches!(other, ExprKind::Member { object, .. } if is_builtin_prototype(object));
                self.visit_expr(callee);
            }
        }
        self.arguments(arguments);
    }

    /// Returns whether it is a plain function that uses `this`.
    fn function(&mut self, function: &Arc<Function>) -> bool {
        self.found.reflects |= function.arguments.is_some() || function.is_sloppy;
        self.found.is_sloppy |= function.is_sloppy;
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
