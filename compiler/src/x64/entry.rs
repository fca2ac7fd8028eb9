//! Generic entries, where the runtime calls a function with boxed arguments in memory.
//!
//! A function's entry only names the function. An adapter, which all functions of one signature share, does the rest.

use playc_runtime::abi::Entry;

use super::convert::conversion;
use super::program::Program;
use super::registers::{Place, places, result_register};
use super::render::{enter_frame, leave_frame};
use super::stubs::Stub;
use super::symbol::{Symbol, Symbols};
use super::template::{EXCEPTION, Reg, SCRATCH, UNDEFINED};
use crate::ir::{Function, FunctionId, Module, Repr};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    parameters: Vec<Repr>,
    result: Repr,
    throws: bool,
    /// The number of the shape of the array that the last parameter takes.
    rest: Option<u32>,
}

pub fn statements(program: &Program, id: FunctionId, symbols: &mut Symbols) -> String {
    let function = &program.module.functions[id];
    let mut statements = String::new();
    if id == Module::MAIN {
        statements += &format!("mov {UNDEFINED},%rdx; ");
    }
    for &(count, overload) in &function.overloads {
        statements += &format!("cmp ${count},%rcx; je {}; ", symbols.address(symbol(program, overload)));
    }
    if !is_entered(program, id) {
        return statements + "ud2";
    }
    let signature = Signature {
        parameters: program.parameters[id].clone(),
        result: function.result.repr,
        throws: function.effects.throws,
        rest: function.rest.map(|site| program.site_number(site)),
    };
    let (code, adapter) = (symbols.address(Symbol::Function(id)), symbols.stub(Stub::Adapter(signature)));
    statements + &format!("lea {code}(%rip),%rax; jmp {adapter}")
}

fn is_entered(program: &Program, id: FunctionId) -> bool {
    let function = &program.module.functions[id];
    id == Module::MAIN || function.is_live() && function.exposed
}

pub fn symbol(program: &Program, id: FunctionId) -> Symbol {
    let overloads = &program.module.functions[id].overloads;
    let is_needed = is_entered(program, id) || overloads.iter().any(|&(_, overload)| is_entered(program, overload));
    if is_needed { Symbol::Entry(id) } else { Symbol::Stub(Stub::Trap) }
}

/// What the adapter keeps below `rbp`, in this order: the registers that C expects to survive, then two words.
const SAVED: [&str; 4] = ["%rbx", "%r12", "%r13", "%r14"];
const TARGET: &str = "-40(%rbp)";
const REST: &str = "-48(%rbp)";

impl Signature {
    /// Takes the function's address in `rax`.
    pub fn adapter(&self, debug_info: bool) -> String {
        let places: Vec<Place> = places(self.parameters.iter().copied()).collect();
        let on_stack = places.iter().filter(|place| matches!(place, Place::Stack(_))).count();
        let mut steps = vec![enter_frame(debug_info).to_owned()];
        steps.extend(SAVED.map(|register| format!("push {register}")));
        steps.push(format!("push %rax; sub ${},%rsp", 8 + 8 * on_stack.next_multiple_of(2)));
        steps.push("mov %rsi,%rbx; mov %rdx,%r12; mov %rcx,%r13; mov %r8,%r14".into());
        let last = self.parameters.len() - 1;
        if let Some(shape) = self.rest.filter(|_| self.parameters[last] != Repr::Unused) {
            let skipped = last - Function::ARGUMENTS as usize;
            steps.push(format!("mov ${shape},%esi; lea -{skipped}(%r13),%rdx; lea {}(%r14),%rcx", 8 * skipped));
            steps.push(format!("call *{}@GOTPCREL(%rip); mov %rax,{REST}", Entry::ArrayFrom.symbol()));
        }
        for (index, (&repr, &place)) in self.parameters.iter().zip(&places).enumerate() {
            let (from, fetch) = match index as u32 {
                Function::CALLEE => (Repr::Object, "mov %rbx,%r11".into()),
                Function::THIS => (Repr::Boxed, "mov %r12,%r11".into()),
                _ if index == last && self.rest.is_some() => (Repr::Object, format!("mov {REST},%r11")),
                given => {
                    let given = given - Function::ARGUMENTS;
                    (
                        Repr::Boxed,
                        format!("mov {UNDEFINED},%r11; cmp ${given},%r13; jle 1f; mov {}(%r14),%r11; 1:", 8 * given),
                    )
                }
            };
            match place {
                Place::Register(register) => {
                    steps.extend([fetch, conversion(from, SCRATCH, repr, Reg::Physical(register), true)])
                }
                Place::Stack(offset) => {
                    let bits = if repr == Repr::Double { Repr::Boxed } else { repr };
                    steps.extend([
                        fetch,
                        conversion(from, SCRATCH, bits, SCRATCH, true),
                        format!("mov %r11,{offset}(%rsp)"),
                    ]);
                }
                Place::Nowhere => {}
            }
        }
        steps.push(format!("call *{TARGET}"));
        if self.throws {
            steps.push(format!("mov {EXCEPTION},%r11; je 2f"));
        }
        steps.push(conversion(self.result, Reg::Physical(result_register(self.result)), Repr::Boxed, SCRATCH, true));
        steps.push("2:; mov %r11,%rax".into());
        steps.extend(SAVED.iter().zip(1..).map(|(register, index)| format!("mov -{}(%rbp),{register}", 8 * index)));
        steps.push(leave_frame(debug_info, "ret"));
        steps.join("; ")
    }
}
