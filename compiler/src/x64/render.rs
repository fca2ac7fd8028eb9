//! Writes a function whose registers are allocated. Only the blanks for labels and symbols remain.

use std::fmt::Write;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use playc_runtime::abi;
use playc_syntax::Position;
use regalloc2::{Allocation, Edit, InstOrEdit, Output, RegClass};

use super::allocate::{Linear, Step};
use super::code::{Block, Code, Exit, Instruction};
use super::probe::Prober;
use super::registers;
use super::template::{Blank, Condition, Label, pieces, write_blank};

/// In one function, `as` takes quadratic time to settle jumps together with alignments.
const MOST_BLOCKS_TO_ALIGN: usize = 20_000;

/// Sets up a frame, with what an unwinder needs to know of it.
pub fn enter_frame(debug_info: bool) -> &'static str {
    match debug_info {
        true => "push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp,-16; mov %rsp,%rbp; .cfi_def_cfa_register %rbp",
        false => "push %rbp; mov %rsp,%rbp",
    }
}

/// Leaves a frame, and then runs `last`.
pub fn leave_frame(debug_info: bool, last: &str) -> String {
    match debug_info {
        true => format!(".cfi_remember_state; leave; .cfi_def_cfa %rsp,8; {last}; .cfi_restore_state"),
        false => format!("leave; {last}"),
    }
}

/// Puts each statement of a template on a line of its own.
pub fn write_lines(text: &mut String, statements: &str) {
    for statement in statements.split([';']).map(str::trim_ascii).filter(|statement| !statement.is_empty()) {
        if !statement.ends_with(':') {
            text.push('\t');
        }
        text.push_str(statement);
        text.push('\n');
    }
}

pub fn render(code: &Code, linear: &Linear, output: &Output, debug_info: bool, mut prober: Option<Prober>) -> String {
    let mut renderer = Renderer {
        code,
        has_frame: code.needs_frame || output.num_spillslots > 0,
        debug_info,
        labels: code.labels + code.blocks.len() as u32,
        position: Position::default(),
        out_of_line: String::new(),
        call_sites: String::new(),
        parts: Default::default(),
    };
    let mut bodies = SecondaryMap::<Block, String>::new();
    for (number, &block) in linear.order.iter().enumerate() {
        renderer.position = Position::default();
        if let Some(prober) = &mut prober {
            write_lines(&mut bodies[block], &prober.arrival(block));
        }
        for step in output.block_insts_and_edits(linear, regalloc2::Block::new(number)) {
            match step {
                InstOrEdit::Edit(&Edit::Move { from, to }) => renderer.write_move(&mut bodies[block], from, to),
                InstOrEdit::Inst(step) => {
                    if let Step::Instruction(instruction) = linear.steps[step.index()] {
                        let places = output.inst_allocs(step);
                        let probed = prober.as_mut().map(|prober| renderer.probed(prober, instruction, places));
                        renderer.write_instruction(&mut bodies[block], probed.as_ref().unwrap_or(instruction), places);
                    }
                }
            }
        }
    }
    let mut text = String::new();
    if let Some(first) = linear.steps.iter().find_map(|step| step.position()) {
        write_lines(&mut text, &location(first));
    }
    renderer.write_prologue(&mut text, output.num_spillslots);
    renderer.write_blocks(&mut text, &linear.order, &bodies);
    text += &renderer.out_of_line;
    if !renderer.call_sites.is_empty() {
        let _ = write!(text, "\t.pushsection {CALL_SITES}\n{}\t.popsection\n", renderer.call_sites);
    }
    text
}

/// The subsection in which the rows of [`abi::Site`] gather.
pub const CALL_SITES: &str = ".rodata,1";

fn location(position: Position) -> String {
    format!(".loc {} {}", position.file.index() + 1, position.line)
}

impl Step<'_> {
    fn position(self) -> Option<Position> {
        let Step::Instruction(instruction) = self else { return None };
        Some(instruction.position).filter(|position| position.is_known())
    }
}

