//! The text form of graphs.

use std::fmt::{self, Display, Write};

use super::{Cfg, Constant, FunctionId, Graph, KeyId, Kinds, Module, NodeId, PropertyKey, Repr, Stamp};

const KIND_NAMES: [(Kinds, &str); 18] = [
    (Kinds::VALUE, "any"),
    (Kinds::OBJECT, "object"),
    (Kinds::BOOLEAN, "boolean"),
    (Kinds::NUMBER, "number"),
    (Kinds::RANGED, "real"),
    (Kinds::INTEGER, "int"),
    (Kinds::FRACTION, "fraction"),
    (Kinds::MINUS_ZERO, "-0"),
    (Kinds::NAN, "NaN"),
    (Kinds::STRING, "string"),
    (Kinds::SYMBOL, "symbol"),
    (Kinds::PLAIN, "plain"),
    (Kinds::ARRAY, "array"),
    (Kinds::TYPED, "typed"),
    (Kinds::FUNCTION, "function"),
    (Kinds::FALSE, "false"),
    (Kinds::TRUE, "true"),
    (Kinds::NULL, "null"),
];

impl Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = *self;
        let names = KIND_NAMES.into_iter().chain([
            (Kinds::UNDEFINED, "undefined"),
            (Kinds::HOLE, "hole"),
            (Kinds::UNSET, "unset"),
            (Kinds::TUPLE, "tuple"),
        ]);
        let names = names.filter(|&(kinds, _)| left.contains(kinds).then(|| left -= kinds).is_some());
        let names: Vec<&str> = names.map(|(_, name)| name).collect();
        f.write_str(&if names.is_empty() { "never".into() } else { names.join("|") })
    }
}

impl Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.kinds())?;
        if let Some((low, high)) = self.range().filter(|&range| range != (f64::NEG_INFINITY, f64::INFINITY)) {
            write!(f, " [{}, {}]", ryu_js::Buffer::new().format(low), ryu_js::Buffer::new().format(high))?;
        }
        if let Some(strings @ [_, ..]) = self.strings() {
            write!(f, " {strings:?}")?;
        }
        match self.sites() {
            Some(sites @ [_, ..]) => write!(f, " {sites:?}"),
            _ => Ok(()),
        }
    }
}

impl Module {
    pub fn key_name(&self, key: KeyId) -> String {
        match self.key(key) {
            PropertyKey::Public(name) => name.to_string().escape_debug().to_string(),
            PropertyKey::Symbol(symbol) => format!("[Symbol.{}]", symbol.name()),
            PropertyKey::Hidden(name) => format!("${name}"),
            PropertyKey::Private(name, _) => format!("#{name}"),
        }
    }

    pub fn describe_constant(&self, constant: &Constant) -> String {
        match constant {
            Constant::Number(number) if *number == 0.0 && number.is_sign_negative() => "-0".into(),
            Constant::Number(number) => ryu_js::Buffer::new().format(*number).into(),
            Constant::Boolean(value) => value.to_string(),
            Constant::String(text) => format!("{text:?}"),
            Constant::Symbol(symbol) => format!("Symbol.{}", symbol.name()),
            Constant::Object(site) => format!("<{}>", self.sites[*site].name.escape_debug()),
            Constant::Undefined | Constant::Null | Constant::Hole | Constant::Unset => {
                format!("{constant:?}").to_lowercase()
            }
        }
    }

    /// A node's operation, without its inputs.
    pub fn describe_op(&self, graph: &Graph, node: NodeId) -> String {
        graph.as_constant(node).map_or_else(|| graph[node].op.text(self), |constant| self.describe_constant(constant))
    }

    /// One line: the node, with constant inputs written in place.
    pub fn describe_node(&self, graph: &Graph, node: NodeId) -> String {
        let data = &graph[node];
        let mut line = if data.op.has_value() { format!("{node} = ") } else { String::new() };
        line += &self.describe_op(graph, node);
        let name = |&input: &NodeId| graph.as_constant(input).map_or(input.to_string(), |c| self.describe_constant(c));
        let mut operands: Vec<String> = graph.inputs(node).iter().map(name).collect();
        if data.op.is_terminator() {
            operands.extend(graph.successors(graph.block_of(node)).iter().map(ToString::to_string));
        }
        if !operands.is_empty() {
            line = format!("{line} {}", operands.join(", "));
        }
        if data.op.has_value() {
            line = format!("{line} : {}", data.stamp);
        }
        if data.repr != Repr::Boxed {
            line = format!("{line} as {:?}", data.repr);
        }
        let line = if data.hoists { line + " hoists" } else { line };
        if data.in_frame { line + " in frame" } else { line }
    }

    pub fn function_text(&self, function: FunctionId) -> String {
        let graph = &self.functions[function].graph;
        let mut text = format!("function {} ({function})\n", self.functions[function].label.escape_debug());
        if graph.is_empty() {
            return text;
        }
        for &block in Cfg::new(graph).order() {
            let from: Vec<String> = graph.predecessors(block).iter().map(ToString::to_string).collect();
            let _ = if from.is_empty() {
                writeln!(text, "{block}:")
            } else {
                writeln!(text, "{block}: from {}", from.join(", "))
            };
            for node in graph.nodes(block).filter(|&node| graph.as_constant(node).is_none()) {
                let _ = writeln!(text, "  {}", self.describe_node(graph, node));
            }
        }
        text
    }
}
