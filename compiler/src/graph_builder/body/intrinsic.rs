//! The library's intrinsics. Their operands are already of the kinds that they need.

use playc_syntax::ast::{Expr, ExprKind};
use playc_syntax::{InlineIntrinsic, Intrinsic, Service};

use super::BodyBuilder;
use crate::ir::{Constant, Kinds, NodeId, Op, PropertyKey, Prototype, ShapeKind};

impl<'a> BodyBuilder<'_, 'a> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &'a [Expr]) -> NodeId {
        if let (Intrinsic::Inline(InlineIntrinsic::Apply), [function, this, list]) = (intrinsic, operands)
            && let ExprKind::Array(items) = &list.kind
            && items.iter().all(|item| item.as_ref().is_some_and(|item| !item.spread))
        {
            let operands = [function, this].into_iter().chain(items.iter().flatten().map(|item| &item.value));
            let inputs: Vec<NodeId> = operands.map(|operand| self.expr(operand)).collect();
            return self.emit(Op::Call, &inputs);
        }
        let mut inputs: Vec<NodeId> = operands.iter().map(|operand| self.expr(operand)).collect();
        if self.block.is_none() {
            return self.undefined();
        }
        let op = match intrinsic {
            Intrinsic::Math(function) => Op::Math(function),
            Intrinsic::NewTyped(kind) => Op::NewSized(self.builder.typed_site(kind, self.position)),
            Intrinsic::Inline(inline) => self.inline_operation(inline, &mut inputs),
            Intrinsic::Service(service) => {
                let makes_array = matches!(service, Service::Keys | Service::Arguments);
                Op::Service(service, makes_array.then(|| self.builder.array_site(self.position)))
            }
        };
        let node = self.emit(op, &inputs);
        if op.has_value() { node } else { self.undefined() }
    }

    fn inline_operation(&mut self, intrinsic: InlineIntrinsic, inputs: &mut Vec<NodeId>) -> Op {
        match intrinsic {
            InlineIntrinsic::IsArray => Op::Is(Kinds::ARRAY),
            InlineIntrinsic::IsTyped => Op::Is(Kinds::TYPED),
            InlineIntrinsic::NewArray => Op::NewSized(self.builder.array_site(self.position)),
            InlineIntrinsic::Push => Op::Push,
            InlineIntrinsic::Pop => Op::Pop,
            InlineIntrinsic::Shift => Op::Shift,
            InlineIntrinsic::CharCodeAt => Op::CharCodeAt,
            InlineIntrinsic::SameValue => Op::SameValue,
            InlineIntrinsic::IsFrozen => Op::IsFrozen,
            InlineIntrinsic::Define => Op::DefineKeyed,
            InlineIntrinsic::DefineHidden => {
                let Some(Constant::String(name)) = self.graph.as_constant(inputs.remove(1)) else {
                    unreachable!("the key of `$defineHidden` is a literal")
                };
                let key = self.builder.module.intern_key(PropertyKey::Public(name.clone()));
                Op::DefineNamed { key, enumerable: false }
            }
            InlineIntrinsic::NewBareObject => {
                Op::New(self.builder.site(ShapeKind::Plain, Prototype::None, &[], "object", self.position))
            }
            InlineIntrinsic::Apply => Op::Apply,
            InlineIntrinsic::Lock => Op::Lock,
            InlineIntrinsic::Unlock => Op::Unlock,
            InlineIntrinsic::Parallel => Op::Parallel,
        }
    }
}
