//! Machine code in SSA form, before registers are allocated.
//!
//! The allocator sees a template as one instruction, a *bundle*. The first mention of a virtual register defines it.
//! Jumps within a template go only forward, so a result may share a register with the inputs unless one is read by a
//! later statement.

use cranelift_entity::{PrimaryMap, entity_impl};
use indexmap::IndexSet;
use playc_syntax::Position;
use regalloc2::{Operand, OperandConstraint, OperandKind, OperandPos, PReg, PRegSet, RegClass, VReg};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::probe::Attribution;
use super::registers::Clobbers;
use super::template::{FRAME, Flag, Label, Mnemonic, Reg, Statement, Template};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CodeBlock(u32);
entity_impl!(CodeBlock);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Bundle {
    pub template: Template,
    pub operands: SmallVec<[Operand; 4]>,
    pub clobbers: Clobbers,
    /// It stays even if nothing uses its results.
    pub matters: bool,
    pub position: Position,
    /// Known only in a traced program.
    pub origin: Option<Attribution>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum Exit {
    Jump(CodeBlock, Vec<VReg>),
    /// On the flags that the last instruction left. The allocator's moves keep them.
    Branch(Flag, [CodeBlock; 2]),
    Table(Box<JumpTable>),
    Return(SmallVec<[Operand; 2]>),
    #[default]
    Unreachable,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct JumpTable {
    pub label: Label,
    pub index: Operand,
    /// Each once.
    pub targets: Vec<CodeBlock>,
    /// Which of the targets each index leads to.
    pub entries: Vec<usize>,
}

impl JumpTable {
    pub fn new(label: Label, index: VReg, entries: &[CodeBlock]) -> Self {
        let mut targets = IndexSet::<_, FxBuildHasher>::default();
        let entries = entries.iter().map(|&target| targets.insert_full(target).0).collect();
        Self { label, index: Operand::reg_use(index), targets: targets.into_iter().collect(), entries }
    }
}

impl Exit {
    pub fn successors(&self) -> &[CodeBlock] {
        match self {
            Exit::Jump(to, _) => std::slice::from_ref(to),
            Exit::Branch(_, to) => to,
            Exit::Table(table) => &table.targets,
            Exit::Return(_) | Exit::Unreachable => &[],
        }
    }

    /// What a jump gives the parameters of its target.
    pub fn sent(&self) -> &[VReg] {
        if let Exit::Jump(_, sent) = self { sent } else { &[] }
    }

    pub fn operands(&self) -> &[Operand] {
        match self {
            Exit::Return(results) => results,
            Exit::Table(table) => std::slice::from_ref(&table.index),
            Exit::Jump(..) | Exit::Branch(..) | Exit::Unreachable => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Operand] {
        match self {
            Exit::Return(results) => results,
            Exit::Table(table) => std::slice::from_mut(&mut table.index),
            Exit::Jump(..) | Exit::Branch(..) | Exit::Unreachable => &mut [],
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
    pub bundles: Vec<Bundle>,
    pub exit: Exit,
    pub placement: Placement,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Code {
    pub blocks: PrimaryMap<CodeBlock, BlockData>,
    pub registers: usize,
    pub labels: u32,
    pub needs_frame: bool,
    /// The frame's objects and homes lie in this many bytes below `rbp`. Spill slots come next, then outgoing arguments.
    pub buffer_bytes: i32,
    pub outgoing_bytes: i32,
}

impl Code {
    /// Room in the frame, as an offset from `rbp`.
    pub fn reserve(&mut self, bytes: i32) -> i32 {
        self.buffer_bytes += bytes;
        -self.buffer_bytes
    }
}

#[derive(Clone, Copy)]
enum Standing {
    /// Yet to be defined, in any register.
    Free,
    /// Yet to be defined, in place of this one.
    Tied(VReg),
    Fixed(PReg),
    Defined,
}

/// Makes the operands of a bundle from the mentions of virtual registers in its statements.
#[derive(Default)]
struct Mentions {
    operands: SmallVec<[Operand; 4]>,
    /// The results so far, each with its operand and the statement that first writes it.
    results: SmallVec<[(u32, u32); 4]>,
    last_read: usize,
}

impl Mentions {
    #[inline]
    fn add(&mut self, statement: usize, register: VReg, standing: Standing, may_spill: bool) {
        let Self { operands, results, last_read } = self;
        let wanted = if may_spill { OperandConstraint::Any } else { OperandConstraint::Reg };
        if let Some(known) = operands.iter_mut().find(|operand| operand.vreg() == register) {
            if known.constraint() == OperandConstraint::Any {
                *known = Operand::new(register, wanted, known.kind(), known.pos());
            }
            if known.kind() == OperandKind::Use {
                *last_read = statement;
            }
            return;
        }
        match standing {
            Standing::Defined => {
                operands.push(Operand::new(register, wanted, OperandKind::Use, OperandPos::Early));
                *last_read = statement;
            }
            Standing::Free => {
                results.push((operands.len() as u32, statement as u32));
                operands.push(Operand::new(register, wanted, OperandKind::Def, OperandPos::Late));
            }
            Standing::Tied(source) => {
                operands.push(Operand::reg_use(source));
                operands.push(Operand::reg_reuse_def(register, operands.len() - 1));
            }
            Standing::Fixed(physical) => operands.push(Operand::reg_fixed_def_at_start(register, physical)),
        }
    }

    #[inline]
    fn into_operands(mut self) -> SmallVec<[Operand; 4]> {
        for &(index, _) in self.results.iter().filter(|&&(_, written)| (written as usize) < self.last_read) {
            let late = &mut self.operands[index as usize];
            *late = Operand::new(late.vreg(), late.constraint(), OperandKind::Def, OperandPos::Early);
        }
        self.operands
    }
}

#[derive(Default)]
pub struct CodeBuilder {
    pub code: Code,
    registers: Vec<Standing>,
    current: CodeBlock,
    pub position: Position,
    pub origin: Option<Attribution>,
    /// Whether the bundles now being added have effects.
    pub matters: bool,
}

pub fn virtual_of(register: Reg) -> VReg {
    register.as_virtual().expect("a scratch register holds no value of the graph")
}

impl CodeBuilder {
    fn declare(&mut self, class: RegClass, state: Standing) -> Reg {
        let register = VReg::new(self.registers.len(), class);
        self.registers.push(state);
        register.into()
    }

    pub fn register(&mut self, class: RegClass) -> Reg {
        self.declare(class, Standing::Free)
    }

    pub fn general(&mut self) -> Reg {
        self.register(RegClass::Int)
    }

    pub fn float(&mut self) -> Reg {
        self.register(RegClass::Float)
    }

    /// The result of a two-address instruction: it starts with the value of `source`.
    pub fn copy_of(&mut self, source: Reg) -> Reg {
        self.declare(source.class(), Standing::Tied(virtual_of(source)))
    }

    /// A result or temporary that is in this register, which then holds no input.
    pub fn fixed(&mut self, register: PReg) -> Reg {
        self.declare(register.class(), Standing::Fixed(register))
    }

    pub fn label(&mut self) -> Label {
        self.code.labels += 1;
        Label(self.code.labels - 1)
    }

    pub fn block(&mut self, placement: Placement) -> CodeBlock {
        self.code.blocks.push(BlockData { placement, ..BlockData::default() })
    }

    pub fn parameter(&mut self, block: CodeBlock, class: RegClass) -> Reg {
        let register = self.declare(class, Standing::Defined);
        self.code.blocks[block].parameters.push(virtual_of(register));
        register
    }

    pub fn switch_to(&mut self, block: CodeBlock) {
        self.current = block;
    }

    pub fn current_block(&self) -> CodeBlock {
        self.current
    }

    fn current(&mut self) -> &mut BlockData {
        &mut self.code.blocks[self.current]
    }

    /// A block that follows the current one.
    pub fn continuation(&mut self) -> CodeBlock {
        let placement = Placement { is_aligned: false, ..self.current().placement };
        self.block(placement)
    }

    pub fn exit(&mut self, exit: Exit) {
        self.current().exit = exit;
    }

    /// Room in the frame, as an offset from `rbp`.
    pub fn buffer(&mut self, bytes: i32) -> i32 {
        self.code.reserve(bytes)
    }

    pub fn push(&mut self, template: Template) -> &mut Bundle {
        let mut mentions = Mentions::default();
        for (index, statement) in template.0.iter().enumerate() {
            let Statement::Instruction(instruction) = statement else { continue };
            self.code.needs_frame |= instruction.mnemonic == Mnemonic::Call;
            instruction.each_register(|register, may_spill| {
                self.code.needs_frame |= register == FRAME;
                if let Some(register) = register.as_virtual() {
                    let standing = std::mem::replace(&mut self.registers[register.vreg()], Standing::Defined);
                    mentions.add(index, register, standing, may_spill);
                }
            });
        }
        let operands = mentions.into_operands();
        let matters = self.matters || operands.iter().all(|operand| operand.kind() == OperandKind::Use);
        let Self { position, origin, .. } = *self;
        let bundle = Bundle { template, operands, matters, position, origin, clobbers: Clobbers::default() };
        self.current().bundles.push_mut(bundle)
    }

    /// Makes sure that the collector finds this pointer up to here.
    pub fn keep_alive(&mut self, pointer: Reg) {
        self.push(Template::EMPTY).operands.push(Operand::any_use(virtual_of(pointer)));
    }

    /// A bundle whose inputs and results are in given registers, and which may overwrite others.
    pub fn push_fixed(
        &mut self,
        template: Template,
        inputs: &[(Reg, PReg)],
        results: &[PReg],
        mut clobbers: PRegSet,
    ) -> Regs {
        let defined: Regs = results.iter().map(|result| self.declare(result.class(), Standing::Defined)).collect();
        let matters = self.matters;
        let bundle = self.push(template);
        bundle.matters &= matters || results.is_empty();
        bundle.operands.extend(inputs.iter().map(|&(input, at)| Operand::reg_fixed_use(virtual_of(input), at)));
        for (&result, &at) in defined.iter().zip(results) {
            bundle.operands.push(Operand::reg_fixed_def(virtual_of(result), at));
            clobbers.remove(at);
        }
        bundle.clobbers = Clobbers::new(clobbers);
        defined
    }

    pub fn finish(mut self) -> Code {
        self.code.registers = self.registers.len();
        self.code
    }
}

pub type Regs = SmallVec<[Reg; 2]>;
