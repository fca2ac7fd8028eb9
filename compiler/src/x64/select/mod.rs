//! Instruction selection: one sweep over a graph, which gives each node its template.
//!
//! Code is *compact* where speed does not matter: in a module that inference has not seen, in cold blocks, and outside
//! the loops of what runs once. Compact code calls stubs that preserve every register, so it needs no moves and no spills.
//! Other code has its fast paths inline, and the same stubs out of line.

/// Adds a template, which is written as for [`asm!`].
macro_rules! emit {
    ($selector:expr, $($template:tt)+) => {{
        let template = asm!($($template)+);
        $selector.code.push(template);
    }};
}

mod allocation;
mod arithmetic;
mod assertion;
mod call;
mod condition;
mod control;
mod division;
mod element;
mod field;
mod generic;
mod hoist;
mod keyed;
mod kind;
mod math;
mod named;
mod string;
mod switch;
mod value;

use cranelift_entity::{EntitySet, SecondaryMap};
use playc_runtime::abi::{self, Entry};
use playc_syntax::Position;
use rustc_hash::FxHashMap;

pub use self::call::SHORTCUTS;
pub use self::condition::ONE_FLAG_DECIDES;
pub use self::field::NEEDS_NO_BARRIER;
use self::hoist::Hoisted;
pub use self::value::Form;
use self::value::{Converted, Offered};
use super::code::{Code, CodeBlock, CodeBuilder};
use super::layout::BlockOrder;
use super::probe::{Attribution, Notes};
use super::program::ProgramFacts;
use super::prune::prune;
use super::registers::THREAD;
use super::symbol::{Symbol, Symbols};
use super::template::{Operand, Reg};
use crate::ir::{BlockId, Cfg, FunctionId, Graph, LoopId, Loops, Module, NodeId, Op, Repr, ShapeId, Stamp};
use crate::tuning::thresholds;
use crate::x64::convert::Literal;
use regalloc2::RegClass;

thresholds! {
    "x64":
    /// Code that runs once is compact unless it is in this many loops.
    HOT_DEPTH = 1, in 0..=1;
}

pub struct Selection {
    pub code: Code,
    /// What each address in the code stands for.
    pub references: Vec<Symbol>,
    /// The shapes of the objects that it makes.
    pub made: Vec<ShapeId>,
    /// Only in a traced program.
    pub notes: Option<Notes>,
}

pub fn select(program: &ProgramFacts, function: FunctionId) -> Selection {
    let (module, graph) = (program.module, &program.module.functions[function].graph);
    let cfg = graph.cfg();
    let loops = graph.loops();
    let layout = BlockOrder::new(graph, &cfg, &loops, module.specialized);
    let mut selector = Selector {
        program,
        module,
        function,
        graph,
        cfg: &cfg,
        loops: &loops,
        symbols: Symbols::default(),
        code: CodeBuilder::default(),
        blocks: graph.block_table(),
        values: graph.node_table(),
        converted: FxHashMap::default(),
        tuples: FxHashMap::default(),
        hoisted: FxHashMap::default(),
        searched: EntitySet::new(),
        edges: graph.block_table(),
        ends: graph.block_table(),
        calls: 0,
        block: Graph::ENTRY,
        node: graph.terminator(Graph::ENTRY),
        is_compact: true,
        fresh: None,
        shapes: Vec::new(),
        notes: program.options.trace.as_ref().map(|_| Notes::default()),
    };
    selector.declare_blocks(&layout);
    for &block in &layout.order {
        let runs_once = program.run_once.contains(function) && (loops.depth(block) as usize) < HOT_DEPTH.get();
        selector.is_compact = !module.specialized || runs_once || layout.placements[block].is_cold;
        selector.select_block(block);
    }
    let mut code = selector.code.finish();
    let references = prune(&mut code, selector.symbols);
    Selection { code, references, made: selector.shapes, notes: selector.notes }
}

