//! Functions.
//!
//! A function can call only what was complete before it began, and itself with a smaller depth. Callbacks, the only
//! functions that travel as values, are too poor to afford a call of one. So every call returns.

use crate::Feature;
use crate::generator::{Generator, Situation};
use crate::grammar::Demands;
use crate::layout::braced;
use crate::scope::BindingKind;
use crate::types::Type;

/// What calling a callback costs: more than the body of one may spend.
pub(crate) const CALLBACK_COST: u32 = 60;
const DEAREST_FUNCTION: u32 = 900;
/// The most runs of a recursive function's body for one call from outside.
const RECURSION_TURNS: u32 = 4;

pub(crate) struct Signature {
    pub parameters: Vec<Type>,
    /// How many parameters have no default.
    pub required: usize,
    pub result: Type,
    /// It writes only its own variables, so tasks may call it.
    pub isolated: bool,
    pub throws: bool,
}

impl Signature {
    pub fn demands(&self, cost: u32) -> Demands {
        Demands { cost, effect: !self.isolated, throws: self.throws }
    }

    /// The holes for the first `count` arguments.
    pub fn holes(&self, count: usize) -> Vec<String> {
        self.parameters[..count].iter().map(|ty| ty.hole()).collect()
    }
}

impl Generator {
    pub fn signature(&mut self, most_parameters: usize) -> Signature {
        let count = if self.tries(Feature::ManyArguments, 10) {
            self.dice.between(7, 12)
        } else {
            self.dice.between(most_parameters / 3, most_parameters)
        };
        Signature {
            parameters: (0..count).map(|_| self.any_type()).collect(),
            required: if count > 0 && self.tries(Feature::DefaultParameters, 25) { count / 2 } else { count },
            result: self.any_type(),
            isolated: self.dice.percent(25),
            throws: false,
        }
    }

    /// Runs `write` as the inside of a function that may spend `limit`, and returns also what a call costs.
    pub fn in_function<T>(&mut self, isolated: bool, limit: u32, write: impl FnOnce(&mut Self) -> T) -> (T, u32) {
        let outer_spent = std::mem::take(&mut self.spent);
        let written = self.nested(|this| {
            let Situation { nesting, isolated_from, in_method, .. } = this.context;
            let locals_from = this.scope.len();
            let isolated_from = if isolated { Some(locals_from) } else { isolated_from };
            this.context = Situation {
                nesting: nesting + 1,
                turns: 1,
                limit,
                isolated_from,
                locals_from,
                in_method,
                ..Situation::default()
            };
            write(this)
        });
        (written, std::mem::replace(&mut self.spent, outer_spent).saturating_add(5))
    }

    /// Declares the parameters and returns their list.
    pub fn parameters(&mut self, signature: &Signature) -> Vec<String> {
        let mut list = Vec::new();
        for (index, &ty) in signature.parameters.iter().enumerate() {
            let name = self.fresh_name(ty.name());
            let default = (index >= signature.required).then(|| format!(" = {}", self.expression(ty, 1)));
            let kind =
                if self.tries(Feature::ParameterAliasing, 50) { BindingKind::Variable } else { BindingKind::Constant };
            self.declare(&name, ty, kind);
            list.push(name + &self.erased("annotation", 60) + &default.unwrap_or_default());
        }
        list
    }

    /// At most `most` statements, then a `return`.
    pub fn body(&mut self, signature: &Signature, most: usize) -> Vec<String> {
        let first = self.scope.len();
        self.context.catching = signature.throws;
        self.context.jumps = vec![format!("return {};", signature.result.hole())];
        let mut statements = if most == 0 { Vec::new() } else { self.statements(most) };
        if signature.throws {
            statements.push(self.symbol("hazard", 1));
        }
        let result = self.expression(signature.result, self.swarm.expression_depth.max(2));
        statements.extend(self.observe_unread(first));
        statements.push(format!("return {result};"));
        statements
    }

