//! Writes a function whose registers are allocated: fills them in, and adds the frame and the jumps between blocks.

use std::ops::Range;

use cranelift_entity::{EntitySet, SecondaryMap};
use playc_runtime::abi;
use playc_syntax::Position;
use regalloc2::{Allocation, Edit, InstOrEdit, RegClass};
use smallvec::SmallVec;

use super::allocate::Linear;
use super::code::{Bundle, Code, CodeBlock, Exit, JumpTable};
use super::probe::Prober;
use super::regions::Regions;
use super::template::*;

/// In one function, `as` takes quadratic time to settle jumps together with alignments.
const MOST_BLOCKS_TO_ALIGN: usize = 20_000;

/// Allocates the registers of each region, and writes it. The code is freed as that goes on.
pub fn render(
    mut code: Code,
    regions: &Regions,
    allocator: &mut regalloc2::Ctx,
    checked: bool,
    mut prober: Option<Prober>,
) -> Result<Vec<Statement>, String> {
    let (mut draft, mut spill_slots) = (Rendering::default(), 0);
    let bundles = || regions.order.iter().flat_map(|&block| &code.blocks[block].bundles);
    let first_line = bundles().map(|bundle| bundle.position).find(|position| position.is_known());
    draft.in_line.reserve(bundles().map(|bundle| bundle.template.0.len() + 1).sum());
    for region in regions.all() {
        let (linear, blocks) = (Linear::new(&code, regions, region.clone()), &regions.order[region]);
        let output = linear.allocate(allocator, checked)?;
        spill_slots = spill_slots.max(output.num_spillslots);
        let mut renderer = Renderer { code: &code, draft: &mut draft };
        for (&block, number) in blocks.iter().zip(linear.first..) {
            renderer.write_body(block, regalloc2::Block::new(number), &linear, output, prober.as_mut());
        }
        blocks.iter().for_each(|&block| code.blocks[block].bundles = Vec::new());
    }
    let has_frame = code.needs_frame || spill_slots > 0;
    let mut all = Template::with_capacity(draft.in_line.len() + draft.out_of_line.len() + 2 * regions.order.len() + 8);
    all.0.extend(first_line.map(Statement::Line));
    let mut renderer = Renderer { code: &code, draft: &mut draft };
    if has_frame {
        all += renderer.prologue(spill_slots);
    }
    let epilogue = if has_frame { leave_frame(&asm!("ret")) } else { asm!("ret") };
    renderer.write_blocks(&mut all.0, &regions.order, &epilogue);
    all.0.append(&mut draft.out_of_line);
    Ok(all.0)
}

/// Only the report of an uncaught error looks for the line of a call.
fn may_throw(callee: Operand) -> bool {
    !matches!(callee, Operand::Import(Import::Allocate | Import::Remember | Import::Poll | Import::Math(_)))
}

#[derive(Default)]
struct Rendering {
    /// The last that was written. Positions are known only with debug information.
    position: Position,
    in_line: Vec<Statement>,
    out_of_line: Vec<Statement>,
    /// Where each block's statements are in `in_line`.
    bodies: SecondaryMap<CodeBlock, Range<usize>>,
}

struct Renderer<'a> {
    code: &'a Code,
    draft: &'a mut Rendering,
}

/// How a block ends, once it is known which comes next.
#[derive(Default)]
struct Farewell {
    jumps: SmallVec<[(Mnemonic, CodeBlock); 3]>,
    returns: bool,
}

