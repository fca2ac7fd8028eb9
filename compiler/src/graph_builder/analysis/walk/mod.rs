//! One walk over a tree, in the order of evaluation, that notes each mention of a variable.

mod classes;
mod once;

use std::mem;
use std::sync::Arc;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use playc_syntax::ast::*;
use playc_syntax::visit::{self, Visit};

use super::*;
use once::only_call;

pub const NEVER: u32 = u32::MAX;

/// What the walk has seen of a variable. Times are ticks of its clock.
#[derive(Clone)]
pub struct VariableUsage {
    scope: usize,
    /// How many functions enclose its declaration.
    depth: usize,
    /// Its scope is entered once at most.
    pub is_once: bool,
    pub is_captured: bool,
    /// The body of a coroutine declares it.
    pub may_be_suspended: bool,
    /// Some mention is not the callee of a call.
    pub is_value: bool,
    pub initialized: u32,
    /// The first mention outside deferred code.
    pub touched: u32,
    /// When the code of its definition may first run.
    pub runs_from: u32,
    /// The start of the first statement of its scope that captures it.
    pub first_capture: u32,
    pub last_write: Option<u32>,
    /// The variables of its own scope that its deferred definition mentions.
    pub mentions: Vec<VarId>,
}

impl Default for VariableUsage {
    fn default() -> Self {
        Self {
            scope: 0,
            depth: 0,
            is_once: false,
            is_captured: false,
            may_be_suspended: false,
            is_value: false,
            initialized: NEVER,
            touched: NEVER,
            runs_from: NEVER,
            first_capture: NEVER,
            last_write: None,
            mentions: Vec::new(),
        }
    }
}

#[derive(Default)]
struct WalkedScope {
    statement_start: u32,
    /// The variable whose deferred definition the walk is in.
    deferring: Option<VarId>,
}

pub struct MentionWalker<'a> {
    pub side: Side,
    pub analysis: ScopeAnalysis<'a>,
    pub usage: SecondaryMap<VarId, VariableUsage>,
    /// In the order of the source.
    pub classes: Vec<ClassId>,
    clock: u32,
    scopes: Vec<WalkedScope>,
    /// The enclosing functions, each with the outer variables that it has mentioned so far.
    functions: Vec<IndexSet<VarId, FxBuildHasher>>,
    receiver: Receiver,
    /// Whether a `return` here yields `this`.
    in_constructor: bool,
    in_coroutine: bool,
    is_once: bool,
    /// The next function is called once at most.
    runs_once: Option<FunctionId>,
}

impl<'a> MentionWalker<'a> {
    pub fn run(program: &'a Program, side: Side, openness: Openness) -> Self {
        let mut walker = Self {
            side,
            analysis: ScopeAnalysis {
                variables: program
                    .vars
                    .values()
                    .map(|var| variable(var.name.clone(), var.kind))
                    .collect::<PrimaryMap<_, _>>(),
                routines: FxHashMap::default(),
                classes: FxHashMap::default(),
                words: IndexSet::default(),
                has_unknown_parent: false,
                has_finally: false,
                tampering: Tampering::default(),
                openness,
            },
            usage: SecondaryMap::with_capacity(program.vars.len()),
            classes: Vec::new(),
            clock: 0,
            scopes: Vec::new(),
            functions: Vec::new(),
            receiver: Receiver::default(),
            in_constructor: false,
            in_coroutine: false,
            is_once: true,
            runs_once: None,
        };
        walker.visit_block(&program.body);
        walker
    }

