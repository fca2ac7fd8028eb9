//! Conversions that may call an object's `valueOf` and `toString`.

use crate::machine::{Eval, Machine};
use crate::model::{PropertyKey, Value};
use crate::primitive::{Text, number};

#[derive(Clone, Copy)]
pub(super) enum PreferredType {
    Number,
    String,
}

impl Machine<'_> {
    pub(super) fn primitive_of(&mut self, value: &Value, hint: PreferredType) -> Eval {
        if value.as_object().is_none() {
            return Ok(value.clone());
        }
        let methods = match hint {
            PreferredType::Number => [PropertyKey::VALUE_OF, PropertyKey::TO_STRING],
            PreferredType::String => [PropertyKey::TO_STRING, PropertyKey::VALUE_OF],
        };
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
        self.spend_on_reading(&primitive)?;
        Ok(primitive.to_number())
    }

    pub(super) fn text_of(&mut self, value: &Value) -> Eval<Text> {
        Ok(self.primitive_of(value, PreferredType::String)?.to_text())
    }

    pub fn key_of(&mut self, value: &Value) -> Eval<PropertyKey> {
        if let Value::Number(number) = value
            && let Some(index) = number::to_index(*number)
        {
            return Ok(PropertyKey::Index(index));
        }
        let text = self.text_of(value)?;
        self.spend_on_scan(text.len())?;
        Ok(self.names.key(&text.units()))
    }

    pub(super) fn spend_on_reading(&mut self, value: &Value) -> Eval<()> {
        if let Value::String(text) = value { self.spend_on_scan(text.len()) } else { Ok(()) }
    }
}
