//! Machine code in SSA form, before registers are allocated. An instruction is a template of one or more statements.
//!
//! A template's operands are read off its text: the first mention of a virtual register defines it. Jumps within a
//! template go only forward, so a result may share a register with the inputs unless one is read by a later statement.

use cranelift_entity::{PrimaryMap, entity_impl};
use playc_syntax::Position;
use regalloc2::{Operand, OperandConstraint, OperandKind, OperandPos, PReg, PRegSet, RegClass, VReg};
use smallvec::SmallVec;

use super::probe::Origin;
use super::template::{Blank, Condition, Label, Reg, pieces};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub template: String,
    pub operands: SmallVec<[Operand; 4]>,
    pub clobbers: PRegSet,
    /// It stays even if nothing uses its results.
    pub matters: bool,
    pub position: Position,
    /// Known only in a traced program.
    pub origin: Option<Origin>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum Exit {
    Jump(Block, Vec<VReg>),
    /// On the flags that the last instruction left. The allocator's moves keep them.
    Branch(Condition, [Block; 2]),
    Return(Option<Operand>),
    #[default]
    Unreachable,
}

impl Exit {
    pub fn successors(&self) -> &[Block] {
        match self {
            Exit::Jump(to, _) => std::slice::from_ref(to),
            Exit::Branch(_, to) => to,
            Exit::Return(_) | Exit::Unreachable => &[],
        }
    }
}

