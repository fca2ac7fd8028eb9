//! The graph of one function.

mod arguments;
mod bigint;
mod call;
mod class;
mod construction;
mod constructor;
mod coroutine;
mod exits;
mod expression;
mod flow;
mod intrinsic;
mod iteration;
mod literal;
mod loops;
mod member;
mod names;
mod operator;
mod pattern;
mod site_constants;
mod sloppy;
mod state_machine;
mod statement;
mod table;
mod values;
mod variables;

use playc_syntax::Position;
use playc_syntax::ast::{self, Program, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

use self::coroutine::Frame;
pub(super) use self::coroutine::coroutine_body;
use self::exits::Enclosing;
use self::flow::{Join, JoinLabel};
use self::pattern::Mode;
use self::values::RegisterValues;
use self::variables::Local;
use super::analysis::{ClassRef, Receiver, RoutineId, Side};
use super::{Facts, ModuleBuilder};
use crate::ir::{BlockId, Constant, FieldId, Function, Graph, NodeId, Objection, Op};

struct BodyBuilder<'b, 'a> {
    builder: &'b mut ModuleBuilder<'a>,
    facts: Facts<'a>,
    side: Side,
    receiver: Receiver,
    is_sloppy: bool,
    /// The class that this function is the constructor of.
    constructs: Option<ClassRef>,
    /// In the body of a coroutine.
    frame: Option<Frame>,

    graph: Graph,
    /// Where nodes go. `None` while the code cannot be reached.
    block: Option<BlockId>,
    position: Position,
    joins: Vec<Join>,
    /// Where a throw goes; `None` if out of the function.
    handler: Option<JoinLabel>,
    enclosing: Vec<Enclosing<'a>>,
    /// Where a `?.` skips to.
    chain_end: Option<JoinLabel>,

    locals: FxHashMap<VarId, Local>,
    values: RegisterValues,
    registers: usize,
    /// The variables in memory whose initialization lies behind.
    initialized: FxHashSet<VarId>,
    /// The slots of closures that wait for a variable to be initialized.
    promised: FxHashMap<VarId, Vec<(NodeId, FieldId)>>,
    /// For each result of `typeof`, its operand.
    type_names: FxHashMap<NodeId, NodeId>,
}

pub(super) fn top_level<'a>(builder: &mut ModuleBuilder<'a>, program: &'a Program) -> Graph {
    let mut body = BodyBuilder::new(builder, Side::Program, Position::default());
    if body.facts.openness().is_asynchronous {
        body.asynchronous_top_level(&program.body);
    } else {
        body.block(&program.body);
    }
    body.finish()
}

pub(super) fn function(builder: &mut ModuleBuilder, code: RoutineId) -> Graph {
    let routine = builder.facts.routine(code);
    let position = builder.module.functions[builder.functions[&code]].position;
    let mut body = BodyBuilder::new(builder, code.side(), position);
    (body.receiver, body.is_sloppy) = (routine.receiver, routine.function.is_some_and(|it| it.is_sloppy));
    let signature = body.facts.signature(code);
    let count = Function::ARGUMENTS + signature.named + u32::from(signature.has_rest);
    let parameters: Vec<NodeId> = (0..count).map(|index| body.emit(Op::Parameter(index), &[])).collect();
    let (this, arguments) = (parameters[Function::THIS as usize], &parameters[Function::ARGUMENTS as usize..]);
    body.unpack_closure(code, parameters[Function::CALLEE as usize]);
    match (code, routine.function) {
        (RoutineId::Constructor(class), _) => body.begin_constructor(class, this, arguments),
        (RoutineId::Function(..), Some(function)) if function.kind == ast::FunctionKind::Arrow => {}
        (RoutineId::Body(..), _) => unreachable!("it is built with its site"),
        (RoutineId::Function(..), _) => {
            let object = if body.is_sloppy && body.facts.uses_this(code) { body.sloppy_this(this) } else { this };
            body.bind_this(object);
            body.bind_target(code, this);
        }
    }
    match routine.function {
        Some(function) if let Some(coroutine) = function.coroutine => {
            body.start_coroutine(coroutine, function, parameters[Function::CALLEE as usize], arguments);
        }
        Some(function) => {
            body.bind_parameters(function, arguments);
            body.block(&function.body);
        }
        None => {}
    }
    body.finish()
}

