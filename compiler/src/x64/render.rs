//! Writes a function whose registers are allocated: fills them in, and adds the frame and the jumps between blocks.

use std::ops::Range;

use cranelift_entity::{EntitySet, SecondaryMap};
use playc_runtime::abi;
use playc_syntax::Position;
use regalloc2::{Allocation, Edit, InstOrEdit, Output, RegClass};
use smallvec::SmallVec;

use super::allocate::{Linear, Turn};
use super::code::{Bundle, Code, CodeBlock, Exit};
use super::probe::Prober;
use super::template::*;

/// In one function, `as` takes quadratic time to settle jumps together with alignments.
const MOST_BLOCKS_TO_ALIGN: usize = 20_000;

pub fn render(code: &Code, linear: &Linear, output: &Output, mut prober: Option<Prober>) -> Vec<Statement> {
    let mut renderer = Renderer {
        code,
        has_frame: code.needs_frame || output.num_spillslots > 0,
        position: Position::default(),
        in_line: Vec::with_capacity(2 * linear.turns.len()),
        out_of_line: Vec::new(),
        bodies: SecondaryMap::with_capacity(code.blocks.len()),
    };
    for (number, &block) in linear.order.iter().enumerate() {
        let start = renderer.in_line.len();
        renderer.position = Position::default();
        if let Some(prober) = &mut prober {
            renderer.in_line.extend(prober.arrival(block).0);
        }
        for turn in output.block_insts_and_edits(linear, regalloc2::Block::new(number)) {
            match turn {
                InstOrEdit::Edit(&Edit::Move { from, to }) => renderer.write_move(from, to),
                InstOrEdit::Inst(turn) => {
                    if let Turn::Bundle(bundle) = linear.turns[turn.index()] {
                        let places = output.inst_allocs(turn);
                        let probed = prober.as_mut().map(|prober| renderer.probed(prober, bundle, places));
                        renderer.write_bundle(probed.as_ref().unwrap_or(bundle), places);
                    }
                }
            }
        }
        renderer.bodies[block] = start..renderer.in_line.len();
    }
    let mut all = Template::with_capacity(renderer.in_line.len() + renderer.out_of_line.len() + code.blocks.len() + 16);
    all.0.extend(linear.turns.iter().find_map(|turn| turn.position()).map(Statement::Line));
    all += renderer.prologue(output.num_spillslots);
    renderer.write_blocks(&mut all.0, &linear.order);
    all.0.append(&mut renderer.out_of_line);
    all.0.shrink_to_fit();
    all.0
}

impl Turn<'_> {
    fn position(self) -> Option<Position> {
        let Turn::Bundle(bundle) = self else { return None };
        Some(bundle.position).filter(|position| position.is_known())
    }
}

struct Renderer<'a> {
    code: &'a Code,
    has_frame: bool,
    /// The last that was written. Positions are known only with debug information.
    position: Position,
    in_line: Vec<Statement>,
    out_of_line: Vec<Statement>,
    /// Where each block's statements are in `in_line`.
    bodies: SecondaryMap<CodeBlock, Range<usize>>,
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

    fn write_move(&mut self, from: Allocation, to: Allocation) {
        let is_float = |place: Allocation| place.as_reg().is_some_and(|register| register.class() == RegClass::Float);
        let mnemonic = match (is_float(from), is_float(to)) {
            (true, true) => Mnemonic::Movaps,
            (false, false) => Mnemonic::Mov,
            _ => Mnemonic::Movsd,
        };
        let operands = [self.operand_at(from), self.operand_at(to)];
        self.in_line.push(Statement::Instruction(Instruction::new(mnemonic, operands)));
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
        if position.is_some() && std::mem::replace(&mut self.position, bundle.position) != bundle.position {
            self.in_line.push(Statement::Line(bundle.position));
        }
        for mut statement in bundle.template.0.iter().copied() {
            if let Statement::OutOfLine(begins) = statement {
                is_out_of_line = begins;
                self.out_of_line.extend(position.filter(|_| begins).map(Statement::Line));
                continue;
            }
            self.fill(&mut statement, bundle, places);
            let out = if is_out_of_line { &mut self.out_of_line } else { &mut self.in_line };
            out.push(statement);
            if matches!(statement, Statement::Instruction(each) if each.callee().is_some()) {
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
        if !self.has_frame {
            return Template::EMPTY;
        }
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
        for &block in order[1..].iter().rev().filter(|&&block| self.bodies[block].is_empty()) {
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
        let is_bare_return = |to: CodeBlock| self.bodies[to].is_empty() && matches!(blocks[to].exit, Exit::Return(_));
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
            Exit::Unreachable => {}
        }
        farewell.jumps.extend(last.filter(|&to| Some(to) != next).map(|to| (Mnemonic::Jmp, to)));
        farewell
    }

    fn write_blocks(&mut self, out: &mut Vec<Statement>, order: &[CodeBlock]) {
        let blocks = &self.code.blocks;
        let destinations = self.destinations(order);
        let resolve = |to: CodeBlock| std::iter::successors(Some(to), |&each| destinations[each]).last().unwrap_or(to);
        let mut order: Vec<CodeBlock> = order.iter().copied().filter(|&block| destinations[block].is_none()).collect();
        order[1..].sort_by_key(|&block| (blocks[block].placement.is_cold, blocks[block].placement.rotated_rank));

        let farewell_at = |index: usize| self.farewell(order[index], order.get(index + 1).copied(), resolve);
        let farewells: Vec<Farewell> = (0..order.len()).map(farewell_at).collect();
        let mut targets = EntitySet::new();
        targets.extend(farewells.iter().flat_map(|farewell| &farewell.jumps).map(|&(_, to)| to));
        let epilogue = if self.has_frame { leave_frame(&asm!("ret")) } else { asm!("ret") };

        for (&block, Farewell { jumps, returns }) in order.iter().zip(farewells) {
            if targets.contains(block) {
                let is_aligned = blocks[block].placement.is_aligned && order.len() <= MOST_BLOCKS_TO_ALIGN;
                out.extend(is_aligned.then_some(Statement::Align));
                out.push(Statement::Label(self.label_of(block)));
            }
            out.extend_from_slice(&self.in_line[self.bodies[block].clone()]);
            let jumps = jumps.into_iter().map(|(jump, to)| Instruction::new(jump, [self.label_of(to).into()]));
            out.extend(jumps.map(Statement::Instruction));
            match blocks[block].exit {
                _ if returns => out.extend_from_slice(&epilogue.0),
                Exit::Unreachable => out.extend(asm!("ud2").0),
                _ => {}
            }
        }
    }
}
