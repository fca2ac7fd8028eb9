//! Generic entries, where a function is called with boxed arguments in memory. See [the
//! conventions](playc_runtime::abi).

use playc_runtime::abi::Entry;
use regalloc2::PReg;

use super::convert::conversion;
use super::program::ProgramFacts;
use super::registers::{self, Passing, places, result_register};
use super::stubs::Stub;
use super::symbol::{Symbol, Symbols};
use super::template::*;
use crate::ir::{Function, FunctionId, Module, Repr};

/// None of them takes a parameter, and C preserves them all.
pub const CALLEE: PReg = registers::find("%rbx").0;
pub const THIS: PReg = registers::find("%r12").0;
pub const COUNT: Reg = Reg::named("%r13");
pub const LIST: Reg = Reg::named("%r14");

pub fn statements(program: &ProgramFacts, id: FunctionId, symbols: &mut Symbols) -> Template {
    let function = &program.module.functions[id];
    let mut steps = Template::EMPTY;
    for &(count, overload) in &function.overloads {
        steps += asm!("cmp ${count},{COUNT}; je {}", symbols.address(symbol(program, overload)));
    }
    if !is_entered(program, id) {
        return asm!("{steps}; ud2");
    }
    let (parameters, code) = (&program.parameters[id], symbols.address(Symbol::Function(id)));
    let on_stack = places(parameters.iter().copied()).filter(|place| matches!(place, Passing::Stack(_))).count();
    let rest = function.rest.filter(|_| parameters.last() != Some(&Repr::Unused));
    let arguments = arguments(parameters, rest.is_some());
    if on_stack == 0 && rest.is_none() && function.result.repr == Repr::Boxed && function.effects.throws {
        return asm!("{steps}; {arguments}; jmp {code}");
    }
    steps += enter_frame();
    if on_stack > 0 || rest.is_some() {
        steps += asm!("sub ${},%rsp", 8 * (on_stack + 1).next_multiple_of(2));
    }
    if let Some(site) = rest {
        let (shape, skipped) = (program.site_number(site), parameters.len() - 1 - Function::ARGUMENTS as usize);
        steps +=
            asm!("mov %r15,%rdi; mov ${shape},%esi; lea -{skipped}({COUNT}),%rdx; lea {}({LIST}),%rcx", 8 * skipped);
        steps += asm!("call *{}; mov %rax,{REST}", Entry::ArrayFrom);
    }
    let (repr, thrown) = (function.result.repr, Label(0));
    let check = if function.effects.throws { asm!("je {thrown}") } else { Template::EMPTY };
    let boxing = conversion(repr, Reg::physical(result_register(repr)), Repr::Boxed, SCRATCH, true);
    steps += asm!("{arguments}; call {code}; {check}; {boxing}; mov %r11,%rax; test %rsp,%rsp; {thrown}:");
    steps.then(&leave_frame(&asm!("ret")))
}

fn is_entered(program: &ProgramFacts, id: FunctionId) -> bool {
    let function = &program.module.functions[id];
    id == Module::MAIN || function.is_live() && function.exposed
}

pub fn symbol(program: &ProgramFacts, id: FunctionId) -> Symbol {
    let overloads = &program.module.functions[id].overloads;
    let is_needed = is_entered(program, id) || overloads.iter().any(|&(_, overload)| is_entered(program, overload));
    if is_needed { Symbol::Entry(id) } else { Symbol::Stub(Stub::Trap) }
}

const REST: Operand = Operand::memory(-8, FRAME);

/// Statements that put each argument where the function takes it.
fn arguments(parameters: &[Repr], has_rest: bool) -> Template {
    let mut steps = Template::EMPTY;
    for (index, (&repr, place)) in parameters.iter().zip(places(parameters.iter().copied())).enumerate() {
        // A double goes on the stack as its bits.
        let (repr, target) = match place {
            Passing::Register(register) => (repr, Reg::physical(register)),
            Passing::Stack(_) => (if repr == Repr::Double { Repr::Boxed } else { repr }, SCRATCH),
            Passing::Nowhere => continue,
        };
        let boxed = if repr == Repr::Double { SCRATCH } else { target };
        steps += match index as u32 {
            Function::CALLEE => conversion(Repr::Object, Reg::physical(CALLEE), repr, target, true),
            Function::THIS => conversion(Repr::Boxed, Reg::physical(THIS), repr, target, true),
            _ if has_rest && index + 1 == parameters.len() => {
                asm!("mov {REST},{COUNT}; {}", conversion(Repr::Object, COUNT, repr, target, true))
            }
            index => {
                let (given, missing) = (index - Function::ARGUMENTS, Label(index));
                let fetch = asm!("cmp ${given},{COUNT}; jle {missing}; mov {}({LIST}),{boxed}; {missing}:", 8 * given);
                asm!("mov {UNDEFINED},{boxed}; {fetch}; {}", conversion(Repr::Boxed, boxed, repr, target, true))
            }
        };
        if let Passing::Stack(offset) = place {
            steps += asm!("mov %r11,{offset}(%rsp)");
        }
    }
    steps
}
