//! Conversions that may call an object's methods.

use playc_syntax::WellKnown;

use crate::machine::{Eval, Machine};
use crate::model::{PropertyKey, Value};
use crate::primitive::{Text, number};

#[derive(Clone, Copy)]
pub(super) enum PreferredType {
    Default,
    Number,
    String,
}

impl Machine<'_> {
    pub(super) fn primitive_of(&mut self, value: &Value, hint: PreferredType) -> Eval {
        if value.as_object().is_none() {
            return Ok(value.clone());
        }
        let (name, methods) = match hint {
            PreferredType::Default => ("default", [PropertyKey::VALUE_OF, PropertyKey::TO_STRING]),
            PreferredType::Number => ("number", [PropertyKey::VALUE_OF, PropertyKey::TO_STRING]),
            PreferredType::String => ("string", [PropertyKey::TO_STRING, PropertyKey::VALUE_OF]),
        };
        let converter = self.get(value, PropertyKey::of(WellKnown::ToPrimitive))?;
        if !converter.is_nullish() {
            return match self.call(&converter, value.clone(), vec![Value::String(name.into())])? {
                Value::Object(_) => self.type_error("Cannot convert object to primitive value"),
                primitive => Ok(primitive),
            };
        }
        for key in methods {
            let method = self.get(value, key)?;
            if method.as_object().is_some_and(|method| method.is_callable()) {
                let result = self.call(&method, value.clone(), Vec::new())?;
                if result.as_object().is_none() {
                    return Ok(result);
                }
            }
        }
        self.type_error("Cannot convert object to primitive value")
    }

    pub fn number_of(&mut self, value: &Value) -> Eval<f64> {
        if let Value::Number(number) = value {
            return Ok(*number);
        }
        let primitive = self.primitive_of(value, PreferredType::Number)?;
        self.refuse_symbol(&primitive)?;
        if let Value::BigInt(_) = primitive {
            return self.type_error("Cannot convert a BigInt value to a number");
        }
        self.spend_on_reading(&primitive)?;
        Ok(primitive.to_number())
    }

    pub(super) fn text_of(&mut self, value: &Value) -> Eval<Text> {
        let primitive = self.primitive_of(value, PreferredType::String)?;
        self.refuse_symbol(&primitive)?;
        Ok(primitive.to_text())
    }

    pub(super) fn refuse_symbol(&mut self, value: &Value) -> Eval<()> {
        if let Value::Symbol(_) = value { self.type_error("Cannot convert a Symbol value") } else { Ok(()) }
    }

    pub fn key_of(&mut self, value: &Value) -> Eval<PropertyKey> {
        if let Value::Number(number) = value
            && let Some(index) = number::to_index(*number)
        {
            return Ok(PropertyKey::Index(index));
        }
        let text = match self.primitive_of(value, PreferredType::String)? {
            Value::Symbol(symbol) => return Ok(self.names.key_of_symbol(&symbol)),
            other => other.to_text(),
        };
        self.spend_on_scan(text.len())?;
        Ok(self.names.key(&text.units()))
    }

    pub(super) fn spend_on_reading(&mut self, value: &Value) -> Eval<()> {
        if let Value::String(text) = value { self.spend_on_scan(text.len()) } else { Ok(()) }
    }
}