    /// A function, and calls of it.
    pub fn function(&mut self) -> String {
        self.features.insert(Feature::Functions);
        self.features.extend((self.context.nesting > 0).then_some(Feature::Closures));
        self.room = self.room.saturating_sub(3);
        let name = self.fresh_name("f");
        let signature = Signature { throws: self.tries(Feature::TryCatch, 15), ..self.signature(4) };
        let recursive = self.tries(Feature::Recursion, 20);
        let turns = if recursive { RECURSION_TURNS } else { 1 };
        let limit = (self.allowance() / 3).min(DEAREST_FUNCTION) / turns;
        let ((parameters, body), cost) = self.in_function(signature.isolated, limit, |this| {
            if recursive {
                return this.recursive_function(&name, &signature);
            }
            let most = *this.dice.pick(&[0, 2, 4, 6]);
            (this.parameters(&signature), this.body(&signature, most))
        });

        let (generics, result) = (self.erased("typeParameters", 25), self.erased("annotation", 50));
        let parameters = format!("{generics}({}){result}", parameters.join(", "));
        let definition = match self.dice.between(0, 5) {
            0 => braced(&format!("const {name} = {parameters} =>"), &body) + ";",
            1 => braced(&format!("const {name} = function {parameters}"), &body) + ";",
            _ => braced(&format!("function {name}{parameters}"), &body),
        };
        let calls = [(); 2].map(|()| {
            let depth = recursive.then(|| "@depth".to_owned());
            let arguments: Vec<_> = depth.into_iter().chain(self.arguments(&signature)).collect();
            format!("{name}{}({})", self.erased("typeArguments", 20), arguments.join(", "))
        });
        let demands = signature.demands(cost.saturating_mul(turns));
        let first_use = self.first_use(&calls[0], signature.result, demands);
        let [_, later_call] = calls;
        self.offer(signature.result, later_call, BindingKind::Call, demands);
        format!("{definition}\n{first_use}")
    }

    fn recursive_function(&mut self, name: &str, signature: &Signature) -> (Vec<String>, Vec<String>) {
        let depth = self.fresh_name("depth");
        self.declare(&depth, Type::Small, BindingKind::Constant);
        let parameters = [vec![depth.clone()], self.parameters(signature)].concat();
        self.context.catching = signature.throws;
        let base = self.expand(&format!("if ({depth} <= 0) return {};", signature.result.hole()), 1);
        let arguments = [vec![format!("{depth} - 1")], self.arguments(signature)].concat();
        let call = self.expand(&format!("{name}({})", arguments.join(", ")), 1);
        let descent = self.bind(signature.result, &call);
        (parameters, [vec![base, descent], self.body(signature, 2)].concat())
    }

    /// The holes for a call: perhaps too few, perhaps too many.
    pub fn arguments(&mut self, signature: &Signature) -> Vec<String> {
        let mut holes = signature.holes(self.dice.between(signature.required, signature.parameters.len()));
        if holes.len() == signature.parameters.len() && self.tries(Feature::ArgumentCount, 10) {
            holes.push("@primitive".to_owned());
        }
        holes
    }

    /// Calls a new function at once, mostly with several arguments, so that its branches run.
    fn first_use(&mut self, call: &str, result: Type, demands: Demands) -> String {
        self.charge(demands.cost.saturating_mul(3));
        let may_print = self.context.isolated_from.is_none();
        if !demands.throws && (!may_print || self.dice.percent(20)) {
            let call = self.expand(call, 1);
            return self.bind(result, &call);
        }
        let mut statement =
            if may_print { format!("console.log({});", result.summary(call)) } else { format!("{call};") };
        if demands.throws {
            let handler = if may_print { "console.log($error instanceof Error ? $error.name : $error);" } else { "" };
            statement = braced("try", &[statement]) + &braced(" catch ($error)", &[handler.to_owned()]);
        }
        let head = *self.dice.pick(&[
            "for (let $i:small = 0; $i < 3; $i++)",
            "for (const $x:int of [@int, @intLiteral, @intLiteral])",
            "for (const $x:num of [@num, @numLiteral, @intLiteral])",
        ]);
        self.expand(&braced(head, &[statement]), 1)
    }

    /// A value of type [`Type::Callback`].
    pub fn arrow(&mut self, depth: usize) -> String {
        let name = self.fresh_name("x");
        let (result, _) = self.in_function(false, CALLBACK_COST - 1, |this| {
            this.declare(&name, Type::Int, BindingKind::Constant);
            this.expression(Type::Int, depth + 1)
        });
        format!("({name}) => {result}")
    }
}
