//! Register allocation, by regalloc2.

use std::ops::Range;

use regalloc2::checker::Checker;
use regalloc2::{Block as Numbered, Inst, InstRange, Operand, Output, PRegSet, RegClass, RegallocOptions, VReg};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::code::{Bundle, Code, CodeBlock};
use super::regions::Regions;
use super::registers;

/// What the allocator takes for one instruction: a bundle, or else the exit of a block.
pub struct Turn<'a> {
    pub bundle: Option<&'a Bundle>,
    /// Where its operands end in [`Linear::operands`].
    operands_end: u32,
    is_last: bool,
}

#[derive(Default)]
struct LinearBlock {
    turns: Range<usize>,
    successors: SmallVec<[Numbered; 2]>,
    predecessors: SmallVec<[Numbered; 2]>,
    parameters: SmallVec<[VReg; 4]>,
    sent: SmallVec<[VReg; 4]>,
    is_cold: bool,
}

/// One region as the allocator wants it: a function with its blocks in a row, and without the edges that leave it.
#[derive(Default)]
pub struct Linear<'a> {
    pub turns: Vec<Turn<'a>>,
    /// The number of the region's first block. Those before it have no code, and only lead to the region's entries.
    pub first: usize,
    blocks: Vec<LinearBlock>,
    operands: Vec<Operand>,
    registers: usize,
    /// A region that is not the whole function numbers its virtual registers afresh.
    numbers: Option<FxHashMap<VReg, usize>>,
}

impl<'a> Linear<'a> {
    pub fn new(code: &'a Code, regions: &Regions, region: Range<usize>) -> Self {
        let mut linear = Self::default();
        match region.len() == regions.order.len() {
            true => linear.registers = code.registers,
            false => linear.numbers = Some(FxHashMap::default()),
        }
        let order = &regions.order[region.clone()];
        let is_entry = |&index: &usize| {
            regions.predecessors[order[index]].iter().any(|&from| regions.indices[from] < region.start)
        };
        let entries: Vec<usize> = (0..order.len()).filter(is_entry).collect();
        linear.lead_to(&entries);
        let first = linear.first;
        let numbered = |blocks: &[CodeBlock]| {
            let within = blocks.iter().map(|&block| regions.indices[block]).filter(|index| region.contains(index));
            within.map(|index| Numbered::new(first + index - region.start)).collect()
        };
        for &block in order {
            let (data, start) = (&code.blocks[block], linear.turns.len());
            let parameters = data.parameters.iter().map(|&parameter| linear.renumbered(parameter)).collect();
            data.bundles.iter().for_each(|bundle| linear.push_turn(Some(bundle), &bundle.operands, false));
            let successors: SmallVec<_> = numbered(data.exit.successors());
            linear.push_turn(None, data.exit.operands(), successors.is_empty());
            let sent = data.exit.sent().iter().map(|&sent| linear.renumbered(sent)).collect();
            let (predecessors, is_cold) = (numbered(&regions.predecessors[block]), data.placement.is_cold);
            let turns = start..linear.turns.len();
            linear.blocks.push(LinearBlock { turns, successors, predecessors, parameters, sent, is_cold });
        }
        for (&entry, landing) in entries.iter().zip(1..) {
            linear.blocks[first + entry].predecessors.push(Numbered::new(landing));
        }
        linear
    }

    /// The allocator wants one entry and no critical edge. So a block branches to a landing for each of the entries.
    fn lead_to(&mut self, entries: &[usize]) {
        if entries.is_empty() {
            return;
        }
        self.first = 1 + entries.len();
        let fork = LinearBlock { successors: (1..self.first).map(Numbered::new).collect(), ..Default::default() };
        let first = self.first;
        let landings = entries.iter().map(|entry| LinearBlock {
            successors: smallvec![Numbered::new(first + entry)],
            predecessors: smallvec![Numbered::new(0)],
            ..Default::default()
        });
        for (index, block) in std::iter::once(fork).chain(landings).enumerate() {
            self.push_turn(None, &[], false);
            self.blocks.push(LinearBlock { turns: index..index + 1, ..block });
        }
    }

    fn renumbered(&mut self, register: VReg) -> VReg {
        let Some(numbers) = &mut self.numbers else { return register };
        let number = *numbers.entry(register).or_insert(self.registers);
        self.registers = numbers.len();
        VReg::new(number, register.class())
    }

    fn push_turn(&mut self, bundle: Option<&'a Bundle>, operands: &[Operand], is_last: bool) {
        for operand in operands {
            let register = self.renumbered(operand.vreg());
            self.operands.push(Operand::new(register, operand.constraint(), operand.kind(), operand.pos()));
        }
        self.turns.push(Turn { bundle, operands_end: self.operands.len() as u32, is_last });
    }

    pub fn allocate<'c>(&self, context: &'c mut regalloc2::Ctx, checked: bool) -> Result<&'c Output, String> {
        let environment = registers::environment();
        let options = RegallocOptions { validate_ssa: checked, ..RegallocOptions::default() };
        let output =
            regalloc2::run_with_ctx(self, &environment, &options, context).map_err(|error| error.to_string())?;
        if checked {
            let mut checker = Checker::new(self, &environment);
            checker.prepare(output);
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
        self.blocks.len()
    }

    fn entry_block(&self) -> Numbered {
        Numbered::new(0)
    }

    fn block_insns(&self, block: Numbered) -> InstRange {
        let turns = &self.blocks[block.index()].turns;
        InstRange::new(Inst::new(turns.start), Inst::new(turns.end))
    }

    fn block_succs(&self, block: Numbered) -> &[Numbered] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Numbered) -> &[Numbered] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Numbered) -> &[VReg] {
        &self.blocks[block.index()].parameters
    }

    fn is_block_cold(&self, block: Numbered) -> bool {
        self.blocks[block.index()].is_cold
    }

    fn is_ret(&self, turn: Inst) -> bool {
        self.turns[turn.index()].is_last
    }

    fn is_branch(&self, turn: Inst) -> bool {
        self.turns[turn.index()].bundle.is_none() && !self.is_ret(turn)
    }

    fn branch_blockparams(&self, block: Numbered, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].sent
    }

    fn inst_operands(&self, turn: Inst) -> &[Operand] {
        let start = turn.index().checked_sub(1).map_or(0, |previous| self.turns[previous].operands_end);
        &self.operands[start as usize..self.turns[turn.index()].operands_end as usize]
    }

    fn inst_clobbers(&self, turn: Inst) -> PRegSet {
        self.turns[turn.index()].bundle.map_or(PRegSet::empty(), |bundle| bundle.clobbers.registers())
    }

    fn num_vregs(&self) -> usize {
        self.registers
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }
}