impl Renderer<'_> {
    fn label_of(&self, block: CodeBlock) -> Label {
        Label(self.code.labels + block.as_u32())
    }

    fn operand_at(&self, place: Allocation) -> Operand {
        match place.as_reg() {
            Some(register) => register.into(),
            None => Operand::memory(-self.code.buffer_bytes - 8 * (place.index() as i32 + 1), FRAME),
        }
    }

    fn write_body(
        &mut self,
        block: CodeBlock,
        number: regalloc2::Block,
        linear: &Linear,
        output: &regalloc2::Output,
        mut prober: Option<&mut Prober>,
    ) {
        let start = self.draft.in_line.len();
        self.draft.position = Position::default();
        if let Some(prober) = &mut prober {
            self.draft.in_line.extend(prober.arrival(block).0);
        }
        for turn in output.block_insts_and_edits(linear, number) {
            let (bundle, places) = match turn {
                InstOrEdit::Edit(&Edit::Move { from, to }) => {
                    self.write_move(from, to);
                    continue;
                }
                InstOrEdit::Inst(turn) => (linear.turns[turn.index()].bundle, output.inst_allocs(turn)),
            };
            if let Some(bundle) = bundle {
                let probed = prober.as_mut().map(|prober| self.probed(prober, bundle, places));
                self.write_bundle(probed.as_ref().unwrap_or(bundle), places);
            } else if let Exit::Table(table) = &self.code.blocks[block].exit {
                let index = Reg::physical(places[0].as_reg().expect("the index is in a register"));
                let jump = asm!("lea {},%r11; add (%r11,{index},8),%r11; jmp *%r11", Operand::Table(table.label));
                self.draft.in_line.extend(jump.0);
            }
        }
        self.draft.bodies[block] = start..self.draft.in_line.len();
    }

    fn write_move(&mut self, from: Allocation, to: Allocation) {
        let is_float = |place: Allocation| place.as_reg().is_some_and(|register| register.class() == RegClass::Float);
        let mnemonic = match (is_float(from), is_float(to)) {
            (true, true) => Mnemonic::Movaps,
            (false, false) => Mnemonic::Mov,
            _ => Mnemonic::Movsd,
        };
        let operands = [self.operand_at(from), self.operand_at(to)];
        self.draft.in_line.push(Statement::Instruction(Instruction::new(mnemonic, operands)));
    }

    /// Puts each virtual register in its place.
    fn fill(&self, statement: &mut Statement, bundle: &Bundle, places: &[Allocation]) {
        let Statement::Instruction(instruction) = statement else { return };
        let allocated = |register: Reg| {
            let Some(register) = register.as_virtual() else { return register.into() };
            let index = bundle.operands.iter().position(|operand| operand.vreg() == register);
            self.operand_at(places[index.expect("each virtual register is an operand")])
        };
        for operand in instruction.operands_mut() {
            match operand {
                &mut Operand::Register { register, bits, .. } => *operand = allocated(register).low(bits),
                Operand::Memory { base, index, .. } => {
                    for register in std::iter::once(base).chain(index) {
                        *register = allocated(*register).as_register().expect("an address is in registers");
                    }
                }
                _ => {}
            }
        }
    }

    fn write_bundle(&mut self, bundle: &Bundle, places: &[Allocation]) {
        let (position, mut is_out_of_line) = (Some(bundle.position).filter(|it| it.is_known()), false);
        let line = Position { column: 0, ..bundle.position };
        if position.is_some() && std::mem::replace(&mut self.draft.position, line) != line {
            self.draft.in_line.push(Statement::Line(bundle.position));
        }
        for mut statement in bundle.template.0.iter().copied() {
            if let Statement::OutOfLine(begins) = statement {
                is_out_of_line = begins;
                self.draft.out_of_line.extend(position.filter(|_| begins).map(Statement::Line));
                continue;
            }
            self.fill(&mut statement, bundle, places);
            let out = if is_out_of_line { &mut self.draft.out_of_line } else { &mut self.draft.in_line };
            out.push(statement);
            if matches!(statement, Statement::Instruction(each) if each.callee().is_some_and(may_throw)) {
                out.extend(position.map(Statement::CallSite));
            }
        }
    }

    fn probed(&self, prober: &mut Prober, bundle: &Bundle, places: &[Allocation]) -> Bundle {
        let mut plain = bundle.template.0.clone();
        plain.iter_mut().for_each(|statement| self.fill(statement, bundle, places));
        prober.surround(bundle, places, &plain)
    }

    fn prologue(&self, spill_slots: usize) -> Template {
        let mut prologue = enter_frame();
        let mut size =
            ((self.code.buffer_bytes + self.code.outgoing_bytes) as usize + 8 * spill_slots).next_multiple_of(16);
        // No step may pass over the guard below the stack.
        let step = abi::STACK_GUARD_SIZE / 2;
        while size > step {
            prologue += asm!("sub ${step},%rsp; test %eax,(%rsp)");
            size -= step;
        }
        if size > 0 {
            prologue += asm!("sub ${size},%rsp");
        }
        prologue
    }

    /// Where a jump to each block may as well go, past the blocks that only jump on.
    fn destinations(&self, order: &[CodeBlock]) -> SecondaryMap<CodeBlock, Option<CodeBlock>> {
        let mut destinations = SecondaryMap::new();
        for &block in order[1..].iter().rev().filter(|&&block| self.draft.bodies[block].is_empty()) {
            if let Exit::Jump(to, _) = self.code.blocks[block].exit {
                let end = std::iter::successors(Some(to), |&each| destinations[each]).last();
                destinations[block] = end.filter(|&end| end != block);
            }
        }
        destinations
    }

    fn farewell(
        &self,
        block: CodeBlock,
        next: Option<CodeBlock>,
        resolve: impl Fn(CodeBlock) -> CodeBlock,
    ) -> Farewell {
        let (blocks, mut farewell, mut last) = (&self.code.blocks, Farewell::default(), None);
        let is_bare_return =
            |to: CodeBlock| self.draft.bodies[to].is_empty() && matches!(blocks[to].exit, Exit::Return(_));
        match blocks[block].exit {
            // A bare return is as short as a jump to it.
            Exit::Jump(to, _) if is_bare_return(resolve(to)) && next != Some(resolve(to)) => farewell.returns = true,
            Exit::Jump(to, _) => last = Some(resolve(to)),
            Exit::Branch(mut flag, to) => {
                let [mut taken, mut other] = to.map(resolve);
                // Of two jumps, the conditional one should close the loop.
                if next == Some(taken) || next != Some(other) && blocks[other].placement.is_aligned {
                    (flag, taken, other) = (!flag, other, taken);
                }
                match flag {
                    Flag::FloatEqual => farewell.jumps.push((Mnemonic::J(Flag::Parity), other)),
                    Flag::FloatNotEqual => farewell.jumps.push((Mnemonic::J(Flag::Parity), taken)),
                    _ => {}
                }
                farewell.jumps.push((Mnemonic::J(flag), taken));
                last = Some(other);
            }
            Exit::Return(_) => farewell.returns = true,
            Exit::Table(_) | Exit::Unreachable => {}
        }
        farewell.jumps.extend(last.filter(|&to| Some(to) != next).map(|to| (Mnemonic::Jmp, to)));
        farewell
    }

    fn write_blocks(&mut self, out: &mut Vec<Statement>, order: &[CodeBlock], epilogue: &Template) {
        let blocks = &self.code.blocks;
        let destinations = self.destinations(order);
        let resolve = |to: CodeBlock| std::iter::successors(Some(to), |&each| destinations[each]).last().unwrap_or(to);
        let mut order: Vec<CodeBlock> = order.iter().copied().filter(|&block| destinations[block].is_none()).collect();
        order[1..].sort_by_key(|&block| (blocks[block].placement.is_cold, blocks[block].placement.rotated_rank));

        let farewell_at = |index: usize| self.farewell(order[index], order.get(index + 1).copied(), resolve);
        let farewells: Vec<Farewell> = (0..order.len()).map(farewell_at).collect();
        let mut targets = EntitySet::new();
        targets.extend(farewells.iter().flat_map(|farewell| &farewell.jumps).map(|&(_, to)| to));
        let mut tables = Vec::new();
        for &block in &order {
            if let Exit::Table(table) = &blocks[block].exit {
                targets.extend(table.targets.iter().map(|&to| resolve(to)));
                tables.extend(self.table_words(table, resolve));
            }
        }

        for (&block, Farewell { jumps, returns }) in order.iter().zip(farewells) {
            if targets.contains(block) {
                let is_aligned = blocks[block].placement.is_aligned && order.len() <= MOST_BLOCKS_TO_ALIGN;
                out.extend(is_aligned.then_some(Statement::Align));
                out.push(Statement::Label(self.label_of(block)));
            }
            out.extend_from_slice(&self.draft.in_line[self.draft.bodies[block].clone()]);
            let jumps = jumps.into_iter().map(|(jump, to)| Instruction::new(jump, [self.label_of(to).into()]));
            out.extend(jumps.map(Statement::Instruction));
            match blocks[block].exit {
                _ if returns => out.extend_from_slice(&epilogue.0),
                Exit::Unreachable => out.extend(asm!("ud2").0),
                _ => {}
            }
        }
        self.draft.out_of_line.append(&mut tables);
    }

    fn table_words(&self, table: &JumpTable, resolve: impl Fn(CodeBlock) -> CodeBlock) -> Vec<Statement> {
        let to = |&entry: &usize| self.label_of(resolve(table.targets[entry]));
        let words = table.entries.iter().map(|entry| Statement::Distance { table: table.label, to: to(entry) });
        [Statement::Align, Statement::Label(table.label)].into_iter().chain(words).collect()
    }
}
