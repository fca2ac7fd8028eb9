//! Readies machine code for the allocator. Selection offers each value in every form that it comes in, and leaves it to
//! this step to drop the forms that nobody took.

use cranelift_entity::{EntityRef, PrimaryMap};
use regalloc2::{OperandKind, VReg};
use smallvec::SmallVec;

use super::code::{BlockData, Bundle, Code, CodeBlock, Exit, Placement};
use super::symbol::{Symbol, Symbols};
use super::template::{Address, Operand};

/// Gives the symbols that are still referred to.
pub fn prune(code: &mut Code, symbols: Symbols) -> Vec<Symbol> {
    let predecessors = reachable_predecessors(code);
    for (block, data) in code.blocks.iter_mut().skip(1) {
        if predecessors[block].is_empty() {
            *data = BlockData::default();
        }
    }
    remove_unused(code, &predecessors);
    split_critical_edges(code, &predecessors);
    renumber_addresses(code, &symbols.into_list())
}

fn renumber_addresses(code: &mut Code, symbols: &[Symbol]) -> Vec<Symbol> {
    let (mut kept, mut numbers) = (Vec::new(), vec![None; symbols.len()]);
    let bundles = code.blocks.values_mut().flat_map(|block| &mut block.bundles);
    for operand in bundles.flat_map(|bundle| bundle.template.operands_mut()) {
        if let Operand::Symbol(address) | Operand::At(address, _) = operand {
            *address = *numbers[address.index()].get_or_insert_with(|| {
                kept.push(symbols[address.index()].clone());
                Address::new(kept.len() - 1)
            });
        }
    }
    kept
}

pub type Predecessors = PrimaryMap<CodeBlock, SmallVec<[CodeBlock; 4]>>;

pub fn reachable_predecessors(code: &Code) -> Predecessors {
    let mut predecessors: Predecessors = code.blocks.values().map(|_| SmallVec::new()).collect();
    let mut pending = vec![CodeBlock::new(0)];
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

fn operands(bundle: &Bundle, kind: OperandKind) -> impl Iterator<Item = VReg> {
    bundle.operands.iter().filter(move |operand| operand.kind() == kind).map(|operand| operand.vreg())
}

fn remove_unused(code: &mut Code, predecessors: &Predecessors) {
    #[derive(Clone, Copy)]
    enum Definer<'a> {
        Bundle(&'a Bundle),
        Parameter(CodeBlock, usize),
    }
    let mut definitions = vec![None; code.registers];
    let mut pending = Vec::new();
    for (block, data) in &code.blocks {
        for (index, parameter) in data.parameters.iter().enumerate() {
            definitions[parameter.vreg()] = Some(Definer::Parameter(block, index));
        }
        for bundle in &data.bundles {
            for result in operands(bundle, OperandKind::Def) {
                definitions[result.vreg()] = Some(Definer::Bundle(bundle));
            }
            if bundle.matters {
                pending.extend(operands(bundle, OperandKind::Use));
            }
        }
        pending.extend(data.exit.operands().iter().map(|operand| operand.vreg()));
    }
    let mut used = vec![false; code.registers];
    while let Some(register) = pending.pop() {
        used[register.vreg()] = true;
        match definitions[register.vreg()].take() {
            Some(Definer::Bundle(bundle)) => pending.extend(operands(bundle, OperandKind::Use)),
            Some(Definer::Parameter(block, index)) => {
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
        data.bundles.retain(|each| each.matters || operands(each, OperandKind::Def).any(|result| used[result.vreg()]));
        if data.parameters.iter().all(|parameter| used[parameter.vreg()]) {
            continue;
        }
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
        let mut exit = std::mem::take(&mut code.blocks[block].exit);
        let targets = match &mut exit {
            Exit::Branch(_, targets) => &mut targets[..],
            Exit::Table(table) => &mut table.targets,
            Exit::Jump(..) | Exit::Return(_) | Exit::Unreachable => &mut [],
        };
        for target in targets.iter_mut().filter(|target| predecessors[**target].len() > 1) {
            let from = code.blocks[block].placement;
            let is_cold = from.is_cold || code.blocks[*target].placement.is_cold;
            let placement = Placement { is_cold, is_aligned: false, ..from };
            *target =
                code.blocks.push(BlockData { exit: Exit::Jump(*target, Vec::new()), placement, ..Default::default() });
        }
        code.blocks[block].exit = exit;
    }
}
