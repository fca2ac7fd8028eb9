//! The library's intrinsics. Their operands are already of the kinds that they need.

use playc_syntax::ast::{Expr, ExprKind};
use playc_syntax::{InlineIntrinsic, Intrinsic, Service};

use super::BodyBuilder;
use super::call::CallArguments;
use crate::graph_builder::analysis::literal;
use crate::graph_builder::keys::Properties;
use crate::ir::{Constant, FunctionTrait, KeyId, Kinds, NodeId, Op, Proof, PropertyKey, Prototype, ShapeKind};
use crate::tuning::{conditions, requires};

conditions! {
    "build":
    PROGRAM_KEEPS_ELEMENTS_PLAIN else "the program may redefine an element, or put one on a prototype";
    PROGRAM_KEEPS_MEMBERS else "the program may replace the member of a built-in";
}

impl<'a> BodyBuilder<'_, 'a> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &'a [Expr]) -> NodeId {
        if let Some(verdict) = self.verdict(intrinsic, operands) {
            return self.constant(Constant::Boolean(verdict));
        }
        if let (Intrinsic::Inline(InlineIntrinsic::Apply), [function, this, list]) = (intrinsic, operands)
            && let ExprKind::Array(items) = &list.kind
            && items.iter().all(|item| item.as_ref().is_some_and(|item| !item.spread))
        {
            let operands = [function, this].into_iter().chain(items.iter().flatten().map(|item| &item.value));
            let inputs: Vec<NodeId> = operands.map(|operand| self.expr(operand)).collect();
            return self.emit(Op::Call, &inputs);
        }
        let inputs: Vec<NodeId> = operands.iter().map(|operand| self.expr(operand)).collect();
        if !self.is_allowed(intrinsic) {
            let what = if matches!(intrinsic, Intrinsic::Big(_)) { "`BigInt`" } else { "reflection" };
            self.unsupported(&format!("{what} by a way that the program's text does not show"));
        }
        if self.block.is_none() {
            return self.undefined();
        }
        let op = match intrinsic {
            Intrinsic::Math(function) => Op::Math(function),
            Intrinsic::NewTyped(kind) => Op::NewSized(self.builder.typed_site(kind, self.position)),
            Intrinsic::Symbol(_) => unreachable!("it is known"),
            Intrinsic::Big(big) => return self.big_intrinsic(big, &inputs),
            Intrinsic::Service(Service::Hash) => {
                let plain = |body: &mut Self| body.emit(Op::Service(Service::Hash, None), &inputs);
                return self.if_big(inputs[0], |body| body.call_helper("$hashOfBig", &inputs), plain);
            }
            Intrinsic::Inline(inline) => return self.inline_intrinsic(inline, inputs),
            Intrinsic::Service(service) => {
                if service == Service::MakeProxy {
                    self.builder.reach_traps();
                }
                self.builder.module.has_views |= service == Service::View;
                let makes_array =
                    matches!(service, Service::Keys | Service::OwnKeys | Service::KnownKeys | Service::Arguments);
                Op::Service(service, makes_array.then(|| self.builder.array_site(self.position)))
            }
        };
        self.emit(op, &inputs)
    }

    /// The answer to a test that the program's text settles. Its operands are not built.
    fn verdict(&self, intrinsic: Intrinsic, operands: &[Expr]) -> Option<bool> {
        let (Intrinsic::Inline(test), openness) = (intrinsic, self.facts.openness()) else { return None };
        match test {
            InlineIntrinsic::Reflects => Some(openness.reflects),
            InlineIntrinsic::HasSymbols => Some(openness.has_symbols),
            InlineIntrinsic::HasBigInts => Some(openness.has_bigints),
            InlineIntrinsic::HasBuffers => Some(openness.has_buffers),
            InlineIntrinsic::HasStacks => Some(openness.has_stacks),
            InlineIntrinsic::Provides => Some(openness.provides),
            InlineIntrinsic::HasSloppyCode => Some(openness.is_sloppy),
            InlineIntrinsic::MayDetach => Some(openness.may_detach),
            InlineIntrinsic::DefinesReturn => Some(self.facts.program.tampering.defines_return()),
            InlineIntrinsic::IsProxy => (!openness.makes_proxies).then_some(false),
            InlineIntrinsic::HasPlainElements => {
                requires!(PROGRAM_KEEPS_ELEMENTS_PLAIN = !openness.reflects).then_some(true)
            }
            InlineIntrinsic::IsOriginal => {
                let is_symbol = matches!(literal(&operands[1]), Some(Constant::Symbol(_)));
                let is_open = if is_symbol { openness.has_symbols } else { openness.reflects };
                requires!(PROGRAM_KEEPS_MEMBERS = !is_open).then_some(true)
            }
            _ => None,
        }
    }

    /// Guards the verdicts on the program's text.
    fn is_allowed(&self, intrinsic: Intrinsic) -> bool {
        match intrinsic {
            Intrinsic::Big(_) => self.facts.openness().has_bigints,
            Intrinsic::Service(Service::NewSymbol) => self.facts.openness().has_symbols,
            Intrinsic::Service(Service::MakeProxy) => self.facts.openness().makes_proxies,
            Intrinsic::Service(Service::Redefine | Service::SetPrototype)
            | Intrinsic::Inline(InlineIntrinsic::CreateObject) => self.facts.openness().reflects,
            _ => true,
        }
    }

    fn inline_intrinsic(&mut self, intrinsic: InlineIntrinsic, mut inputs: Vec<NodeId>) -> NodeId {
        let op = match intrinsic {
            InlineIntrinsic::Reflects
            | InlineIntrinsic::HasSymbols
            | InlineIntrinsic::HasBigInts
            | InlineIntrinsic::HasBuffers
            | InlineIntrinsic::MayDetach
            | InlineIntrinsic::Provides
            | InlineIntrinsic::HasSloppyCode
            | InlineIntrinsic::HasStacks
            | InlineIntrinsic::DefinesReturn => {
                unreachable!("the text settles it")
            }
            InlineIntrinsic::IsArray => Op::Is(Kinds::ARRAY),
            InlineIntrinsic::IsTyped => Op::Is(Kinds::TYPED),
            InlineIntrinsic::NewArray => Op::NewSized(self.builder.array_site(self.position)),
            InlineIntrinsic::Push => Op::Push,
            InlineIntrinsic::Pop => Op::Pop,
            InlineIntrinsic::Shift => Op::Shift,
            InlineIntrinsic::CharCodeAt => Op::CharCodeAt,
            InlineIntrinsic::SameValue => return self.same(Op::SameValue, inputs[0], inputs[1]),
            InlineIntrinsic::IsExtensible => Op::IsExtensible,
            InlineIntrinsic::IsProxy => Op::IsProxy,
            InlineIntrinsic::IsConstructor => Op::HasTrait(FunctionTrait::Constructor),
            InlineIntrinsic::HasPlainElements => Op::Proved(Proof::PlainElements, None.into()),
            InlineIntrinsic::IsOriginal => Op::Proved(Proof::Original, self.literal_key(inputs.remove(1)).into()),
            InlineIntrinsic::GetWith => Op::GetKeyed,
            InlineIntrinsic::Define => Op::DefineKeyed,
            InlineIntrinsic::DefineHidden => {
                Op::DefineNamed { key: self.literal_key(inputs.remove(1)), enumerable: false }
            }
            InlineIntrinsic::NewBareObject => {
                Op::New(self.builder.site(ShapeKind::Plain, Prototype::None, &[], "object", self.position))
            }
            InlineIntrinsic::CreateObject => return self.record_inheriting(Some(inputs[0]), Properties::default()),
            InlineIntrinsic::Construct => {
                return self.construct_for(inputs[0], CallArguments::Spread(inputs[1]), inputs[2]);
            }
            InlineIntrinsic::Apply => Op::Apply,
            InlineIntrinsic::Lock => Op::Lock,
            InlineIntrinsic::Unlock => Op::Unlock,
            InlineIntrinsic::Parallel => Op::Parallel,
        };
        let node = self.emit(op, &inputs);
        if op.has_value() { node } else { self.undefined() }
    }

    fn literal_key(&mut self, key: NodeId) -> KeyId {
        let key = match self.graph.as_constant(key) {
            Some(Constant::String(name)) => PropertyKey::Public(name.clone()),
            Some(&Constant::Symbol(symbol)) => PropertyKey::Symbol(symbol),
            _ => unreachable!("the key is a literal"),
        };
        self.builder.module.intern_key(key)
    }
}
