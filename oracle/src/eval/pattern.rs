//! Places and destructuring.

use playc_syntax::ast::{ClassId, Element, Expr, Key, Name, Pattern, Place, PrivateName, VarId};

use super::iteration::IterationState;
use crate::machine::{Eval, Machine};
use crate::model::{Env, ObjectBody, PropertyKey, ScopeRole, Value};
use crate::realm::Builtin;

#[derive(Clone, Copy)]
pub(super) enum Write {
    Initialize,
    Assign,
}

/// A place whose operands have been evaluated.
pub(super) enum EvaluatedPlace {
    Variable(VarId),
    Property(Value, Subscript),
    /// With its `this`.
    Super(Value, Subscript),
    Global(Name),
}

/// A key, evaluated. V8 converts a computed one at each access, and so twice in `o[k] += 1`.
pub(super) enum Subscript {
    Fixed(PropertyKey),
    Computed(Value),
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn subscript(&mut self, key: &Key, env: &Env) -> Eval<Subscript> {
        Ok(match key {
            Key::Named(name) => Subscript::Fixed(self.names.key(name)),
            Key::Private(name) => Subscript::Fixed(self.private_key(name, env)),
            Key::Computed(key) => Subscript::Computed(self.eval(key, env)?),
        })
    }

    pub(super) fn private_key(&self, private: &PrivateName, env: &Env) -> PropertyKey {
        if private.class == ClassId::LIBRARY {
            return self.names.internal(&private.name);
        }
        let class =
            env.chain().find(|scope| matches!(*scope.role.borrow(), ScopeRole::Class(id) if id == private.class));
        PropertyKey::Private(class.expect("a private name is in its class").header.id, self.names.secret(&private.name))
    }

    /// The key of a literal, a pattern or a class member, converted at once.
    pub fn property_key(&mut self, key: &Key, env: &Env) -> Eval<PropertyKey> {
        match self.subscript(key, env)? {
            Subscript::Fixed(key) => Ok(key),
            Subscript::Computed(value) => self.key_of(&value),
        }
    }

    /// The key for an access to `base`, which fails on `null` before it converts anything.
    #[inline(always)]
    pub(super) fn key_for(&mut self, base: &Value, subscript: &Subscript) -> Eval<PropertyKey> {
        self.require_present(base)?;
        match subscript {
            Subscript::Fixed(key) => Ok(*key),
            Subscript::Computed(value) => self.key_of(value),
        }
    }