/// The code of a class that cannot be called without `new`.
pub(super) fn refusal(position: Position) -> Graph {
    let mut graph = Graph::default();
    let (entry, nothing) = (graph.add_block(), graph.constant(Constant::Undefined));
    graph.append(entry, Op::Check(Objection::CalledClass), &[nothing], position);
    graph.terminate(entry, Op::Unreachable, &[], &[], position);
    graph
}

/// The code of a function that does nothing.
pub(super) fn idle() -> Graph {
    let mut graph = Graph::default();
    let (entry, nothing) = (graph.add_block(), graph.constant(Constant::Undefined));
    graph.terminate(entry, Op::Return, &[nothing], &[], Position::default());
    graph
}

impl<'b, 'a> BodyBuilder<'b, 'a> {
    fn new(builder: &'b mut ModuleBuilder<'a>, side: Side, position: Position) -> Self {
        let mut graph = Graph::default();
        Self {
            facts: builder.facts,
            builder,
            side,
            receiver: Receiver::default(),
            is_sloppy: false,
            constructs: None,
            frame: None,
            block: Some(graph.add_block()),
            graph,
            position,
            joins: Vec::new(),
            handler: None,
            enclosing: Vec::new(),
            chain_end: None,
            locals: FxHashMap::default(),
            values: RegisterValues::default(),
            registers: 0,
            initialized: FxHashSet::default(),
            promised: FxHashMap::default(),
            type_names: FxHashMap::default(),
        }
    }

    fn bind_parameters(&mut self, function: &'a ast::Function, arguments: &[NodeId]) {
        self.enter_scope(&function.vars);
        let unpacked = function.arguments.map(|var| self.unpack_arguments(function, var, arguments[0]));
        let arguments = unpacked.as_deref().unwrap_or(arguments);
        for (parameter, &argument) in function.parameters.iter().zip(arguments) {
            self.destructure_element(parameter, Mode::Initialize, |_| argument);
        }
        if let Some((rest, &array)) = function.rest.as_ref().zip(arguments.last()) {
            self.destructure(rest, array, Mode::Initialize);
        }
    }

    /// Keeps the array of all values for [`arguments`](arguments), and gives what the parameters take.
    fn unpack_arguments(&mut self, function: &ast::Function, var: VarId, all: NodeId) -> Vec<NodeId> {
        let (source, count) = (self.array_source(all), function.parameters.len());
        let mut values: Vec<NodeId> = (0..count).map(|index| self.own_element(source, index)).collect();
        if function.rest.is_some() {
            let (rest, first) = (self.new_array(&[]), self.graph.number(count as f64));
            self.append_all(rest, source, first);
            values.push(rest);
        }
        let held =
            self.call_helper(if self.defers_arguments(var) { "$deferArguments" } else { "$makeArguments" }, &[all]);
        self.initialize(var, held);
        values
    }

    fn at<T>(&mut self, position: Position, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.position, position);
        let result = build(self);
        self.position = outer;
        result
    }

    fn finish(mut self) -> Graph {
        let nothing = self.undefined();
        self.leave_function(nothing);
        let mut graph = self.graph;
        graph.tidy(&self.builder.module);
        for node in graph.all_nodes().collect::<Vec<_>>().into_iter().rev() {
            let op = graph[node].op;
            if graph.use_count(node) == 0
                && (op.is_pure() || matches!(op, Op::Constant(_) | Op::Parameter(_) | Op::Phi))
            {
                graph.remove(node);
            }
        }
        graph
    }
}
