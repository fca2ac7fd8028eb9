//! Gives some values a *home* in the frame, where each is stored when it is made and fetched for each use.
//!
//! The allocator takes time for each value in each block that it lives through, which is quadratic in a function that
//! keeps thousands alive. After this step it sees a bounded number at any point, and none between two regions.

use std::collections::BTreeSet;

use playc_syntax::Position;
use regalloc2::{OperandKind, RegClass, VReg};
use smallvec::SmallVec;

use super::code::{Bundle, Code, CodeBlock, Exit};
use super::regions::Regions;
use super::template::*;
use crate::tuning::thresholds;

thresholds! {
    "x64":
    /// How many values the allocator is given at once. Those whose last use is furthest off make way.
    pub MOST_ALIVE = 128;
}

/// The virtual registers that should have a home.
pub fn choose(code: &Code, regions: &Regions) -> BTreeSet<usize> {
    let (mut chosen, most) = (BTreeSet::new(), MOST_ALIVE.get());
    // Time counts bundles. A value that lives round a loop is alive at its header, so back edges need no care.
    let (mut births, mut last_uses, mut now) = (Vec::new(), vec![0; code.registers], 0);
    let mut regions_of_birth = vec![0; code.registers];
    for region in regions.all() {
        for &block in &regions.order[region.clone()] {
            let data = &code.blocks[block];
            if regions.predecessors[block].iter().any(|&from| regions.indices[from] < region.start) {
                chosen.extend(data.parameters.iter().map(|parameter| parameter.vreg()));
            }
            let mut mention = |register: VReg, kind, now: u32| match kind {
                OperandKind::Def => {
                    births.push((now, register.vreg()));
                    regions_of_birth[register.vreg()] = region.start;
                }
                OperandKind::Use if regions_of_birth[register.vreg()] == region.start => {
                    last_uses[register.vreg()] = now
                }
                OperandKind::Use => _ = chosen.insert(register.vreg()),
            };
            data.parameters.iter().for_each(|&parameter| mention(parameter, OperandKind::Def, now));
            for operands in data.bundles.iter().map(|bundle| &bundle.operands[..]).chain([data.exit.operands()]) {
                now += 1;
                operands.iter().for_each(|operand| mention(operand.vreg(), operand.kind(), now));
            }
            data.exit.sent().iter().for_each(|&sent| mention(sent, OperandKind::Use, now));
        }
    }
    if births.len() > most && most_alive(&births, &last_uses, now) > most {
        let mut alive = BTreeSet::new();
        for (now, register) in births {
            while alive.first().is_some_and(|&(last_use, _)| last_use <= now) {
                alive.pop_first();
            }
            if !chosen.contains(&register) && alive.insert((last_uses[register], register)) && alive.len() > most {
                chosen.extend(alive.pop_last().map(|(_, register)| register));
            }
        }
    }
    chosen
}

/// At least the most that are alive at once.
fn most_alive(births: &[(u32, usize)], last_uses: &[u32], end: u32) -> usize {
    let mut changes = vec![0; end as usize + 2];
    for &(birth, register) in births {
        changes[birth as usize] += 1;
        changes[birth.max(last_uses[register]) as usize + 1] -= 1;
    }
    let (_, most) =
        changes.into_iter().fold((0isize, 0), |(alive, most), change: isize| (alive + change, most.max(alive)));
    most as usize
}

/// All that is added are moves, which keep the flags.
pub fn give(code: &mut Code, regions: &Regions, chosen: &BTreeSet<usize>) {
    code.needs_frame = true;
    let mut homes = vec![None; code.registers];
    chosen.iter().for_each(|&register| homes[register] = Some(code.reserve(8)));
    let mut mover = Mover { code, homes, out: Vec::new(), position: Position::default() };
    regions.order.iter().for_each(|&block| mover.rewrite(block));
    for block in mover.code.blocks.values_mut() {
        block.parameters.retain(|parameter| mover.homes[parameter.vreg()].is_none());
    }
}

struct Mover<'a> {
    code: &'a mut Code,
    /// As offsets from `rbp`.
    homes: Vec<Option<i32>>,
    out: Vec<Bundle>,
    position: Position,
}

fn move_for(register: VReg) -> Mnemonic {
    if register.class() == RegClass::Float { Mnemonic::Movsd } else { Mnemonic::Mov }
}