struct Selector<'a> {
    program: &'a ProgramFacts<'a>,
    module: &'a Module,
    function: FunctionId,
    graph: &'a Graph,
    cfg: &'a Cfg,
    loops: &'a Loops,
    symbols: Symbols,
    code: CodeBuilder,
    /// `None` for a block that its predecessors branch past.
    blocks: SecondaryMap<BlockId, Option<CodeBlock>>,
    values: SecondaryMap<NodeId, Offered<'a>>,
    converted: FxHashMap<(NodeId, Form), Converted>,
    /// The results of each call that has several.
    tuples: FxHashMap<NodeId, Vec<Option<(Repr, Reg)>>>,
    hoisted: FxHashMap<(LoopId, NodeId, Hoisted), Reg>,
    /// The blocks whose tests an earlier search has made.
    searched: EntitySet<BlockId>,
    /// For a block that jumps: which input of its successor's phis it gives, and where its code ends.
    edges: SecondaryMap<BlockId, u32>,
    ends: SecondaryMap<BlockId, CodeBlock>,
    /// How many calls so far overwrite registers.
    calls: u32,
    block: BlockId,
    node: NodeId,
    is_compact: bool,
    /// An object that was allocated since the last safepoint.
    fresh: Option<NodeId>,
    shapes: Vec<ShapeId>,
    notes: Option<Notes>,
}

