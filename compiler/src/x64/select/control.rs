//! Blocks, edges, entering and leaving, and the way out for an exception.

use playc_runtime::abi;
use regalloc2::PRegSet;

use super::Selector;
use super::condition::FlagTest;
use super::value::Form;
use crate::ir::{BlockId, Constant, Graph, Module, NodeId, Objection, Op};
use crate::tuning::{conditions, requires};
use crate::x64::code::{CodeBlock, Exit, virtual_of};
use crate::x64::layout::BlockOrder;
use crate::x64::registers::{Passing, class_of, places, result_registers};
use crate::x64::stubs::Stub;
use crate::x64::template::*;

conditions! {
    "x64":
    BLOCK_ONLY_BRANCHES else "the block computes something before it branches";
    ONLY_BRANCH_USES_PHI else "something else uses the condition";
    CHECK_CANNOT_FAIL else "the value may be of a kind that throws";
}

impl Selector<'_> {
    pub(super) fn declare_blocks(&mut self, layout: &BlockOrder) {
        for &block in &layout.order {
            if self.graph.phis(block).next().is_some() {
                self.graph.predecessors(block).iter().zip(0..).for_each(|(&from, edge)| self.edges[from] = edge);
            }
            if self.only_branches(block) {
                continue;
            }
            let start = self.code.block(layout.placements[block]);
            self.blocks[block] = Some(start);
            for phi in self.graph.phis(block) {
                let repr = self.graph[phi].repr;
                let register = self.code.parameter(start, class_of(repr));
                self.offer_for(phi, Form::Held(repr), register);
            }
        }
    }

    /// Whether the block does nothing but branch on its one phi, which each predecessor may as well do itself.
    fn only_branches(&self, block: BlockId) -> bool {
        let (graph, last) = (self.graph, self.graph.terminator(block));
        graph[last].op == Op::Branch
            && graph.phis(block).eq([graph.input(last, 0)])
            && !self.cfg.is_loop_header(graph, block)
            && requires!(
                BLOCK_ONLY_BRANCHES = graph.previous(last) == Some(graph.input(last, 0)),
                ONLY_BRANCH_USES_PHI = graph.use_count(graph.input(last, 0)) == 1,
            )
    }

    pub(super) fn start_of(&self, block: BlockId) -> CodeBlock {
        self.blocks[block].expect("the successors of a branch have no phis")
    }

    pub(super) fn enter(&mut self) {
        let (graph, function) = (self.graph, &self.module.functions[self.function]);
        self.locate(function.position);
        let parameters = &self.program.parameters[self.function];
        let reprs = || parameters.iter().copied();
        let physical = |place| if let Passing::Register(register) = place { Some(register) } else { None };
        let passed: Vec<_> = places(reprs()).filter_map(physical).collect();
        let mut passed = self.code.push_fixed(Template::EMPTY, &[], &passed, PRegSet::empty()).into_iter();
        let mut received = Vec::new();
        for (repr, place) in reprs().zip(places(reprs())) {
            received.push(match place {
                Passing::Register(_) => passed.next(),
                Passing::Stack(offset) => Some(self.load_word(Operand::memory(offset + 16, FRAME), repr)),
                Passing::Nowhere => None,
            });
        }
        for node in graph.nodes(Graph::ENTRY) {
            if let Op::Parameter(index) = graph[node].op
                && let Some(register) = received[index as usize]
            {
                self.offer_for(node, Form::Held(parameters[index as usize]), register);
            }
        }
        if graph.all_nodes().any(|node| graph[node].op.is_generic() || matches!(graph[node].op, Op::Invoke(_))) {
            self.poll();
        }
    }

    /// Lets another thread collect. The top level runs only while no task does.
    fn poll(&mut self) {
        if self.program.has_tasks && self.function != Module::MAIN {
            let slow = self.code.label();
            let fast = asm!("cmpb $0,{}(%r15); jne {slow}", abi::THREAD_POLL);
            self.push_paths(fast, slow, asm!("call *{}", Import::Poll));
        }
    }

    pub(super) fn leave(&mut self, value: NodeId) {
        let function = &self.module.functions[self.function];
        let values = if function.parts.is_empty() { &[value] } else { self.graph.inputs(value) };
        let results = values.iter().zip(function.results()).zip(result_registers(function.results()));
        let results = results.filter_map(|((&value, result), register)| {
            let register = register?;
            self.assert_outlives(value);
            Some(regalloc2::Operand::reg_fixed_use(virtual_of(self.get(value, result.repr)), register))
        });
        let results = results.collect();
        if function.effects.throws {
            emit!(self, "test %rsp,%rsp");
        }
        self.code.exit(Exit::Return(results));
    }

    pub(super) fn jump(&mut self) {
        let graph = self.graph;
        let from = graph.block_of(self.node);
        let to = graph.successors(from)[0];
        let (phis, edge) = (graph.phis(to), self.edges[from] as usize);
        let Some(start) = self.blocks[to] else {
            return self.branch(graph.input(graph.input(graph.terminator(to), 0), edge), to);
        };
        if self.cfg.rank(to) <= self.cfg.rank(from) {
            self.poll();
        }
        let sent = phis.map(|phi| virtual_of(self.get(graph.input(phi, edge), graph[phi].repr))).collect();
        self.code.exit(Exit::Jump(start, sent));
        self.ends[from] = self.code.current_block();
    }

    /// Goes on to one of the successors of `fork`.
    pub(super) fn branch(&mut self, condition: NodeId, fork: BlockId) {
        let targets = [0, 1].map(|arm| self.start_of(self.graph.successors(fork)[arm]));
        if let Some(&Constant::Boolean(holds)) = self.constant(condition) {
            return self.code.exit(Exit::Jump(targets[usize::from(!holds)], Vec::new()));
        }
        let test = self.test(condition);
        self.fork(test, targets);
    }

    pub(super) fn fork(&mut self, test: FlagTest, targets: [CodeBlock; 2]) {
        self.code.push(test.template).matters = true;
        self.code.exit(Exit::Branch(test.condition, targets));
    }

    /// Where the current node goes if it throws; `None` if out of the function.
    pub(super) fn handler(&self) -> Option<CodeBlock> {
        self.graph.handler(self.node).map(|handler| self.start_of(handler))
    }

    /// Follows a call that sets the zero flag if it threw.
    pub(super) fn catch(&mut self) {
        match self.handler() {
            Some(handler) => {
                let next = self.code.continuation();
                self.code.exit(Exit::Branch(Flag::Equal, [handler, next]));
                self.succeed(next);
            }
            None => emit!(self, "je {}", self.symbols.stub(Stub::Unwind)),
        }
    }

    /// What is converted from here on is not there for the handler.
    fn succeed(&mut self, next: CodeBlock) {
        self.code.switch_to(next);
        self.block = self.graph.successors(self.graph.block_of(self.node))[0];
    }

    pub(super) fn check(&mut self, objection: Objection, value: NodeId) {
        self.alias(value);
        if requires!(CHECK_CANNOT_FAIL = self.stamp(value).is(objection.accepts())) {
            return;
        }
        let test = self.is_of_kinds(value, objection.accepts());
        let handler = self.handler();
        let raise = self.symbols.stub(Stub::Fault { objection, unwinds: handler.is_none() });
        let FlagTest { template, condition } = &test;
        match handler {
            Some(handler) => {
                let (next, failure) = (self.code.continuation(), self.code.continuation());
                self.code.code.blocks[failure].placement.is_cold = true;
                self.fork(test, [next, failure]);
                self.code.switch_to(failure);
                emit!(self, "call {raise}");
                self.code.exit(Exit::Jump(handler, Vec::new()));
                self.succeed(next);
            }
            // The stub takes a return address, which also tells the line.
            None => {
                let failure = self.code.label();
                emit!(
                    self,
                    "{template}; j{} {failure}; {}",
                    !*condition,
                    asm!("{failure}:; call {raise}").out_of_line()
                );
            }
        }
    }

    /// Statements that may jump to `label`, where the `slow` ones run in place of the rest.
    pub(super) fn paths(&mut self, fast: Template, label: Label, slow: Template) -> Template {
        let done = self.code.label();
        asm!("{fast}; {}; {done}:", asm!("{label}:; {slow}; jmp {done}").out_of_line())
    }

    pub(super) fn push_paths(&mut self, fast: Template, label: Label, slow: Template) {
        emit!(self, "{}", self.paths(fast, label, slow));
    }
}
