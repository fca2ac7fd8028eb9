//! Register allocation, by regalloc2.

use cranelift_entity::{EntityRef, SecondaryMap};
use regalloc2::checker::Checker;
use regalloc2::{Block as Numbered, Inst, InstRange, Operand, Output, PRegSet, RegClass, RegallocOptions, VReg};
use smallvec::SmallVec;

use super::code::{Bundle, Code, CodeBlock, Exit};
use super::prune::reachable_predecessors;
use super::registers;

/// What the allocator takes for one instruction.
#[derive(Clone, Copy)]
pub enum Turn<'a> {
    Bundle(&'a Bundle),
    Exit(&'a Exit),
}

struct BlockTurns {
    turns: InstRange,
    successors: SmallVec<[Numbered; 2]>,
    predecessors: SmallVec<[Numbered; 2]>,
}

/// The reachable blocks in a row, as the allocator wants them.
pub struct Linear<'a> {
    code: &'a Code,
    pub order: Vec<CodeBlock>,
    pub turns: Vec<Turn<'a>>,
    spans: Vec<BlockTurns>,
}

impl<'a> Linear<'a> {
    pub fn new(code: &'a Code) -> Self {
        let predecessors = reachable_predecessors(code);
        let is_reachable = |&block: &CodeBlock| block.index() == 0 || !predecessors[block].is_empty();
        let mut order: Vec<CodeBlock> = code.blocks.keys().filter(is_reachable).collect();
        order.sort_by_key(|&block| code.blocks[block].placement.rank);
        let mut numbers = SecondaryMap::<CodeBlock, usize>::new();
        order.iter().enumerate().for_each(|(number, &block)| numbers[block] = number);
        let numbered = |blocks: &[CodeBlock]| blocks.iter().map(|&block| Numbered::new(numbers[block])).collect();
        let (mut turns, mut spans) = (Vec::new(), Vec::new());
        for &block in &order {
            let (data, first) = (&code.blocks[block], Inst::new(turns.len()));
            turns.extend(data.bundles.iter().map(Turn::Bundle));
            turns.push(Turn::Exit(&data.exit));
            spans.push(BlockTurns {
                turns: InstRange::new(first, Inst::new(turns.len())),
                successors: numbered(data.exit.successors()),
                predecessors: numbered(&predecessors[block]),
            });
        }
        Self { code, order, turns, spans }
    }

    pub fn allocate(&self, context: &mut regalloc2::Ctx, checked: bool) -> Result<Output, String> {
        let environment = registers::environment();
        let options = RegallocOptions { validate_ssa: checked, ..RegallocOptions::default() };
        regalloc2::run_with_ctx(self, &environment, &options, context).map_err(|error| error.to_string())?;
        let output = std::mem::take(&mut context.output);
        if checked {
            let mut checker = Checker::new(self, &environment);
            checker.prepare(&output);
            checker.run().map_err(|errors| format!("the register allocation is wrong: {errors:?}"))?;
        }
        Ok(output)
    }
}

impl regalloc2::Function for Linear<'_> {
    fn num_insts(&self) -> usize {
        self.turns.len()
    }

    fn num_blocks(&self) -> usize {
        self.order.len()
    }

    fn entry_block(&self) -> Numbered {
        Numbered::new(0)
    }

    fn block_insns(&self, block: Numbered) -> InstRange {
        self.spans[block.index()].turns
    }

    fn block_succs(&self, block: Numbered) -> &[Numbered] {
        &self.spans[block.index()].successors
    }

    fn block_preds(&self, block: Numbered) -> &[Numbered] {
        &self.spans[block.index()].predecessors
    }

    fn block_params(&self, block: Numbered) -> &[VReg] {
        &self.code.blocks[self.order[block.index()]].parameters
    }

    fn is_block_cold(&self, block: Numbered) -> bool {
        self.code.blocks[self.order[block.index()]].placement.is_cold
    }

    fn is_ret(&self, turn: Inst) -> bool {
        matches!(self.turns[turn.index()], Turn::Exit(Exit::Return(_) | Exit::Unreachable))
    }

    fn is_branch(&self, turn: Inst) -> bool {
        matches!(self.turns[turn.index()], Turn::Exit(Exit::Jump(..) | Exit::Branch(..)))
    }

    fn branch_blockparams(&self, _: Numbered, turn: Inst, _: usize) -> &[VReg] {
        if let Turn::Exit(Exit::Jump(_, sent)) = self.turns[turn.index()] { sent } else { &[] }
    }

    fn inst_operands(&self, turn: Inst) -> &[Operand] {
        match self.turns[turn.index()] {
            Turn::Bundle(bundle) => &bundle.operands,
            Turn::Exit(exit) => exit.operands(),
        }
    }

    fn inst_clobbers(&self, turn: Inst) -> PRegSet {
        if let Turn::Bundle(bundle) = self.turns[turn.index()] { bundle.clobbers } else { PRegSet::empty() }
    }

    fn num_vregs(&self) -> usize {
        self.code.registers
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