    fn require_present(&mut self, base: &Value) -> Eval<()> {
        if base.is_nullish() { self.type_error(format!("Cannot use properties of {}", base.to_text())) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn reference(&mut self, place: &Place, env: &Env) -> Eval<EvaluatedPlace> {
        Ok(match place {
            Place::Var(var) => EvaluatedPlace::Variable(*var),
            Place::Member(object, key) => EvaluatedPlace::Property(self.eval(object, env)?, self.subscript(key, env)?),
            Place::Super(key) => EvaluatedPlace::Super(self.this(env)?, self.subscript(key, env)?),
            Place::GlobalLookup(name) => EvaluatedPlace::Global(name.clone()),
        })
    }

    #[inline(always)]
    pub(super) fn load(&mut self, reference: &EvaluatedPlace, env: &Env) -> Eval {
        match reference {
            EvaluatedPlace::Variable(var) => self.read_variable(*var, env),
            EvaluatedPlace::Property(base, subscript) => {
                let key = self.key_for(base, subscript)?;
                self.get(base, key)
            }
            EvaluatedPlace::Super(this, subscript) => {
                let (parent, key) = self.super_place(subscript, env)?;
                self.get_with(&parent, key, this)
            }
            EvaluatedPlace::Global(name) => self.read_global(name, false),
        }
    }

    /// Where the lookup of a `super` property starts, and its key.
    fn super_place(&mut self, subscript: &Subscript, env: &Env) -> Eval<(Value, PropertyKey)> {
        let key = match subscript {
            Subscript::Fixed(key) => *key,
            Subscript::Computed(value) => self.key_of(value)?,
        };
        let home = env.activation(|call| call.home.clone()).flatten().expect("`super` is in a method");
        Ok((self.own_prototype(&home).map_or(Value::Null, Value::Object), key))
    }

    pub(super) fn read_global(&mut self, name: &str, is_for_typeof: bool) -> Eval {
        self.call_helper("$readGlobal", vec![Value::String(name.into()), is_for_typeof.into()])
    }

    #[inline(always)]
    pub(super) fn store(&mut self, reference: &EvaluatedPlace, value: Value, write: Write, env: &Env) -> Eval<()> {
        match (reference, write) {
            (EvaluatedPlace::Variable(var), Write::Initialize) => self.initialize(*var, value, env),
            (EvaluatedPlace::Variable(var), Write::Assign) => self.assign_variable(*var, value, env)?,
            (EvaluatedPlace::Property(base, subscript), _) => match self.key_for(base, subscript)? {
                key if env.is_sloppy.get() && key.is_public() => {
                    self.call_helper("$sloppySet", vec![base.clone(), self.names.value(key), value])?;
                }
                key => self.set(base, key, value)?,
            },
            (EvaluatedPlace::Super(this, subscript), _) => {
                let (parent, key) = self.super_place(subscript, env)?;
                let is_sloppy = env.is_sloppy.get().into();
                self.call_helper("$setSuper", vec![parent, self.names.value(key), value, this.clone(), is_sloppy])?;
            }
            (EvaluatedPlace::Global(name), _) => {
                let helper = if env.is_sloppy.get() { "$sloppyWriteGlobal" } else { "$writeGlobal" };
                self.call_helper(helper, vec![Value::String((&**name).into()), value])?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn bind(&mut self, pattern: &Pattern, value: Value, write: Write, env: &Env) -> Eval<()> {
        match pattern {
            Pattern::Place(place) => {
                let reference = self.reference(place, env)?;
                self.store(&reference, value, write, env)
            }
            Pattern::Array { .. } | Pattern::Object { .. } => self.destructure(pattern, &value, write, env),
        }
    }

    /// Writes what `produce` gives, and returns it. The operands of a place are evaluated first.
    pub(super) fn bind_with(
        &mut self,
        pattern: &Pattern,
        write: Write,
        env: &Env,
        produce: impl FnOnce(&mut Self) -> Eval,
    ) -> Eval {
        let reference = if let Pattern::Place(place) = pattern { Some(self.reference(place, env)?) } else { None };
        let value = produce(self)?;
        match reference {
            Some(reference) => self.store(&reference, value.clone(), write, env)?,
            None => self.destructure(pattern, &value, write, env)?,
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn or_default(&mut self, value: Value, default: Option<&Expr>, env: &Env) -> Eval {
        match (value, default) {
            (Value::Undefined, Some(default)) => self.eval(default, env),
            (value, _) => Ok(value),
        }
    }

    fn destructure(&mut self, pattern: &Pattern, value: &Value, write: Write, env: &Env) -> Eval<()> {
        match pattern {
            Pattern::Array { elements, rest } => self
                .iterate(value, |this, cursor| this.destructure_array(elements, rest.as_deref(), cursor, write, env)),
            Pattern::Object { properties, rest } => {
                self.destructure_object(properties, rest.as_deref(), value, write, env)
            }
            Pattern::Place(_) => unreachable!("a place is written whole"),
        }
    }

    fn destructure_array(
        &mut self,
        elements: &[Option<Element>],
        rest: Option<&Pattern>,
        cursor: &mut IterationState,
        write: Write,
        env: &Env,
    ) -> Eval<()> {
        for element in elements {
            let Some(Element { pattern, default }) = element else {
                self.step(cursor, false)?;
                continue;
            };
            self.bind_with(pattern, write, env, |this| {
                let item = this.advance(cursor)?.unwrap_or(Value::Undefined);
                this.or_default(item, default.as_ref(), env)
            })?;
        }
        if let Some(rest) = rest {
            self.bind_with(rest, write, env, |this| {
                let items = this.drain(cursor)?;
                this.array_of(items)
            })?;
        }
        Ok(())
    }

    fn destructure_object(
        &mut self,
        properties: &[(Key, Element)],
        rest: Option<&Pattern>,
        source: &Value,
        write: Write,
        env: &Env,
    ) -> Eval<()> {
        // Otherwise V8 leaves the check to the first read, which comes after the operands of its target.
        if matches!(properties, [] | [(Key::Computed(_), _), ..]) {
            self.require_present(source)?;
        }
        let mut taken = Vec::new();
        for (key, Element { pattern, default }) in properties {
            let key = self.property_key(key, env)?;
            taken.push(key);
            self.bind_with(pattern, write, env, |this| {
                let value = this.get(source, key)?;
                this.or_default(value, default.as_ref(), env)
            })?;
        }
        if let Some(rest) = rest {
            self.bind_with(rest, write, env, |this| {
                let target = this.allocate_builtin(Builtin::Object, ObjectBody::Plain)?;
                let taken = this.array_of(taken.into_iter().map(|key| this.names.value(key)).collect())?;
                this.call_helper("$restProperties", vec![target.into(), source.clone(), taken])
            })?;
        }
        Ok(())
    }

    pub(super) fn array_of(&mut self, values: Vec<Value>) -> Eval {
        Ok(self.new_array(values.into_iter().map(Some))?.into())
    }
}