struct Renderer<'a> {
    code: &'a Code,
    has_frame: bool,
    debug_info: bool,
    labels: u32,
    /// The last that was written. Positions are known only with debug information.
    position: Position,
    out_of_line: String,
    call_sites: String,
    /// Room for what an instruction has in line and out of line.
    parts: [String; 2],
}

impl Renderer<'_> {
    fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    fn label_of(&self, block: Block) -> Label {
        Label(self.code.labels + block.as_u32())
    }

    fn write_place(&self, text: &mut String, place: Allocation, bits: usize) {
        match place.as_reg() {
            Some(register) => text.push_str(registers::name(register, bits)),
            None => _ = write!(text, "-{}(%rbp)", self.code.buffer_bytes as usize + 8 * (place.index() + 1)),
        }
    }

    fn write_move(&self, text: &mut String, from: Allocation, to: Allocation) {
        let is_float = |place: Allocation| place.as_reg().is_some_and(|register| register.class() == RegClass::Float);
        text.push_str(match (is_float(from), is_float(to)) {
            (true, true) => "\tmovaps ",
            (false, false) => "\tmov ",
            _ => "\tmovsd ",
        });
        self.write_place(text, from, 64);
        text.push(',');
        self.write_place(text, to, 64);
        text.push('\n');
    }

    fn write_instruction(&mut self, text: &mut String, instruction: &Instruction, places: &[Allocation]) {
        let (mut parts, mut part) = (std::mem::take(&mut self.parts), 0);
        parts.iter_mut().for_each(String::clear);
        for (plain, blank) in pieces(&instruction.template) {
            let filled = &mut parts[part];
            filled.push_str(plain);
            match blank {
                Some(Blank::Register { number, bits, .. }) => {
                    let index = instruction.operands.iter().position(|operand| operand.vreg().vreg() == number);
                    self.write_place(filled, places[index.expect("each blank is an operand")], bits);
                }
                Some(Blank::Label(number)) => _ = write_blank(filled, number.into(), 'l'),
                Some(Blank::Symbol(symbol)) => _ = write_blank(filled, symbol.as_u32().into(), 's'),
                Some(Blank::Word(bits)) => _ = write_blank(filled, bits, 'k'),
                Some(Blank::OutOfLine(begins)) => {
                    filled.push(';');
                    part = usize::from(begins);
                }
                None => {}
            }
        }
        let position = instruction.position;
        if position.is_known() {
            parts = parts.map(|part| self.mark_calls(&part, position));
            if std::mem::replace(&mut self.position, position) != position {
                write_lines(text, &location(position));
            }
            if !parts[1].is_empty() {
                write_lines(&mut self.out_of_line, &location(position));
            }
        }
        write_lines(text, &parts[0]);
        write_lines(&mut self.out_of_line, &parts[1]);
        self.parts = parts;
    }

    fn probed(&mut self, prober: &mut Prober, instruction: &Instruction, places: &[Allocation]) -> Instruction {
        let (mut text, earlier) = (String::new(), self.out_of_line.len());
        self.write_instruction(&mut text, instruction, places);
        text.extend(self.out_of_line.drain(earlier..));
        prober.surround(instruction, places, &text)
    }

    /// Notes the line of each call, for the report of an uncaught error.
    fn mark_calls(&mut self, statements: &str, position: Position) -> String {
        let mark = |statement: &str| {
            if !statement.trim_ascii().starts_with("call ") {
                return statement.to_owned();
            }
            let label = self.new_label();
            let _ = writeln!(self.call_sites, "\t.long {label}-.,{},{}", position.file.index(), position.line);
            format!("{statement}; {label}:")
        };
        statements.split(';').map(mark).collect::<Vec<_>>().join(";")
    }

    fn write_prologue(&self, text: &mut String, spill_slots: usize) {
        if !self.has_frame {
            return;
        }
        write_lines(text, enter_frame(self.debug_info));
        let mut size =
            ((self.code.buffer_bytes + self.code.outgoing_bytes) as usize + 8 * spill_slots).next_multiple_of(16);
        // No step may pass over the guard below the stack.
        let step = abi::STACK_GUARD_SIZE / 2;
        while size > step {
            write_lines(text, &format!("sub ${step},%rsp; test %eax,(%rsp)"));
            size -= step;
        }
        if size > 0 {
            let _ = writeln!(text, "\tsub ${size},%rsp");
        }
    }

    /// Where a jump to each block may as well go, past the blocks that only jump on.
    fn destinations(
        &self,
        order: &[Block],
        bodies: &SecondaryMap<Block, String>,
    ) -> SecondaryMap<Block, Option<Block>> {
        let mut destinations = SecondaryMap::new();
        for &block in order[1..].iter().rev().filter(|&&block| bodies[block].is_empty()) {
            if let Exit::Jump(to, _) = self.code.blocks[block].exit {
                let end = std::iter::successors(Some(to), |&each| destinations[each]).last();
                destinations[block] = end.filter(|&end| end != block);
            }
        }
        destinations
    }

    fn write_blocks(&mut self, text: &mut String, order: &[Block], bodies: &SecondaryMap<Block, String>) {
        let blocks = &self.code.blocks;
        let destinations = self.destinations(order, bodies);
        let resolve = |to: Block| std::iter::successors(Some(to), |&each| destinations[each]).last().unwrap_or(to);
        let mut order: Vec<Block> = order.iter().copied().filter(|&block| destinations[block].is_none()).collect();
        order[1..].sort_by_key(|&block| (blocks[block].placement.is_cold, blocks[block].placement.rotated_rank));

        let is_bare_return = |block: Block| bodies[block].is_empty() && matches!(blocks[block].exit, Exit::Return(_));
        let mut targets = EntitySet::new();
        let mut exits = Vec::with_capacity(order.len());
        for (index, &block) in order.iter().enumerate() {
            let next = order.get(index + 1).copied();
            let mut jumps = Vec::new();
            let (mut last, mut returns) = (None, false);
            match blocks[block].exit {
                // A bare return is as short as a jump to it.
                Exit::Jump(to, _) if is_bare_return(resolve(to)) && next != Some(resolve(to)) => returns = true,
                Exit::Jump(to, _) => last = Some(resolve(to)),
                Exit::Branch(mut condition, to) => {
                    let [mut taken, mut other] = to.map(resolve);
                    // Of two jumps, the conditional one should close the loop.
                    if next == Some(taken) || next != Some(other) && blocks[other].placement.is_aligned {
                        (condition, taken, other) = (!condition, other, taken);
                    }
                    match condition {
                        Condition::FloatEqual => jumps.push(("jp".to_owned(), other)),
                        Condition::FloatNotEqual => jumps.push(("jp".to_owned(), taken)),
                        _ => {}
                    }
                    jumps.push((format!("j{condition}"), taken));
                    last = Some(other);
                }
                Exit::Return(_) => returns = true,
                Exit::Unreachable => {}
            }
            jumps.extend(last.filter(|&to| Some(to) != next).map(|to| ("jmp".to_owned(), to)));
            jumps.iter().for_each(|&(_, to)| _ = targets.insert(to));
            exits.push((jumps, returns));
        }

        for (&block, (jumps, returns)) in order.iter().zip(exits) {
            if targets.contains(block) {
                let is_aligned = blocks[block].placement.is_aligned && order.len() <= MOST_BLOCKS_TO_ALIGN;
                let alignment = if is_aligned { "\t.p2align 4\n" } else { "" };
                let _ = writeln!(text, "{alignment}{}:", self.label_of(block));
            }
            text.push_str(&bodies[block]);
            jumps.into_iter().for_each(|(jump, to)| _ = writeln!(text, "\t{jump} {}", self.label_of(to)));
            match blocks[block].exit {
                _ if returns && self.has_frame => write_lines(text, &leave_frame(self.debug_info, "ret")),
                _ if returns => text.push_str("\tret\n"),
                Exit::Unreachable => text.push_str("\tud2\n"),
                _ => {}
            }
        }
    }
}
