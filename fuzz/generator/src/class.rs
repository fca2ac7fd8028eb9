//! Shapes: families of classes, or of object literals, with the same members.
//!
//! A family is written one member at a time, in all its classes. A method is offered to later code only when every
//! override of it is complete, so its cost is known and no dispatch can close a cycle.

use crate::Feature;
use crate::function::Signature;
use crate::generator::Generator;
use crate::grammar::Demands;
use crate::layout::braced;
use crate::scope::BindingKind;
use crate::types::{RecordType, Type};

const DEAREST_CONSTRUCTOR: u32 = 30;
const DEAREST_METHOD: u32 = 200;

struct Class {
    name: String,
    parent: Option<String>,
    members: Vec<String>,
}

impl Generator {
    /// A family of object literals, and a variable that holds one.
    pub fn record(&mut self) -> String {
        self.features.insert(Feature::Objects);
        let mut fields = self.fields();
        let mut makers = Vec::new();
        for _ in 0..self.dice.between(1, 2) {
            self.dice.shuffle(&mut fields);
            let properties: Vec<_> = fields.iter().map(|(name, ty)| format!("{name}: {}", ty.hole())).collect();
            makers.push(format!("{{ {} }}", properties.join(", ")));
        }
        let ty = self.add_shape(RecordType { fields, makers, cost: 0 });
        let value = self.fresh_value(ty, 1);
        self.bind(ty, &value)
    }

    /// A family of classes, and calls of every method on each.
    pub fn classes(&mut self) -> String {
        self.features.insert(Feature::Classes);
        self.features.extend((self.context.nesting > 0).then_some(Feature::LocalClasses));
        let mut family = self.family();
        let ty = self.constructors(&mut family);
        let mut uses = vec![self.method(&mut family, ty)];
        if self.room >= 4 {
            uses.push(self.method(&mut family, ty));
        }
        if self.room >= 3 && self.tries(Feature::Accessors, 50) {
            uses.push(self.accessors(&mut family[0], ty));
        }
        if self.tries(Feature::Statics, 40) {
            self.static_field(&mut family);
        }
        for class in &family {
            self.offer(Type::Bool, format!("@value instanceof {}", class.name), BindingKind::Call, Demands::default());
        }

        let mut parts: Vec<_> = family.iter().map(Class::text).collect();
        parts.push(self.use_each_class(ty, &uses));
        let value = self.fresh_value(ty, 1);
        parts.push(self.bind(ty, &value));
        parts.join("\n")
    }

    fn add_shape(&mut self, shape: RecordType) -> Type {
        self.shapes.push(shape.into());
        Type::Shape(self.shapes.len() - 1)
    }

    fn fields(&mut self) -> Vec<(&'static str, Type)> {
        let mut fields = vec![("a", Type::Int), ("b", Type::Num)];
        for name in ["c", "d", "e"].into_iter().take(self.dice.between(0, 3)) {
            // Shapes within shapes within shapes would make a literal grow exponentially.
            let ty = match self.any_type() {
                Type::Shape(index) if self.shapes[index].fields.iter().all(|field| field.1.is_primitive()) => {
                    Type::Shape(index)
                }
                Type::Shape(_) | Type::Object | Type::Objects | Type::Value | Type::Callback => Type::Primitive,
                ty => ty,
            };
            fields.push((name, ty));
        }
        fields
    }

    fn family(&mut self) -> Vec<Class> {
        let mut family = vec![Class { name: self.fresh_name("Base"), parent: None, members: Vec::new() }];
        self.room = self.room.saturating_sub(10);
        while family.len() < 4 && self.room >= 6 && self.tries(Feature::Inheritance, 70) {
            let parent = Some(self.dice.pick(&family).name.clone());
            family.push(Class { name: self.fresh_name("Derived"), parent, members: Vec::new() });
            self.room -= 6;
        }
        family
    }

    /// Writes the fields and constructors, which all take the same arguments.
    fn constructors(&mut self, family: &mut [Class]) -> Type {
        let mut fields = self.fields();
        self.dice.shuffle(&mut fields);
        let (assigned, initialized) = fields.split_at(self.dice.between(1, fields.len()));
        let parameters: Vec<_> = assigned.iter().map(|field| field.1).collect();
        let signature =
            Signature { required: parameters.len(), parameters, result: Type::Int, isolated: true, throws: false };
        let holes = signature.holes(assigned.len()).join(", ");

        let ((), cost) = self.in_function(true, DEAREST_CONSTRUCTOR, |this| {
            for (name, ty) in initialized {
                let annotation = this.erased("annotation", 50);
                family[0].members.push(this.expand(&format!("{name}{annotation} = {};", ty.hole()), 1));
            }
            family[0].members.push(this.nested(|this| {
                let first = this.scope.len();
                let head = format!("constructor({})", this.parameters(&signature).join(", "));
                let names = this.scope[first..].iter().filter(|binding| binding.is_name());
                let stores =
                    assigned.iter().zip(names).map(|((field, _), name)| format!("this.{field} = {};", name.text));
                braced(&head, &Vec::from_iter(stores))
            }));
            for class in &mut family[1..] {
                class.members.extend(this.nested(|this| this.derived_constructor(&signature, &holes)));
            }
        });
        let makers = family.iter().map(|class| format!("new {}({holes})", class.name)).collect();
        self.add_shape(RecordType { fields, makers, cost })
    }