impl<'a> Selector<'a> {
    fn stamp(&self, node: NodeId) -> &'a Stamp {
        &self.graph[node].stamp
    }

    fn select_block(&mut self, block: BlockId) {
        let (graph, Some(start)) = (self.graph, self.blocks[block]) else { return };
        if self.searched.contains(block) {
            for narrow in graph.nodes(block).filter(|&node| graph[node].op == Op::Narrow) {
                self.node = narrow;
                self.alias(graph.input(narrow, 0));
            }
            return;
        }
        (self.block, self.fresh) = (block, None);
        self.code.switch_to(start);
        if let Some(notes) = &mut self.notes {
            notes.first_nodes[start] = graph.nodes(block).next();
        }
        if block == Graph::ENTRY {
            self.enter();
        }
        for node in graph.nodes(block) {
            let op = graph[node].op;
            if let Some(constant) = graph.as_constant(node) {
                self.values[node] = Offered::Constant(constant);
            } else if op != Op::Phi && !self.is_deferred(node) {
                self.node = node;
                self.attribute_to(node);
                self.locate(graph[node].position);
                self.code.matters = matches!(op, Op::Invoke(_)) || self.module.effects(graph, node).matter();
                self.select_node(op, graph.inputs(node));
                self.code.matters = false;
                if graph.use_count(node) > 0 {
                    self.assert_stamp();
                    self.settle();
                }
            }
        }
    }

    /// The instructions that follow are for this node: the current one, or a test that it makes.
    fn attribute_to(&mut self, owner: NodeId) {
        self.code.origin = self.notes.as_ref().map(|_| Attribution { node: self.node, owner });
    }

    /// Code of the library counts as part of the last line of the program before it.
    fn locate(&mut self, position: Position) {
        if self.program.options.debug_info && position.is_known() {
            self.code.position = position;
        }
    }

    fn select_node(&mut self, op: Op, inputs: &[NodeId]) {
        let input = |index: usize| inputs[index];
        match op {
            Op::Constant(_) | Op::Parameter(_) | Op::Phi | Op::Tuple | Op::Unreachable => {}
            Op::Caught => {
                let out = self.load_word(Operand::memory(abi::THREAD_EXCEPTION, Reg::physical(THREAD)), Repr::Boxed);
                self.define(Repr::Boxed, out);
            }
            Op::Narrow => self.alias(input(0)),
            Op::Check(objection) => self.check(objection, input(0)),

            Op::Arithmetic(op) => self.arithmetic(op, input(0), input(1)),
            Op::Negate => self.negate(input(0)),
            Op::Math(function) => self.math(function, inputs),
            Op::Compare(_)
            | Op::CompareStrings(_)
            | Op::Not
            | Op::Truthy
            | Op::Is(_)
            | Op::HasShape(_)
            | Op::HasElement(_)
            | Op::StrictEqual => {
                let test = self.compute(self.node);
                let out = self.materialize(test);
                self.define(Repr::Bool, out);
            }
            Op::Logic(logic) => self.logic(logic, input(0), input(1)),
            Op::HasTrait(wanted) => self.has_trait(wanted, input(0)),
            Op::SameValue => self.call_with_inputs(Entry::SameValue),
            Op::Typeof => self.call_with_inputs(Entry::Typeof),
            Op::ToNumber => self.make_number(input(0), Entry::PrimitiveToNumber),
            Op::ToString => self.make_string(input(0)),
            Op::Concat => self.concat(input(0), input(1)),
            Op::StringLength => self.length(input(0), Repr::String, abi::STRING_LENGTH),
            Op::CharCodeAt => self.char_code_at(input(0), input(1)),
            Op::CharAt => self.char_at(input(0), input(1)),
            Op::ArrayLength | Op::TypedLength => self.length(input(0), Repr::Object, abi::ARRAY_LENGTH),

            Op::CoerceNumber => self.make_number(input(0), Entry::ToNumber),
            Op::CoerceString => self.coerce_string(input(0)),
            Op::CoerceKey => self.make_key(input(0)),
            Op::GenericAdd => self.generic_add(input(0), input(1)),
            Op::GenericCompare(op) => self.generic_compare(op, input(0), input(1)),
            Op::GetNamed(key) => self.get_named(key, inputs),
            Op::SetNamed(key) => self.store_named(Entry::SetNamed, key, input(0), input(1)),
            Op::DefineNamed { key, enumerable } => self.define_named(key, enumerable, input(0), input(1)),
            Op::GetKeyed if inputs.len() == 3 => self.call_with_inputs(Entry::GetSuper),
            Op::GetKeyed => self.get_keyed(input(0), input(1)),
            Op::SetKeyed => self.set_keyed(input(0), input(1), input(2)),
            Op::DefineKeyed => self.call_with_inputs(Entry::Define),
            Op::Delete => self.call_with_inputs(Entry::Delete),
            Op::HasKeyed => self.has_keyed(input(0), input(1)),
            Op::HasPrivate(key) => self.has_private(key, input(0)),
            Op::InstanceOf => self.call_with_inputs(Entry::InstanceOf),
            Op::Instantiate => self.call_with_inputs(Entry::Instantiate),
            Op::Call => self.call_value(inputs),
            Op::Apply => self.call_with_inputs(Entry::Apply),
            Op::Parallel => self.call_with_inputs(Entry::Parallel),
            Op::Invoke(callee) => self.invoke(callee, inputs),
            Op::Part(index) => self.part(input(0), index),
            Op::Service(service, site) => self.service(service, site),

            Op::New(site) => self.new_object(site, inputs),
            Op::NewArray(site) => self.new_array(site, inputs),
            Op::NewSized(site) => self.new_sized(site, input(0)),
            Op::LoadField(field, presence) => self.load_field(field, presence, input(0)),
            Op::StoreField(field, presence) => self.store_field(field, presence, input(0), input(1)),
            Op::LoadGlobal(global) => self.load_global(global),
            Op::StoreGlobal(global) => self.store_global(global, input(0)),
            Op::LoadElement(bounds) => self.load_element(bounds, input(0), input(1)),
            Op::StoreElement(bounds) => self.store_element(bounds, input(0), input(1), input(2)),
            Op::LoadTyped(kind, bounds) => self.load_typed(kind, bounds, input(0), input(1)),
            Op::StoreTyped(kind, bounds) => self.store_typed(kind, bounds, input(0), input(1), input(2)),
            Op::Push => self.push_element(input(0), input(1)),
            Op::Pop => self.pop_element(input(0)),
            Op::Shift => self.call_with_inputs(Entry::Shift),
            Op::IsExtensible => self.is_extensible(input(0)),
            Op::IsProxy => self.is_proxy(input(0)),
            Op::Proved(..) => {
                let out = self.load(Literal::Bits(0), RegClass::Int);
                self.define(Repr::Bool, out);
            }
            Op::Lock => self.call_with_inputs(Entry::Lock),
            Op::Unlock => self.call_with_inputs(Entry::Unlock),
            Op::AssertUnshared => self.assert_unshared(input(0)),

            Op::Jump | Op::Attempt => self.jump(),
            Op::Branch => {
                let block = self.graph.block_of(self.node);
                if !self.switch(block) {
                    self.branch(input(0), block);
                }
            }
            Op::Return => self.leave(input(0)),
            Op::Throw => {
                self.assert_outlives(input(0));
                self.call_through_stub(Entry::Throw, &self.inputs());
            }
        }
    }
}
