//! Register allocation, by regalloc2.

use cranelift_entity::{EntityRef, SecondaryMap};
use regalloc2::checker::Checker;
use regalloc2::{Block as Numbered, Inst, InstRange, Operand, Output, PRegSet, RegClass, RegallocOptions, VReg};

use super::code::{Block, Code, Exit, Instruction};
use super::prune::reachable_predecessors;
use super::registers;

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Instruction(&'a Instruction),
    Exit(&'a Exit),
}

struct Span {
    steps: InstRange,
    successors: Vec<Numbered>,
    predecessors: Vec<Numbered>,
}

/// The reachable blocks in a row, as the allocator wants them.
pub struct Linear<'a> {
    code: &'a Code,
    pub order: Vec<Block>,
    pub steps: Vec<Step<'a>>,
    spans: Vec<Span>,
}

impl<'a> Linear<'a> {
    pub fn new(code: &'a Code) -> Self {
        let predecessors = reachable_predecessors(code);
        let is_reachable = |&block: &Block| block.index() == 0 || !predecessors[block].is_empty();
        let mut order: Vec<Block> = code.blocks.keys().filter(is_reachable).collect();
        order.sort_by_key(|&block| code.blocks[block].placement.rank);
        let mut numbers = SecondaryMap::<Block, usize>::new();
        order.iter().enumerate().for_each(|(number, &block)| numbers[block] = number);
        let numbered = |blocks: &[Block]| blocks.iter().map(|&block| Numbered::new(numbers[block])).collect();
        let (mut steps, mut spans) = (Vec::new(), Vec::new());
        for &block in &order {
            let (data, first) = (&code.blocks[block], Inst::new(steps.len()));
            steps.extend(data.instructions.iter().map(Step::Instruction));
            steps.push(Step::Exit(&data.exit));
            spans.push(Span {
                steps: InstRange::new(first, Inst::new(steps.len())),
                successors: numbered(data.exit.successors()),
                predecessors: numbered(&predecessors[block]),
            });
        }
        Self { code, order, steps, spans }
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
        self.steps.len()
    }

    fn num_blocks(&self) -> usize {
        self.order.len()
    }

    fn entry_block(&self) -> Numbered {
        Numbered::new(0)
    }

    fn block_insns(&self, block: Numbered) -> InstRange {
        self.spans[block.index()].steps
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

    fn is_ret(&self, step: Inst) -> bool {
        matches!(self.steps[step.index()], Step::Exit(Exit::Return(_) | Exit::Unreachable))
    }

    fn is_branch(&self, step: Inst) -> bool {
        matches!(self.steps[step.index()], Step::Exit(Exit::Jump(..) | Exit::Branch(..)))
    }

    fn branch_blockparams(&self, _: Numbered, step: Inst, _: usize) -> &[VReg] {
        if let Step::Exit(Exit::Jump(_, sent)) = self.steps[step.index()] { sent } else { &[] }
    }

    fn inst_operands(&self, step: Inst) -> &[Operand] {
        match self.steps[step.index()] {
            Step::Instruction(instruction) => &instruction.operands,
            Step::Exit(Exit::Return(result)) => result.as_slice(),
            Step::Exit(_) => &[],
        }
    }

    fn inst_clobbers(&self, step: Inst) -> PRegSet {
        if let Step::Instruction(instruction) = self.steps[step.index()] {
            instruction.clobbers
        } else {
            PRegSet::empty()
        }
    }

    fn num_vregs(&self) -> usize {
        self.code.registers
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
