//! Probes, with which a program tells what each of its instructions does. See [`playc_runtime::abi::trace`].
//!
//! They are added once registers are allocated, and preserve them all. So a traced program runs the instructions of the
//! plain one, in the same registers.

use std::sync::Arc;

use cranelift_entity::{EntityRef, SecondaryMap};
use playc_runtime::abi::Entry;
use playc_runtime::abi::trace::Ask;
use regalloc2::{Allocation, OperandKind, RegClass, VReg};
use rustc_hash::FxHashMap;

use super::code::{Bundle, Code, CodeBlock};
use super::program::ProgramFacts;
use super::registers::{self, bit};
use super::select::Form;
use super::stubs::Stub;
use super::symbol::Symbol;
use super::template::*;
use super::text::readable;
use crate::ir::{FunctionId, Graph, Kinds, Memory, Module, NodeId, Op, Repr};

pub struct Probe {
    pub function: FunctionId,
    /// The node that is running. `None` in code that was moved away from its node.
    pub node: Option<NodeId>,
    pub question: Question,
}

pub enum Question {
    /// A block begins.
    Arrival,
    /// An instruction begins, which belongs to this node: the running one, or a test that it makes.
    Instruction {
        owner: Option<NodeId>,
        text: Arc<str>,
    },
    /// It calls the runtime, or a stub in front of that.
    Call(Entry),
    /// It has ended. Of the registers that it must keep, it has named some as a destination.
    Changes {
        kept: u32,
        misused: u32,
    },
    /// It takes this value, or has made it.
    Value {
        meaning: Meaning,
        is_made: bool,
    },
    /// The object that the node makes or changes, and then the questions about it.
    Subject,
    Slots,
    Elements,
    Barrier,
}

/// What a register holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Meaning {
    pub node: NodeId,
    pub form: Form,
    /// The node in whose code it gets this meaning.
    pub since: NodeId,
    pub is_converted: bool,
}

/// The running node, and the owner of the instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribution {
    pub node: NodeId,
    pub owner: NodeId,
}

/// What selection notes for a traced function.
#[derive(Default)]
pub struct Notes {
    pub meanings: FxHashMap<VReg, Vec<Meaning>>,
    pub first_nodes: SecondaryMap<CodeBlock, Option<NodeId>>,
    /// In the order of their numbers.
    in_scratch: Vec<Meaning>,
}

impl Notes {
    /// A statement that says what the scratch register holds at its place.
    pub fn scratch_holds(&mut self, meaning: Meaning) -> Template {
        self.in_scratch.push(meaning);
        Statement::Holds(self.in_scratch.len() as u32 - 1).into()
    }
}

/// The one function that is being given its probes.
pub struct Prober<'a> {
    module: &'a Module,
    function: FunctionId,
    symbols: &'a [Symbol],
    notes: &'a Notes,
    probes: &'a mut Vec<Probe>,
    /// How many instructions of each node are yet to come.
    remaining: SecondaryMap<NodeId, u32>,
    /// The latest node whose subject was found in a register.
    with_subject: Option<NodeId>,
}

/// The name of the register that has this bit in the answer to [`Question::Changes`].
pub fn register_name(bit: u32) -> &'static str {
    registers::name(registers::with_bit(bit), 64)
}

/// The node whose object this one makes or changes.
pub fn subject_of(module: &Module, graph: &Graph, node: NodeId) -> Option<NodeId> {
    match graph[node].op {
        op if op.site().is_some() => Some(node),
        Op::SetNamed(_) | Op::DefineNamed { .. } | Op::SetKeyed | Op::DefineKeyed | Op::Delete => {
            Some(graph.input(node, 0))
        }
        Op::Invoke(_) | Op::StoreGlobal(_) => None,
        op if op.is_generic() => None,
        _ => graph.inputs(node).first().copied().filter(|_| module.effects(graph, node).writes != Memory::NONE),
    }
}

fn push(register: VReg, place: Allocation) -> Template {
    match place.as_reg() {
        Some(each) if each.class() == RegClass::Float => asm!("push $0; movsd {},(%rsp)", Reg::physical(each)),
        _ => asm!("push {:#}", Reg::from(register)),
    }
}

/// Whether a statement has the register as its destination.
fn writes(template: &Template, register: VReg) -> bool {
    template.instructions().any(|each| each.destination().and_then(Operand::as_register) == Some(register.into()))
}

impl<'a> Prober<'a> {
    pub fn new(
        program: &'a ProgramFacts,
        function: FunctionId,
        code: &Code,
        notes: &'a Notes,
        symbols: &'a [Symbol],
        probes: &'a mut Vec<Probe>,
    ) -> Self {
        let mut remaining = SecondaryMap::new();
        let instructions = code.blocks.values().flat_map(|block| &block.bundles);
        instructions.filter_map(|each| each.origin).for_each(|origin| remaining[origin.node] += 1);
        Self { module: program.module, function, symbols, notes, probes, remaining, with_subject: None }
    }

    /// Whether that was the node's last instruction.
    fn count_off(&mut self, node: NodeId) -> bool {
        self.remaining[node] -= 1;
        self.remaining[node] == 0
    }

    fn graph(&self) -> &Graph {
        &self.module.functions[self.function].graph
    }

    fn ask(&mut self, node: Option<NodeId>, question: Question, ask: Ask, operand: Option<&Template>) -> Template {
        self.probes.push(Probe { function: self.function, node, question });
        let (operand, code) =
            (operand.cloned().unwrap_or_else(|| asm!("push $0")), self.probes.len() * 16 + ask as usize);
        asm!("{operand}; push ${code}; call *{}; lea 16(%rsp),%rsp", Import::Probe)
    }

