//! Generators and async functions. [`playc_syntax::Coroutine`] says what the library expects of them.
//!
//! The body is an ordinary closure, with more slots for what it keeps between two runs. It is built like any function,
//! as if each suspension came back at once, and [`state_machine`](super::state_machine) then cuts it there.

use playc_syntax::ast::{self, Block};
use playc_syntax::{Coroutine, Pause, Resumption};

use super::BodyBuilder;
use super::exits::WayOut;
use super::state_machine::{self, Cut};
use crate::graph_builder::ModuleBuilder;
use crate::graph_builder::analysis::RoutineId;
use crate::graph_builder::keys::hidden;
use crate::ir::{Constant, FieldId, Function, Graph, Kinds, NewSlot, NodeId, Op, Presence, Stamp};

/// The slots that follow the captures in every body. The first two start as 0.
const STATE: [&str; 3] = ["pause", "[point]", "value"];

pub struct Frame {
    closure: NodeId,
    /// The arguments of this run.
    resumption: NodeId,
    sent: NodeId,
    pause: FieldId,
    value: FieldId,
    cuts: Vec<Cut>,
}

/// Gives the graph, and the slots of its closures.
pub fn coroutine_body(builder: &mut ModuleBuilder, code: RoutineId) -> (Graph, Vec<NewSlot>) {
    let (routine, id) = (builder.facts.routine(code), builder.functions[&code]);
    let function = routine.function.expect("a coroutine is written");
    let mut slots: Vec<NewSlot> = routine.captures.iter().map(|&var| builder.capture(code, var)).collect();
    let mut add_slot = |builder: &mut ModuleBuilder, name: &str| {
        let key = builder.module.intern_key(hidden(name));
        slots.push(NewSlot::hidden(key));
        let field = builder.module.intern_field(key, slots.len() as u32 - 1);
        builder.module.fields[field].starts_unset = true;
        field
    };
    let [pause, point, value] = STATE.map(|name| add_slot(builder, name));

    let mut body = BodyBuilder::new(builder, code.side(), function.position);
    (body.receiver, body.is_sloppy) = (routine.receiver, function.is_sloppy);
    let [closure, resumption, sent] = [Function::CALLEE, Function::ARGUMENTS, Function::ARGUMENTS + 1]
        .map(|index| body.emit(Op::Parameter(index), &[]));
    body.unpack_closure(code, closure);
    let start = body.cut().expect("the entry is reached");
    body.frame = Some(Frame { closure, resumption, sent, pause, value, cuts: Vec::new() });
    body.block(&function.body);
    let nothing = body.undefined();
    body.leave_function(nothing);

    let cuts = body.frame.take().expect("set above").cuts;
    state_machine::cut_graph(&mut body.graph, closure, point, start, cuts);
    // A field of its own lets each value have its own representation.
    let new_field = |value: NodeId| add_slot(body.builder, &format!("[{value} of {id}]"));
    state_machine::keep_in_frame(&mut body.graph, closure, new_field);
    (body.finish(), slots)
}

impl<'a> BodyBuilder<'_, 'a> {
    /// All that a call of the function itself does.
    pub fn start_coroutine(
        &mut self,
        coroutine: Coroutine,
        function: &'a ast::Function,
        callee: NodeId,
        arguments: &[NodeId],
    ) {
        let start = |body: &mut Self| {
            body.bind_parameters(function, arguments);
            body.new_body(RoutineId::Body(body.side, function.id))
        };
        let closure = match coroutine {
            Coroutine::Async => self.or_else_return("$rejected", start),
            Coroutine::Generator | Coroutine::AsyncGenerator => start(self),
        };
        let code = RoutineId::Function(self.side, function.id);
        let itself = match self.facts.has_prototype(code) {
            true if self.facts.routine(code).is_static => self.closure(code),
            true => callee,
            false => self.undefined(),
        };
        let result = self.call_helper(coroutine.starter(), &[closure, itself]);
        self.leave_function(result);
    }

    /// Node lets a few jobs run before an exception at the top level ends the program.
    pub fn asynchronous_top_level(&mut self, block: &'a Block) {
        let helper = if self.facts.openness().awaits_at_top { "$failAfterAwait" } else { "$fail" };
        self.or_else_return(helper, |body| {
            body.block(block);
            body.undefined()
        });
    }

    /// What `inside` throws goes to the helper, whose result the function returns.
    fn or_else_return(&mut self, helper: &str, inside: impl FnOnce(&mut Self) -> NodeId) -> NodeId {
        let (end, thrown) = (self.label(), self.label());
        let value = self.with_handler(Some(thrown), inside);
        self.jump_with(end, value);
        if let Some(exception) = self.arrive(thrown) {
            let result = self.call_helper(helper, &[exception]);
            self.leave_function(result);
        }
        self.bind_with(end, value)
    }

    fn new_body(&mut self, code: RoutineId) -> NodeId {
        let site = self.builder.body_site(code);
        let mut inputs: Vec<NodeId> = self.facts.routine(code).captures.iter().map(|&var| self.held(var)).collect();
        inputs.extend([self.graph.number(Pause::Unstarted.number()), self.graph.number(0.0)]);
        inputs.resize(self.builder.module.shape_of(site).slots.len(), self.constant(Constant::Unset));
        self.emit(Op::New(site), &inputs)
    }

    /// Gives the value that the function goes on with.
    pub fn suspend(&mut self, pause: Pause, operand: NodeId) -> NodeId {
        let reason = self.graph.number(pause.number());
        let Some(Frame { closure, resumption, sent, pause: pause_field, value, .. }) = self.frame else {
            return self.call_helper("$suspendTopLevel", &[reason, operand]);
        };
        self.emit(Op::StoreField(value, Presence::Sure), &[closure, operand]);
        self.emit(Op::StoreField(pause_field, Presence::Sure), &[closure, reason]);
        let cut = self.cut();
        self.frame.iter_mut().for_each(|frame| frame.cuts.extend(cut));
        // The parameter is another value in the next run.
        let sent = self.emit_as(Stamp::of(Kinds::VALUE), Op::Narrow, &[sent]);
        let exits = [(Resumption::Throw, WayOut::Throw), (Resumption::Return, WayOut::Return)];
        for (kind, exit) in exits.into_iter().filter(|&(kind, _)| kind == Resumption::Throw || pause.is_yield()) {
            let kind = self.graph.number(kind.number());
            let is_it = self.strict_equal(resumption, kind);
            self.leave_if(is_it, true, |body| body.exit(exit, Some(sent)));
        }
        sent
    }

    fn cut(&mut self) -> Option<Cut> {
        let (from, to) = (self.block?, self.graph.add_block());
        self.graph.jump(from, to);
        self.block = Some(to);
        Some(Cut { from, to })
    }
}
