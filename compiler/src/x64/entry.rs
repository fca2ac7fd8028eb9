//! Generic entries, where the runtime calls a function with boxed arguments in memory.
//!
//! A function's entry only names the function. An adapter, which all functions of one signature share, does the rest.

use playc_runtime::abi::Entry;

use super::convert::conversion;
use super::program::ProgramFacts;
use super::registers::{Passing, places, result_register};
use super::stubs::Stub;
use super::symbol::{Symbol, Symbols};
use super::template::*;
use crate::ir::{Function, FunctionId, Module, Repr};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AdapterSignature {
    parameters: Vec<Repr>,
    result: Repr,
    throws: bool,
    /// The number of the shape of the array that the last parameter takes.
    rest: Option<u32>,
}

pub fn statements(program: &ProgramFacts, id: FunctionId, symbols: &mut Symbols) -> Template {
    let function = &program.module.functions[id];
    let mut statements = Template::EMPTY;
    if id == Module::MAIN {
        statements += asm!("mov {UNDEFINED},%rdx");
    }
    for &(count, overload) in &function.overloads {
        statements += asm!("cmp ${count},%rcx; je {}", symbols.address(symbol(program, overload)));
    }
    if !is_entered(program, id) {
        return asm!("{statements}; ud2");
    }
    let signature = AdapterSignature {
        parameters: program.parameters[id].clone(),
        result: function.result.repr,
        throws: function.effects.throws,
        rest: function.rest.map(|site| program.site_number(site)),
    };
    let (code, adapter) = (symbols.address(Symbol::Function(id)), symbols.stub(Stub::Adapter(signature)));
    asm!("{statements}; lea {code}(%rip),%rax; jmp {adapter}")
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

/// What the adapter keeps below `rbp`, in this order: the registers that C expects to survive, then two words.
const SAVED: [Reg; 4] = [Reg::named("%rbx"), Reg::named("%r12"), Reg::named("%r13"), Reg::named("%r14")];
const TARGET: Operand = Operand::memory(-40, FRAME);
const REST: Operand = Operand::memory(-48, FRAME);

impl AdapterSignature {
    /// Takes the function's address in `rax`.
    pub fn adapter(&self) -> Template {
        let places: Vec<Passing> = places(self.parameters.iter().copied()).collect();
        let on_stack = places.iter().filter(|place| matches!(place, Passing::Stack(_))).count();
        let mut steps = enter_frame();
        steps += SAVED.into_iter().map(|register| asm!("push {register}")).collect();
        steps += asm!("push %rax; sub ${},%rsp", 8 + 8 * on_stack.next_multiple_of(2));
        steps += asm!("mov %rsi,%rbx; mov %rdx,%r12; mov %rcx,%r13; mov %r8,%r14");
        let last = self.parameters.len() - 1;
        if let Some(shape) = self.rest.filter(|_| self.parameters[last] != Repr::Unused) {
            let skipped = last - Function::ARGUMENTS as usize;
            steps += asm!("mov ${shape},%esi; lea -{skipped}(%r13),%rdx; lea {}(%r14),%rcx", 8 * skipped);
            steps += asm!("call *{}; mov %rax,{REST}", Entry::ArrayFrom);
        }
        for (index, (&repr, &place)) in self.parameters.iter().zip(&places).enumerate() {
            let (from, fetch) = match index as u32 {
                Function::CALLEE => (Repr::Object, asm!("mov %rbx,%r11")),
                Function::THIS => (Repr::Boxed, asm!("mov %r12,%r11")),
                _ if index == last && self.rest.is_some() => (Repr::Object, asm!("mov {REST},%r11")),
                index => {
                    let (given, missing) = (index - Function::ARGUMENTS, Label(index));
                    let fetch = asm!("cmp ${given},%r13; jle {missing}; mov {}(%r14),%r11; {missing}:", 8 * given);
                    (Repr::Boxed, asm!("mov {UNDEFINED},%r11; {fetch}"))
                }
            };
            steps += match place {
                Passing::Register(register) => {
                    asm!("{fetch}; {}", conversion(from, SCRATCH, repr, Reg::physical(register), true))
                }
                Passing::Stack(offset) => {
                    let bits = if repr == Repr::Double { Repr::Boxed } else { repr };
                    asm!("{fetch}; {}; mov %r11,{offset}(%rsp)", conversion(from, SCRATCH, bits, SCRATCH, true))
                }
                Passing::Nowhere => Template::EMPTY,
            };
        }
        steps += asm!("call *{TARGET}");
        let done = Label(0);
        if self.throws {
            steps += asm!("mov {EXCEPTION},%r11; je {done}");
        }
        steps += conversion(self.result, Reg::physical(result_register(self.result)), Repr::Boxed, SCRATCH, true);
        steps += asm!("{done}:; mov %r11,%rax");
        steps += SAVED.into_iter().zip(1..).map(|(register, at)| asm!("mov -{}(%rbp),{register}", 8 * at)).collect();
        steps.then(&leave_frame(&asm!("ret")))
    }
}