    fn tick(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    fn scope(&mut self) -> &mut WalkedScope {
        self.scopes.last_mut().expect("the top level is a scope")
    }

    fn scoped(&mut self, vars: &[VarId], inside: impl FnOnce(&mut Self)) {
        self.scopes.push(WalkedScope::default());
        self.declare(vars);
        inside(self);
        self.scopes.pop();
    }

    fn declare(&mut self, vars: &[VarId]) {
        for &var in vars {
            let usage = &mut self.usage[var];
            (usage.scope, usage.depth, usage.is_once) = (self.scopes.len() - 1, self.functions.len(), self.is_once);
            usage.may_be_suspended = self.in_coroutine;
        }
    }

    /// A variable that the source does not declare.
    fn invent(&mut self, name: &str) -> VarId {
        let var = self.analysis.variables.push(variable(name.into(), VarKind::Let));
        self.declare(&[var]);
        var
    }

    fn invent_initialized(&mut self, name: &str) -> VarId {
        let var = self.invent(name);
        self.initialize(var, None);
        var
    }

    fn begin_statement(&mut self) {
        self.scope().statement_start = self.tick();
    }

    fn repeatedly(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = mem::replace(&mut self.is_once, false);
        inside(self);
        self.is_once = outer;
    }

    fn deferring(&mut self, var: Option<VarId>, inside: impl FnOnce(&mut Self)) {
        let Some(var) = var else { return inside(self) };
        let scope = self.usage[var].scope;
        self.scopes[scope].deferring = Some(var);
        inside(self);
        self.scopes[scope].deferring = None;
    }

    fn mention(&mut self, var: VarId) {
        let now = self.tick();
        self.analysis.variables[var].is_used = true;
        let usage = &mut self.usage[var];
        let scope = &self.scopes[usage.scope];
        if usage.depth < self.functions.len() {
            usage.is_captured = true;
            usage.first_capture = usage.first_capture.min(scope.statement_start);
            if !usage.is_once {
                self.functions[usage.depth..].iter_mut().rev().all(|free| free.insert(var));
            }
        }
        match scope.deferring {
            Some(definition) => self.usage[definition].mentions.push(var),
            None => usage.touched = usage.touched.min(now),
        }
    }

    fn read(&mut self, var: VarId) {
        self.usage[var].is_value = true;
        self.mention(var);
    }

    fn write(&mut self, var: VarId) {
        self.mention(var);
        if self.analysis.variables[var].kind != VarKind::Const {
            let usage = &mut self.usage[var];
            let time = if usage.depth < self.functions.len() { NEVER } else { self.clock };
            usage.last_write = usage.last_write.max(Some(time));
        }
    }

    /// Whether a declaration here is the first thing that gives the variable a value, on every path through its scope.
    fn may_initialize(&self, var: VarId) -> bool {
        self.usage[var].scope == self.scopes.len() - 1 && self.usage[var].initialized == NEVER
    }

    fn initialize(&mut self, var: VarId, definition: Option<Definition>) {
        if self.may_initialize(var) {
            self.usage[var].initialized = self.tick();
            self.analysis.variables[var].definition = definition;
        } else {
            self.write(var);
        }
    }

    fn bind(&mut self, pattern: &'a Pattern) {
        let rest = match pattern {
            Pattern::Place(Place::Var(var)) => return self.initialize(*var, None),
            Pattern::Place(place) => return self.visit_place(place),
            Pattern::Array { elements, rest } => {
                elements.iter().flatten().for_each(|element| self.bind_element(element));
                rest
            }
            Pattern::Object { properties, rest } => {
                for (key, element) in properties {
                    self.visit_key(key);
                    self.bind_element(element);
                }
                rest
            }
        };
        rest.iter().for_each(|rest| self.bind(rest));
    }

    fn bind_element(&mut self, element: &'a Element) {
        element.default.iter().for_each(|default| self.visit_expr(default));
        self.bind(&element.pattern);
    }

    fn declaration(&mut self, pattern: &'a Pattern, value: &'a Expr) {
        let &Pattern::Place(Place::Var(var)) = pattern else {
            self.visit_expr(value);
            return self.bind(pattern);
        };
        let deferred = Some(var).filter(|&var| self.may_initialize(var));
        let definition = match &value.kind {
            ExprKind::Function(function) => {
                self.deferring(deferred, |this| this.visit_function(function));
                Some(Definition::Function(RoutineId::Function(self.side, function.id)))
            }
            ExprKind::Class(class) => Some(self.class(class, deferred)),
            ExprKind::Object(_) if self.side == Side::Library && self.is_once => {
                self.visit_expr(value);
                Some(Definition::Namespace(var))
            }
            _ => {
                self.visit_expr(value);
                literal(value).map(Definition::Literal)
            }
        };
        self.initialize(var, definition);
    }

    fn hoist(&mut self, stmts: &'a [Stmt]) {
        for stmt in stmts {
            if let StmtKind::Function(var, function) = &stmt.kind {
                self.deferring(Some(*var), |this| this.visit_function(function));
                self.initialize(*var, Some(Definition::Function(RoutineId::Function(self.side, function.id))));
            }
        }
    }

    fn statements(&mut self, stmts: &'a [Stmt]) {
        self.hoist(stmts);
        for stmt in stmts {
            self.begin_statement();
            self.visit_stmt(stmt);
        }
    }

    fn for_loop(&mut self, each: &'a For) {
        each.init.iter().for_each(|init| self.visit_stmt(init));
        // The update writes the next turn's variables, which no closure has yet.
        for part in each.update.iter().chain(&each.test) {
            self.begin_statement();
            self.visit_expr(part);
        }
        self.visit_block(&each.body);
    }

    fn switch(&mut self, switch: &'a Switch) {
        switch.cases.iter().for_each(|case| self.hoist(&case.body));
        for &var in &switch.vars {
            self.analysis.variables[var].may_be_skipped = self.usage[var].initialized == NEVER;
        }
        for case in &switch.cases {
            case.test.iter().for_each(|test| self.visit_expr(test));
            case.body.iter().for_each(|stmt| self.visit_stmt(stmt));
        }
    }

    /// Walks a function. `prologue` walks what a constructor does before it binds its parameters.
    fn routine(
        &mut self,
        code: RoutineId,
        function: Option<&'a Function>,
        home: Option<Home>,
        prologue: impl FnOnce(&mut Self),
    ) {
        let (is_static, outer) = (self.is_once, (self.receiver, self.in_constructor, self.in_coroutine));
        (self.is_once, self.in_coroutine) =
            (is_static && function.is_some_and(|it| self.runs_once == Some(it.id)), false);
        self.in_constructor = matches!(code, RoutineId::Constructor(_));
        self.functions.push(IndexSet::default());
        self.scopes.push(WalkedScope::default());
        if function.is_none_or(|function| function.kind != FunctionKind::Arrow) {
            let this = self.invent("this");
            self.receiver = Receiver { this: Some(this), home, ..Receiver::default() };
            if !self.in_constructor {
                self.initialize(this, None);
            }
            let may_be_constructed = self.analysis.openness.reflects || self.side == Side::Library;
            if may_be_constructed && function.is_some_and(Function::is_constructor) {
                self.receiver.new_target = Some(self.invent_initialized("new.target"));
            }
        }
        prologue(self);
        let own_names = Vec::from_iter(function.and_then(|function| function.own_name));
        if let Some(function) = function {
            [&own_names, &function.vars, &function.body.vars].into_iter().for_each(|vars| self.declare(vars));
            own_names.iter().for_each(|&var| self.initialize(var, Some(Definition::Function(code))));
            if let Some(var) = function.arguments {
                self.analysis.variables[var].is_arguments = true;
                self.initialize(var, None);
            }
            function.parameters.iter().for_each(|parameter| self.bind_element(parameter));
            function.rest.iter().for_each(|rest| self.bind(rest));
            match function.coroutine {
                Some(_) => self.coroutine_body(function),
                None => self.statements(&function.body.body),
            }
        }
        self.leave_function();
        self.scopes.pop();
        self.record_routine(code, function, own_names, is_static);
        (self.is_once, (self.receiver, self.in_constructor, self.in_coroutine)) = (is_static, outer);
    }

    /// It captures the parameters, as an arrow would.
    fn coroutine_body(&mut self, function: &'a Function) {
        self.in_coroutine = true;
        self.functions.push(IndexSet::default());
        self.visit_block(&function.body);
        self.record_routine(RoutineId::Body(self.side, function.id), Some(function), Vec::new(), false);
    }

    fn record_routine(
        &mut self,
        code: RoutineId,
        function: Option<&'a Function>,
        own_names: Vec<VarId>,
        is_static: bool,
    ) {
        let (receiver, captures) = (self.receiver, self.functions.pop().expect("the walk is in a function"));
        let routine = Routine { function, receiver, captures, own_names, is_static, is_only_called: false };
        self.analysis.routines.insert(code, routine);
    }

    fn leave_function(&mut self) {
        if self.in_constructor {
            self.read_this();
        }
    }

    fn read_this(&mut self) {
        self.read(self.receiver.this.expect("a function that has `this`"));
    }

    fn arguments(&mut self, arguments: &'a [Argument]) {
        arguments.iter().for_each(|argument| self.visit_expr(&argument.value));
    }
}

impl<'a> Visit<'a> for MentionWalker<'a> {
    fn visit_block(&mut self, block: &'a Block) {
        self.scoped(&block.vars, |this| this.statements(&block.body));
    }

    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::SuperCall(arguments), .. }) => {
                self.arguments(arguments);
                self.super_call(true);
            }
            StmtKind::Declare(declaration) => {
                for (pattern, value) in &declaration.bindings {
                    match value {
                        Some(value) => self.declaration(pattern, value),
                        None if declaration.keyword == Keyword::Var => {}
                        None => self.bind(pattern),
                    }
                }
            }
            StmtKind::Function(..) => {}
            StmtKind::Class(var, class) => {
                let definition = self.class(class, Some(*var));
                self.initialize(*var, Some(definition));
            }
            StmtKind::While(..) | StmtKind::DoWhile(..) => self.repeatedly(|this| visit::walk_stmt(this, stmt)),
            StmtKind::For(each) => self.repeatedly(|this| this.scoped(&each.vars, |this| this.for_loop(each))),
            StmtKind::ForEach(each) => self.repeatedly(|this| {
                this.scoped(&each.vars, |this| {
                    this.visit_expr(&each.subject);
                    if each.keyword.is_some() {
                        this.bind(&each.target)
                    } else {
                        this.visit_pattern(&each.target)
                    }
                    this.begin_statement();
                    this.visit_block(&each.body);
                });
            }),
            StmtKind::Switch(switch) => {
                self.visit_expr(&switch.subject);
                self.scoped(&switch.vars, |this| this.switch(switch));
            }
            StmtKind::Labeled(_, body) => self.scoped(&[], |this| this.visit_stmt(body)),
            StmtKind::Try(attempt) => {
                self.visit_block(&attempt.body);
                if let Some(catch) = &attempt.catch {
                    self.scoped(&catch.vars, |this| {
                        catch.parameter.iter().for_each(|parameter| this.bind(parameter));
                        this.visit_block(&catch.body);
                    });
                }
                self.analysis.has_finally |= attempt.finally.is_some();
                attempt.finally.iter().for_each(|block| self.visit_block(block));
            }
            StmtKind::Return(_) => {
                visit::walk_stmt(self, stmt);
                self.leave_function();
            }
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(Literal::String(word)) => _ = self.analysis.words.insert(word),
            ExprKind::Template(texts, _) => self.analysis.words.extend(texts),
            ExprKind::Object(properties) => {
                self.analysis.words.extend(properties.iter().filter_map(|property| match property {
                    Property::Value(Key::Named(word), _) => Some(word),
                    _ => None,
                }));
                if self.analysis.openness.reflects {
                    return self.literal_with_home(properties);
                }
            }
            ExprKind::This => self.read_this(),
            ExprKind::NewTarget => self.receiver.new_target.into_iter().for_each(|var| self.read(var)),
            ExprKind::SuperMember(_) => {
                self.read_this();
                self.read_home();
            }
            ExprKind::SuperCall(arguments) => {
                self.arguments(arguments);
                return self.super_call(false);
            }
            ExprKind::HasPrivate(name, _) => self.read_brand(name),
            ExprKind::Call { .. } if let Some(function) = only_call(expr) => self.runs_once = Some(function.id),
            ExprKind::Call { callee, arguments, .. } if let ExprKind::Var(var) = callee.kind => {
                self.mention(var);
                return self.arguments(arguments);
            }
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn visit_place(&mut self, place: &'a Place) {
        match place {
            Place::Var(var) => self.write(*var),
            Place::Super(key) => {
                self.read_this();
                self.read_home();
                self.visit_key(key);
            }
            Place::Member(..) | Place::GlobalLookup(_) => visit::walk_place(self, place),
        }
    }

    fn visit_key(&mut self, key: &'a Key) {
        match key {
            Key::Private(name) => self.read_brand(name),
            Key::Named(_) | Key::Computed(_) => visit::walk_key(self, key),
        }
    }

    fn visit_function(&mut self, function: &'a Arc<Function>) {
        self.routine(RoutineId::Function(self.side, function.id), Some(function), None, |_| {});
    }

    fn visit_class(&mut self, class: &'a Arc<Class>) {
        self.class(class, None);
    }

    fn visit_var(&mut self, var: &'a VarId) {
        self.read(*var);
    }
}

fn variable(name: Name, kind: VarKind) -> VariableFacts {
    VariableFacts {
        name,
        kind,
        storage: Storage::Local,
        definition: None,
        is_used: false,
        is_written: false,
        is_early: false,
        may_be_skipped: false,
        is_arguments: false,
    }
}