/// Where a block goes in the text.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    pub is_cold: bool,
    /// Its place in an order that has each loop together, after its header.
    pub rank: u32,
    /// The same, but for the rotation of loops.
    pub rotated_rank: u32,
    pub is_aligned: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BlockData {
    pub parameters: Vec<VReg>,
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
    pub placement: Placement,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Code {
    pub blocks: PrimaryMap<Block, BlockData>,
    pub registers: usize,
    pub labels: u32,
    pub needs_frame: bool,
    /// The frame's objects lie in this many bytes below `rbp`. Spill slots come next, then outgoing arguments.
    pub buffer_bytes: i32,
    pub outgoing_bytes: i32,
}

#[derive(Clone, Copy)]
enum State {
    /// Yet to be defined, in any register.
    Free,
    /// Yet to be defined, in place of this one.
    Tied(VReg),
    Fixed(PReg),
    Defined,
}

#[derive(Default)]
pub struct Builder {
    pub code: Code,
    registers: Vec<(VReg, State)>,
    current: Block,
    pub position: Position,
    pub origin: Option<Origin>,
    /// Whether the instructions now being added have effects.
    pub matters: bool,
}

pub fn virtual_of(register: Reg) -> VReg {
    let Reg::Virtual(register) = register else { unreachable!("a scratch register holds no value of the graph") };
    register
}

impl Builder {
    fn declare(&mut self, class: RegClass, state: State) -> Reg {
        let register = VReg::new(self.registers.len(), class);
        self.registers.push((register, state));
        Reg::Virtual(register)
    }

    pub fn register(&mut self, class: RegClass) -> Reg {
        self.declare(class, State::Free)
    }

    pub fn general(&mut self) -> Reg {
        self.register(RegClass::Int)
    }

    pub fn float(&mut self) -> Reg {
        self.register(RegClass::Float)
    }

    /// The result of a two-address instruction: it starts with the value of `source`.
    pub fn copy_of(&mut self, source: Reg) -> Reg {
        self.declare(source.class(), State::Tied(virtual_of(source)))
    }

    /// A result or temporary that is in this register, which then holds no input.
    pub fn fixed(&mut self, register: PReg) -> Reg {
        self.declare(register.class(), State::Fixed(register))
    }

    pub fn label(&mut self) -> Label {
        self.code.labels += 1;
        Label(self.code.labels - 1)
    }

    pub fn block(&mut self, placement: Placement) -> Block {
        self.code.blocks.push(BlockData { placement, ..BlockData::default() })
    }

    pub fn parameter(&mut self, block: Block, class: RegClass) -> Reg {
        let register = self.declare(class, State::Defined);
        self.code.blocks[block].parameters.push(virtual_of(register));
        register
    }

    pub fn switch_to(&mut self, block: Block) {
        self.current = block;
    }

    pub fn current_block(&self) -> Block {
        self.current
    }

    fn current(&mut self) -> &mut BlockData {
        &mut self.code.blocks[self.current]
    }

    /// A block that follows the current one.
    pub fn continuation(&mut self) -> Block {
        let placement = Placement { is_aligned: false, ..self.current().placement };
        self.block(placement)
    }

    pub fn exit(&mut self, exit: Exit) {
        self.current().exit = exit;
    }

    /// Room in the frame, as an offset from `rbp`.
    pub fn buffer(&mut self, bytes: i32) -> i32 {
        self.code.buffer_bytes += bytes;
        -self.code.buffer_bytes
    }

    pub fn push(&mut self, template: String) -> &mut Instruction {
        let mut operands = SmallVec::<[Operand; 4]>::new();
        // The results so far, each with its operand and the statement that first writes it.
        let mut results = SmallVec::<[(usize, usize); 4]>::new();
        let (mut statement, mut last_read) = (0, 0);
        for (text, blank) in pieces(&template) {
            statement += usize::from(text.bytes().any(|byte| byte == b';'));
            let Some(Blank::Register { number, may_spill, .. }) = blank else { continue };
            let (register, state) = self.registers[number];
            let wanted = if may_spill { OperandConstraint::Any } else { OperandConstraint::Reg };
            let known = operands.iter().position(|operand| operand.vreg() == register);
            if let Some(index) = known {
                let old = operands[index];
                if old.constraint() == OperandConstraint::Any {
                    operands[index] = Operand::new(register, wanted, old.kind(), old.pos());
                }
                if old.kind() == OperandKind::Use {
                    last_read = statement;
                }
                continue;
            }
            match state {
                State::Defined => {
                    operands.push(Operand::new(register, wanted, OperandKind::Use, OperandPos::Early));
                    last_read = statement;
                }
                State::Free => {
                    results.push((operands.len(), statement));
                    operands.push(Operand::new(register, wanted, OperandKind::Def, OperandPos::Late));
                }
                State::Tied(source) => {
                    operands.extend([Operand::reg_use(source), Operand::reg_reuse_def(register, operands.len())]);
                }
                State::Fixed(physical) => operands.push(Operand::reg_fixed_def_at_start(register, physical)),
            }
            self.registers[number].1 = State::Defined;
        }
        for (index, _) in results.into_iter().filter(|&(_, written)| written < last_read) {
            let late = operands[index];
            operands[index] = Operand::new(late.vreg(), late.constraint(), OperandKind::Def, OperandPos::Early);
        }
        self.code.needs_frame |= template.contains("call ") || template.contains("%rbp");
        let matters = self.matters || operands.iter().all(|operand| operand.kind() == OperandKind::Use);
        let Self { position, origin, .. } = *self;
        let instruction = Instruction { template, operands, matters, position, origin, clobbers: PRegSet::empty() };
        self.current().instructions.push_mut(instruction)
    }

    /// Makes sure that the collector finds this pointer up to here.
    pub fn keep_alive(&mut self, pointer: Reg) {
        self.push(String::new()).operands.push(Operand::any_use(virtual_of(pointer)));
    }

    /// An instruction whose inputs and results are in given registers, and which may overwrite others.
    pub fn push_fixed(
        &mut self,
        template: String,
        inputs: &[(Reg, PReg)],
        results: &[PReg],
        clobbers: PRegSet,
    ) -> Regs {
        let defined: Regs = results.iter().map(|result| self.declare(result.class(), State::Defined)).collect();
        let matters = self.matters;
        let instruction = self.push(template);
        instruction.matters &= matters || results.is_empty();
        instruction.clobbers = clobbers;
        instruction.operands.extend(inputs.iter().map(|&(input, at)| Operand::reg_fixed_use(virtual_of(input), at)));
        for (&result, &at) in defined.iter().zip(results) {
            instruction.operands.push(Operand::reg_fixed_def(virtual_of(result), at));
            instruction.clobbers.remove(at);
        }
        defined
    }

    pub fn finish(mut self) -> Code {
        self.code.registers = self.registers.len();
        self.code
    }
}

pub type Regs = SmallVec<[Reg; 2]>;