impl Mover<'_> {
    fn home(&self, register: VReg) -> Option<i32> {
        self.homes.get(register.vreg()).copied().flatten()
    }

    fn push(&mut self, template: Template, operand: Option<regalloc2::Operand>) {
        self.out.push(Bundle {
            template,
            operands: operand.into_iter().collect(),
            position: self.position,
            ..Bundle::default()
        });
    }

    /// A register that has the value here.
    fn fetch(&mut self, register: VReg) -> VReg {
        let Some(home) = self.home(register) else { return register };
        let copy = VReg::new(self.code.registers, register.class());
        self.code.registers += 1;
        self.push(asm!("{} {home}(%rbp),{}", move_for(copy), Reg::from(copy)), Some(regalloc2::Operand::reg_def(copy)));
        copy
    }

    fn store(&mut self, register: VReg, home: i32) {
        let template = asm!("{} {},{home}(%rbp)", move_for(register), Reg::from(register));
        self.push(template, Some(regalloc2::Operand::reg_use(register)));
    }

    fn copy(&mut self, from: i32, to: i32) {
        self.push(asm!("mov {from}(%rbp),%r11; mov %r11,{to}(%rbp)"), None);
    }

    /// Gives each register that is replaced, and its copy.
    fn fetch_uses(&mut self, operands: &mut [regalloc2::Operand]) -> SmallVec<[(VReg, VReg); 2]> {
        let mut copies = SmallVec::<[(VReg, VReg); 2]>::new();
        for operand in operands.iter_mut().filter(|operand| operand.kind() == OperandKind::Use) {
            let register = operand.vreg();
            if self.home(register).is_some() {
                let known = copies.iter().find(|&&(original, _)| original == register).copied();
                let (_, copy) = known.unwrap_or_else(|| (register, self.fetch(register)));
                copies.push((register, copy));
                *operand = regalloc2::Operand::new(copy, operand.constraint(), operand.kind(), operand.pos());
            }
        }
        copies
    }

    fn rewrite(&mut self, block: CodeBlock) {
        let bundles = std::mem::take(&mut self.code.blocks[block].bundles);
        self.out.reserve_exact(bundles.len());
        for mut bundle in bundles {
            self.position = bundle.position;
            for (register, copy) in self.fetch_uses(&mut bundle.operands) {
                bundle.template.operands_mut().for_each(|operand| operand.rename(register.into(), copy.into()));
            }
            let results = bundle.operands.iter().filter(|operand| operand.kind() == OperandKind::Def);
            let stores: SmallVec<[_; 2]> = results.filter_map(|it| Some((it.vreg(), self.home(it.vreg())?))).collect();
            self.out.push(bundle);
            stores.into_iter().for_each(|(register, home)| self.store(register, home));
        }
        let mut exit = std::mem::take(&mut self.code.blocks[block].exit);
        self.fetch_uses(exit.operands_mut());
        if let Exit::Jump(to, sent) = &mut exit {
            *sent = self.send(*to, sent);
        }
        let data = &mut self.code.blocks[block];
        (data.exit, data.bundles) = (exit, std::mem::take(&mut self.out));
    }

    /// Fills the homes of a block's parameters, and gives what is sent to the others.
    fn send(&mut self, to: CodeBlock, sent: &[VReg]) -> Vec<VReg> {
        let parameters = self.code.blocks[to].parameters.clone();
        let (mut kept, mut stores, mut copies) = (Vec::new(), Vec::new(), Vec::new());
        for (parameter, &value) in parameters.into_iter().zip(sent) {
            match (self.home(value), self.home(parameter)) {
                (_, None) => kept.push(self.fetch(value)),
                (None, Some(home)) => stores.push((value, home)),
                (Some(from), Some(home)) => copies.extend((from != home).then_some((from, home))),
            }
        }
        // Round a loop, one parameter may be sent the old value of another.
        let overwritten: BTreeSet<i32> = stores.iter().map(|it| it.1).chain(copies.iter().map(|it| it.1)).collect();
        for (from, _) in copies.iter_mut().filter(|(from, _)| overwritten.contains(from)) {
            let aside = self.code.reserve(8);
            self.copy(std::mem::replace(from, aside), aside);
        }
        stores.into_iter().for_each(|(value, home)| self.store(value, home));
        copies.into_iter().for_each(|(from, home)| self.copy(from, home));
        kept
    }
}
