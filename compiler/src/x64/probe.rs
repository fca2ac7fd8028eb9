//! Probes, with which a program tells what each of its instructions does. See [`playc_runtime::abi::trace`].
//!
//! They are added once registers are allocated, and preserve them all. So a traced program runs the instructions of the
//! plain one, in the same registers.

use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use playc_runtime::abi::Entry;
use playc_runtime::abi::trace::{Ask, PROBE_STUB};
use regalloc2::{Allocation, Operand, OperandKind, PReg, RegClass, VReg};
use rustc_hash::FxHashMap;

use super::code::{Block, Code, Instruction};
use super::program::Program;
use super::registers;
use super::select::Form;
use super::stubs::Stub;
use super::symbol::{Symbol, Symbols};
use super::template::{Blank, Reg, SCRATCH, pieces};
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
pub struct Origin {
    pub node: NodeId,
    pub owner: NodeId,
}

/// What selection notes for a traced function.
#[derive(Default)]
pub struct Notes {
    pub meanings: FxHashMap<VReg, Vec<Meaning>>,
    pub first_nodes: SecondaryMap<Block, Option<NodeId>>,
    /// In the order of their numbers.
    in_scratch: Vec<Meaning>,
}

const IN_SCRATCH: &str = ".holds ";

impl Notes {
    /// A statement that says what the scratch register holds at its place.
    pub fn scratch_holds(&mut self, meaning: Meaning) -> String {
        self.in_scratch.push(meaning);
        format!("{IN_SCRATCH}{}", self.in_scratch.len() - 1)
    }
}

/// The one function that is being given its probes.
pub struct Prober<'a> {
    module: &'a Module,
    function: FunctionId,
    symbols: &'a Symbols,
    notes: &'a Notes,
    probes: &'a mut Vec<Probe>,
    /// How many instructions of each node are yet to come.
    remaining: SecondaryMap<NodeId, u32>,
    /// The latest node whose subject was found in a register.
    with_subject: Option<NodeId>,
}

fn bit(register: PReg) -> u32 {
    1 << (register.hw_enc() + if register.class() == RegClass::Float { 16 } else { 0 })
}

/// The name of the register that has this bit in the answer to [`Question::Changes`].
pub fn register_name(bit: u32) -> &'static str {
    let class = if bit < 16 { RegClass::Int } else { RegClass::Float };
    registers::name(PReg::new(bit as usize % 16, class), 64)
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

fn push(register: VReg, place: Allocation) -> String {
    match place.as_reg() {
        Some(each) if each.class() == RegClass::Float => format!("push $0; movsd {},(%rsp)", Reg::Physical(each)),
        _ => format!("push {:#}", Reg::Virtual(register)),
    }
}

/// The statements on one line, with a word for each label, symbol and constant.
fn readable(lines: &str) -> Arc<str> {
    let filled = pieces(lines).map(|(text, blank)| match blank {
        Some(Blank::Label(number)) => format!("{text}.L{number}"),
        Some(Blank::Word(bits)) => format!("{text}.L{bits:#x}"),
        Some(_) => format!("{text}SYMBOL"),
        None => text.into(),
    });
    let filled: String = filled.collect();
    let statements = filled.lines().map(str::trim_ascii).filter(|statement| !statement.starts_with(IN_SCRATCH));
    statements.collect::<Vec<_>>().join("; ").into()
}

/// Whether a statement has the register as its destination.
fn writes(template: &str, register: VReg) -> bool {
    let only_reads = |statement: &&str| ["cmp", "test", "ucomi"].iter().any(|name| statement.starts_with(name));
    let is_last = |statement: &str| {
        let last = statement.rsplit([',', ' ']).next().and_then(|operand| pieces(operand).next());
        matches!(last, Some(("", Some(Blank::Register { number, .. }))) if number == register.vreg())
    };
    template.split(';').map(str::trim_ascii).filter(|each| !only_reads(each) && !each.starts_with("push")).any(is_last)
}