    pub fn arrival(&mut self, block: CodeBlock) -> Template {
        let first = self.notes.first_nodes[block];
        first.map_or(Template::EMPTY, |node| self.ask(Some(node), Question::Arrival, Ask::Word, None))
    }

    /// The bundle among its probes. `filled` is its template with the registers in place.
    pub fn surround(&mut self, plain: &Bundle, places: &[Allocation], filled: &[Statement]) -> Bundle {
        let (node, owner) = plain.origin.map(|origin| (origin.node, origin.owner)).unzip();
        let operands = |kind| plain.operands.iter().zip(places).filter(move |(operand, _)| operand.kind() == kind);
        let mut template =
            self.ask(node, Question::Instruction { owner, text: readable(filled).into() }, Ask::Registers, None);
        for (&operand, &place) in operands(OperandKind::Use) {
            template += self.values(plain.origin, operand, place);
        }
        for &statement in &plain.template.0 {
            template += self.statement(node, statement);
        }
        let mask = |(_, place): (&regalloc2::Operand, &Allocation)| place.as_reg().map_or(0, bit);
        let declared = plain.clobbers.registers().into_iter().map(bit).chain(operands(OperandKind::Def).map(mask));
        let kept = declared.fold(registers::allocatable().into_iter().map(bit).sum(), |kept: u32, bit| kept & !bit);
        let misused = operands(OperandKind::Use).filter(|(operand, _)| writes(&plain.template, operand.vreg()));
        let misused = misused.map(mask).fold(0, |all, bit| all | bit);
        template += self.ask(node, Question::Changes { kept, misused }, Ask::Changes, None);
        for (&operand, &place) in operands(OperandKind::Def) {
            template += self.values(plain.origin, operand, place);
        }
        if node.is_some_and(|node| self.count_off(node) && self.with_subject == Some(node)) {
            template += self.ask(node, Question::Slots, Ask::Slots, None);
            template += self.ask(node, Question::Elements, Ask::Elements, None);
            template += self.ask(node, Question::Barrier, Ask::Barrier, None);
        }
        Bundle { template, ..plain.clone() }
    }

    fn statement(&mut self, node: Option<NodeId>, statement: Statement) -> Template {
        if let Statement::Holds(number) = statement {
            return self.value(node, self.notes.in_scratch[number as usize], true, &asm!("push {SCRATCH}"));
        }
        let call = self.callee(statement).map(|entry| self.ask(node, Question::Call(entry), Ask::Word, None));
        call.unwrap_or_default().then(&statement.into())
    }

    fn callee(&self, statement: Statement) -> Option<Entry> {
        let Statement::Instruction(instruction) = statement else { return None };
        match instruction.callee()? {
            Operand::Symbol(address) => match self.symbols[address.index()] {
                Symbol::Stub(Stub::Runtime(call)) => Some(call.entry),
                _ => None,
            },
            Operand::Import(Import::Entry(entry)) => Some(entry),
            _ => None,
        }
    }

    /// Asks after all that an operand stands for here.
    fn values(&mut self, origin: Option<Attribution>, operand: regalloc2::Operand, place: Allocation) -> Template {
        let (Some(Attribution { node, owner }), notes) = (origin, self.notes) else { return Template::EMPTY };
        let (is_made, pushed) = (operand.kind() == OperandKind::Def, push(operand.vreg(), place));
        // A call that throws leaves no result, and an allocation has yet to write the header.
        let is_unfinished =
            matches!(self.graph()[node].op, Op::Invoke(_) | Op::Call | Op::New(_) | Op::NewArray(_) | Op::NewSized(_));
        let mut probes = Template::EMPTY;
        for &meaning in notes.meanings.get(&operand.vreg()).into_iter().flatten() {
            if if is_made { meaning.since != node } else { !self.graph().inputs(owner).contains(&meaning.node) } {
                continue;
            }
            if meaning.node != node || !is_unfinished {
                probes += self.value(Some(node), meaning, is_made, &pushed);
            }
            let ask = match self.how_to_read(meaning) {
                _ if subject_of(self.module, self.graph(), node) != Some(meaning.node) => continue,
                Some(Ask::Boxed) => Ask::BoxedSubject,
                Some(Ask::Object) => Ask::Subject,
                _ => continue,
            };
            self.with_subject = Some(node);
            probes += self.ask(Some(node), Question::Subject, ask, Some(&pushed));
        }
        probes
    }

    fn value(&mut self, node: Option<NodeId>, meaning: Meaning, is_made: bool, pushed: &Template) -> Template {
        let ask = self.how_to_read(meaning);
        ask.map_or(Template::EMPTY, |ask| self.ask(node, Question::Value { meaning, is_made }, ask, Some(pushed)))
    }

    /// Nothing for a pointer that may not be one.
    fn how_to_read(&self, Meaning { node, form, .. }: Meaning) -> Option<Ask> {
        let stamp = &self.graph()[node].stamp;
        match form {
            Form::Held(Repr::Boxed) => Some(Ask::Boxed),
            Form::Held(Repr::String) => stamp.is(Kinds::STRING).then_some(Ask::String),
            Form::Held(Repr::Object) => stamp.is(Kinds::OBJECT).then_some(Ask::Object),
            Form::Held(Repr::Unused) | Form::Shape => None,
            _ => Some(Ask::Word),
        }
    }
}
