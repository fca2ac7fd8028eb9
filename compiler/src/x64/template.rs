//! Templates: short runs of statements, which [`asm!`] writes.

pub(super) use playc_asm::asm;
use playc_runtime::abi;
use playc_syntax::Position;

pub use super::instruction::{Address, Flag, Import, Instruction, Label, Mnemonic, Operand, Reg, Word};
use super::registers;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Statement {
    Instruction(Instruction),
    Label(Label),
    /// Pads to a multiple of 16 bytes.
    Align,
    /// A word of a jump table: how far it is from the table to the label.
    Distance {
        table: Label,
        to: Label,
    },

    // For debuggers, and for the report of an uncaught error.
    Line(Position),
    /// Follows a call.
    CallSite(Position),
    Frame(FrameNote),

    // These are gone once a function is rendered.
    /// Whether the statements that follow are moved to the end of the function.
    OutOfLine(bool),
    /// The scratch register holds the value that the notes of a traced function have under this number.
    Holds(u32),
}

/// What an unwinder must know at a point.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FrameNote {
    Pushed,
    Entered,
    /// Control comes here with a frame that other code has entered.
    Inherited,
    Leaving,
    Left,
    /// What follows is within the frame again.
    Resumed,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Template(pub Vec<Statement>);

impl Template {
    pub const EMPTY: Self = Self(Vec::new());

    pub fn with_capacity(statements: usize) -> Self {
        Self(Vec::with_capacity(statements))
    }

    #[must_use]
    pub fn instruction<const N: usize>(mut self, mnemonic: Mnemonic, operands: [Operand; N]) -> Self {
        self.0.push(Statement::Instruction(Instruction::new(mnemonic, operands)));
        self
    }

    #[must_use]
    pub fn label(mut self, label: Label) -> Self {
        self.0.push(Statement::Label(label));
        self
    }

    #[must_use]
    pub fn then(mut self, more: &Self) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }

    /// The same statements, but moved to the end of the function.
    #[must_use]
    pub fn out_of_line(mut self) -> Self {
        self.0.insert(0, Statement::OutOfLine(true));
        self.0.push(Statement::OutOfLine(false));
        self
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.0.iter().filter_map(|each| if let Statement::Instruction(each) = each { Some(each) } else { None })
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        let all = self.0.iter_mut();
        let all = all.filter_map(|each| if let Statement::Instruction(each) = each { Some(each) } else { None });
        all.flat_map(Instruction::operands_mut)
    }
}

impl From<Statement> for Template {
    fn from(statement: Statement) -> Self {
        Self(vec![statement])
    }
}

impl std::ops::AddAssign for Template {
    fn add_assign(&mut self, more: Self) {
        self.0.extend_from_slice(&more.0);
    }
}

impl FromIterator<Template> for Template {
    fn from_iter<I: IntoIterator<Item = Template>>(parts: I) -> Self {
        parts.into_iter().reduce(|all, part| all.then(&part)).unwrap_or_default()
    }
}

fn frame_note(note: FrameNote) -> Template {
    Statement::Frame(note).into()
}

pub fn enter_frame() -> Template {
    asm!("push %rbp; {}; mov %rsp,%rbp; {}", frame_note(FrameNote::Pushed), frame_note(FrameNote::Entered))
}

/// Leaves a frame, and then runs `last`.
pub fn leave_frame(last: &Template) -> Template {
    let [leaving, left, resumed] = [FrameNote::Leaving, FrameNote::Left, FrameNote::Resumed].map(frame_note);
    asm!("{leaving}; leave; {left}; {last}; {resumed}")
}

pub const SCRATCH: Reg = Reg::physical(registers::R11);
pub const FLOAT_SCRATCH: Reg = Reg::physical(registers::XMM15);
pub const FRAME: Reg = Reg::named("%rbp");
pub const STACK: Reg = Reg::named("%rsp");

pub const UNDEFINED: Word = Word(abi::UNDEFINED);
pub const NULL: Word = Word(abi::NULL);
pub const FALSE: Word = Word(abi::FALSE);
pub const TRUE: Word = Word(abi::TRUE);
pub const HOLE: Word = Word(abi::HOLE);
pub const EXCEPTION: Word = Word(abi::EXCEPTION);
pub const INT_UNDEFINED: Word = Word(abi::INT_UNDEFINED as u64);
pub const SYMBOL_TAG: Word = Word(abi::TAG_SYMBOL << abi::TAG_SHIFT);
pub const STRING_TAG: Word = Word(abi::TAG_STRING << abi::TAG_SHIFT);
pub const OBJECT_TAG: Word = Word(abi::TAG_OBJECT << abi::TAG_SHIFT);
pub const POINTER_MASK: Word = Word(abi::POINTER_MASK);

/// What an instruction can read.
#[derive(Clone, Copy)]
pub enum SourceOperand {
    Register(Reg),
    Immediate(i32),
    Word(Word),
    /// The word at this address.
    At(Address),
}

impl SourceOperand {
    pub fn of_bits(bits: u64) -> Self {
        i32::try_from(bits as i64).map_or(Self::Word(Word(bits)), Self::Immediate)
    }

    /// The element with this index of the array at `base`.
    pub fn scaled(self, base: Reg, size: i32) -> Operand {
        match self {
            SourceOperand::Immediate(index) => Operand::memory(index * size, base),
            SourceOperand::Register(index) => Operand::indexed(0, base, index, size as u8),
            SourceOperand::Word(_) | SourceOperand::At(_) => unreachable!("an index is never in memory"),
        }
    }
}

impl From<SourceOperand> for Operand {
    fn from(source: SourceOperand) -> Self {
        match source {
            SourceOperand::Register(register) => register.into(),
            SourceOperand::Immediate(value) => Self::Immediate(value.into()),
            SourceOperand::Word(word) => word.into(),
            SourceOperand::At(address) => Self::At(address, 0),
        }
    }
}