impl<'a> Prober<'a> {
    pub fn new(
        program: &'a Program,
        function: FunctionId,
        code: &Code,
        notes: &'a Notes,
        symbols: &'a Symbols,
        probes: &'a mut Vec<Probe>,
    ) -> Self {
        let mut remaining = SecondaryMap::new();
        let instructions = code.blocks.values().flat_map(|block| &block.instructions);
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

    fn ask(&mut self, node: Option<NodeId>, question: Question, ask: Ask, operand: Option<&str>) -> String {
        self.probes.push(Probe { function: self.function, node, question });
        let (operand, code) = (operand.unwrap_or("push $0"), self.probes.len() * 16 + ask as usize);
        format!("{operand}; push ${code}; call *{PROBE_STUB}@GOTPCREL(%rip); lea 16(%rsp),%rsp; ")
    }

    pub fn arrival(&mut self, block: Block) -> String {
        let first = self.notes.first_nodes[block];
        first.map_or(String::new(), |node| self.ask(Some(node), Question::Arrival, Ask::Word, None))
    }

    /// The instruction among its probes. `text` is how it reads without them.
    pub fn surround(&mut self, plain: &Instruction, places: &[Allocation], text: &str) -> Instruction {
        let (node, owner) = plain.origin.map(|origin| (origin.node, origin.owner)).unzip();
        let operands = |kind| plain.operands.iter().zip(places).filter(move |(operand, _)| operand.kind() == kind);
        let mut template = self.ask(node, Question::Instruction { owner, text: readable(text) }, Ask::Registers, None);
        for (&operand, &place) in operands(OperandKind::Use) {
            template += &self.values(plain.origin, operand, place);
        }
        for statement in plain.template.split(';') {
            template += &self.statement(node, statement);
        }
        let mask = |(_, place): (&Operand, &Allocation)| place.as_reg().map_or(0, bit);
        let declared = plain.clobbers.into_iter().map(bit).chain(operands(OperandKind::Def).map(mask));
        let kept = declared.fold(registers::allocatable().into_iter().map(bit).sum(), |kept: u32, bit| kept & !bit);
        let misused = operands(OperandKind::Use).filter(|(operand, _)| writes(&plain.template, operand.vreg()));
        let misused = misused.map(mask).fold(0, |all, bit| all | bit);
        template += &self.ask(node, Question::Changes { kept, misused }, Ask::Changes, None);
        for (&operand, &place) in operands(OperandKind::Def) {
            template += &self.values(plain.origin, operand, place);
        }
        if node.is_some_and(|node| self.count_off(node) && self.with_subject == Some(node)) {
            template += &self.ask(node, Question::Slots, Ask::Slots, None);
            template += &self.ask(node, Question::Elements, Ask::Elements, None);
            template += &self.ask(node, Question::Barrier, Ask::Barrier, None);
        }
        Instruction { template, ..plain.clone() }
    }

    fn statement(&mut self, node: Option<NodeId>, statement: &str) -> String {
        if let Some(number) = statement.trim_ascii().strip_prefix(IN_SCRATCH) {
            let meaning = self.notes.in_scratch[number.parse::<usize>().expect("`scratch_holds` wrote it")];
            return self.value(node, meaning, true, &format!("push {SCRATCH}"));
        }
        let call = self.callee(statement).map(|entry| self.ask(node, Question::Call(entry), Ask::Word, None));
        format!("{}{statement}; ", call.unwrap_or_default())
    }

    fn callee(&self, statement: &str) -> Option<Entry> {
        match pieces(statement.trim_ascii().strip_prefix("call ")?).next()? {
            (_, Some(Blank::Symbol(symbol))) => match self.symbols.get(symbol) {
                Symbol::Stub(Stub::Runtime(call)) => Some(call.entry),
                _ => None,
            },
            (target, _) => {
                let (name, _) = target.strip_prefix('*')?.split_once('@')?;
                Entry::ALL.iter().copied().find(|entry| entry.symbol() == name)
            }
        }
    }

    /// Asks after all that an operand stands for here.
    fn values(&mut self, origin: Option<Origin>, operand: Operand, place: Allocation) -> String {
        let (Some(Origin { node, owner }), notes) = (origin, self.notes) else { return String::new() };
        let (is_made, pushed) = (operand.kind() == OperandKind::Def, push(operand.vreg(), place));
        // A call that throws leaves no result, and an allocation has yet to write the header.
        let is_unfinished =
            matches!(self.graph()[node].op, Op::Invoke(_) | Op::New(_) | Op::NewArray(_) | Op::NewSized(_));
        let mut probes = String::new();
        for &meaning in notes.meanings.get(&operand.vreg()).into_iter().flatten() {
            if if is_made { meaning.since != node } else { !self.graph().inputs(owner).contains(&meaning.node) } {
                continue;
            }
            if meaning.node != node || !is_unfinished {
                probes += &self.value(Some(node), meaning, is_made, &pushed);
            }
            let ask = match self.how_to_read(meaning) {
                _ if subject_of(self.module, self.graph(), node) != Some(meaning.node) => continue,
                Some(Ask::Boxed) => Ask::BoxedSubject,
                Some(Ask::Object) => Ask::Subject,
                _ => continue,
            };
            self.with_subject = Some(node);
            probes += &self.ask(Some(node), Question::Subject, ask, Some(&pushed));
        }
        probes
    }

    fn value(&mut self, node: Option<NodeId>, meaning: Meaning, is_made: bool, pushed: &str) -> String {
        let ask = self.how_to_read(meaning);
        ask.map_or(String::new(), |ask| self.ask(node, Question::Value { meaning, is_made }, ask, Some(pushed)))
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
