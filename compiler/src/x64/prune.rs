//! Readies machine code for the allocator. Selection offers each value in every form that it comes in, and leaves it to
//! this step to drop the forms that nobody took.

use cranelift_entity::{EntityRef, SecondaryMap};
use regalloc2::{OperandKind, VReg};

use super::code::{Block, BlockData, Code, Exit, Instruction, Placement};

pub fn prune(code: &mut Code) {
    let predecessors = reachable_predecessors(code);
    for (block, data) in code.blocks.iter_mut().skip(1) {
        if predecessors[block].is_empty() {
            *data = BlockData::default();
        }
    }
    remove_unused(code, &predecessors);
    split_critical_edges(code, &predecessors);
}

pub type Predecessors = SecondaryMap<Block, Vec<Block>>;

pub fn reachable_predecessors(code: &Code) -> Predecessors {
    let mut predecessors = Predecessors::new();
    let mut pending = vec![Block::new(0)];
    while let Some(block) = pending.pop() {
        for &successor in code.blocks[block].exit.successors() {
            if predecessors[successor].is_empty() {
                pending.push(successor);
            }
            predecessors[successor].push(block);
        }
    }
    predecessors
}

fn operands(instruction: &Instruction, kind: OperandKind) -> impl Iterator<Item = VReg> {
    instruction.operands.iter().filter(move |operand| operand.kind() == kind).map(|operand| operand.vreg())
}

fn remove_unused(code: &mut Code, predecessors: &Predecessors) {
    #[derive(Clone, Copy)]
    enum Definition<'a> {
        Instruction(&'a Instruction),
        Parameter(Block, usize),
    }
    let mut definitions = vec![None; code.registers];
    let mut pending = Vec::new();
    for (block, data) in &code.blocks {
        for (index, parameter) in data.parameters.iter().enumerate() {
            definitions[parameter.vreg()] = Some(Definition::Parameter(block, index));
        }
        for instruction in &data.instructions {
            for result in operands(instruction, OperandKind::Def) {
                definitions[result.vreg()] = Some(Definition::Instruction(instruction));
            }
            if instruction.matters {
                pending.extend(operands(instruction, OperandKind::Use));
            }
        }
        if let Exit::Return(Some(result)) = data.exit {
            pending.push(result.vreg());
        }
    }
    let mut used = vec![false; code.registers];
    while let Some(register) = pending.pop() {
        used[register.vreg()] = true;
        match definitions[register.vreg()].take() {
            Some(Definition::Instruction(instruction)) => pending.extend(operands(instruction, OperandKind::Use)),
            Some(Definition::Parameter(block, index)) => {
                let exits = predecessors[block].iter().map(|&from| &code.blocks[from].exit);
                pending.extend(
                    exits.filter_map(|exit| if let Exit::Jump(_, sent) = exit { Some(sent[index]) } else { None }),
                );
            }
            None => {}
        }
    }
    for block in code.blocks.keys() {
        let data = &mut code.blocks[block];
        data.instructions
            .retain(|each| each.matters || operands(each, OperandKind::Def).any(|result| used[result.vreg()]));
        let kept: Vec<bool> = data.parameters.iter().map(|parameter| used[parameter.vreg()]).collect();
        data.parameters.retain(|parameter| used[parameter.vreg()]);
        for &from in &predecessors[block] {
            if let Exit::Jump(_, sent) = &mut code.blocks[from].exit {
                let mut kept = kept.iter();
                sent.retain(|_| kept.next() == Some(&true));
            }
        }
    }
}

fn split_critical_edges(code: &mut Code, predecessors: &Predecessors) {
    for block in code.blocks.keys() {
        let Exit::Branch(condition, mut targets) = code.blocks[block].exit else { continue };
        for target in targets.iter_mut().filter(|target| predecessors[**target].len() > 1) {
            let from = code.blocks[block].placement;
            let is_cold = from.is_cold || code.blocks[*target].placement.is_cold;
            let placement = Placement { is_cold, is_aligned: false, ..from };
            *target =
                code.blocks.push(BlockData { exit: Exit::Jump(*target, Vec::new()), placement, ..Default::default() });
        }
        code.blocks[block].exit = Exit::Branch(condition, targets);
    }
}