    fn derived_constructor(&mut self, signature: &Signature, holes: &str) -> Option<String> {
        match self.dice.between(0, 3) {
            0 => Some(self.expand("$extra = @primitive;", 1)),
            1 => {
                let head = format!("constructor({})", self.parameters(signature).join(", "));
                Some(self.expand(&braced(&head, &[format!("super({holes});"), "this.a ^= @int;".to_owned()]), 1))
            }
            _ => None,
        }
    }

    fn in_method<T>(&mut self, receiver: Type, isolated: bool, write: impl FnOnce(&mut Self) -> T) -> (T, u32) {
        self.in_function(isolated, (self.allowance() / 8).min(DEAREST_METHOD), |this| {
            this.context.in_method = true;
            this.declare("this", receiver, BindingKind::Constant);
            write(this)
        })
    }

    /// Writes a method and its overrides. Returns a template that calls it on `$each`.
    fn method(&mut self, family: &mut [Class], receiver: Type) -> String {
        let (name, signature) = (self.fresh_name("method"), self.signature(2));
        let call = format!("{name}({})", self.arguments(&signature).join(", "));
        let mut dearest = 0;
        for class in family {
            let overrides = class.parent.is_some();
            if overrides && !class.members.is_empty() && self.dice.percent(40) {
                continue;
            }
            self.room = self.room.saturating_sub(2);
            let (text, cost) = self.in_method(receiver, signature.isolated, |this| {
                let head = format!("{name}({})", this.parameters(&signature).join(", "));
                let mut body = Vec::new();
                if overrides && this.dice.percent(50) {
                    this.charge(dearest);
                    let inherited = this.expand(&format!("super.{call}"), 1);
                    body.push(this.bind(signature.result, &inherited));
                }
                let most = if this.room > 0 { this.dice.between(0, 2) } else { 0 };
                body.extend(this.body(&signature, most));
                braced(&head, &body)
            });
            class.members.push(text);
            dearest = dearest.max(cost);
        }
        self.charge(dearest.saturating_mul(2));
        self.offer(
            signature.result,
            format!("{}.{call}", receiver.hole()),
            BindingKind::Call,
            signature.demands(dearest),
        );
        signature.result.summary(&format!("$each.{call}"))
    }

    /// Writes a getter and a setter. Returns a template that uses both on `$each`.
    fn accessors(&mut self, class: &mut Class, receiver: Type) -> String {
        let name = self.fresh_name("property");
        let getter = braced(&format!("get {name}()"), &["return @int;".to_owned()]);
        let setter = braced(&format!("set {name}($value:int)"), &["this.a = $value @[^ | & >>] @int;".to_owned()]);
        let (text, cost) = self.in_method(receiver, true, |this| this.expand(&format!("{getter}\n{setter}"), 1));
        class.members.push(text);
        self.room = self.room.saturating_sub(6);
        self.offer(
            Type::Int,
            format!("{}.{name}", receiver.hole()),
            BindingKind::Member,
            Demands { cost, ..Demands::default() },
        );
        format!("$each.{name} ^= @int")
    }

    /// A subclass reads its parent's static field until it is given its own.
    fn static_field(&mut self, family: &mut [Class]) {
        let name = self.fresh_name("count");
        family[0].members.insert(0, self.expand(&format!("static {name} = @intLiteral;"), 0));
        for class in family {
            self.offer(Type::Int, format!("{}.{name}", class.name), BindingKind::Member, Demands::default());
        }
    }

    fn use_each_class(&mut self, ty: Type, uses: &[String]) -> String {
        let Type::Shape(index) = ty else { unreachable!("a family's type is a shape") };
        let makers = self.shapes[index].makers.join(", ");
        let printer = if self.context.isolated_from.is_none() { "console.log" } else { "" };
        let body = [format!("{printer}({});", uses.join(", "))];
        self.expand(&braced(&format!("for (const $each:shape{index} of [{makers}])"), &body), 1)
    }
}

impl Class {
    fn text(&self) -> String {
        let heritage = self.parent.as_ref().map(|parent| format!(" extends {parent}")).unwrap_or_default();
        braced(&format!("class {}{heritage}", self.name), &self.members)
    }
}
