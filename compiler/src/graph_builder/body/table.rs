//! Large literals of constants, which become data and a few loops that copy it.
//!
//! ```text
//! [{ id: 1, tags: ["a"] }, { id: 2, tags: ["b"] }, ...]
//!
//! ids = static [1, 2, ...]    firsts = static ["a", "b", ...]
//! for (i ...) tags[i] = [firsts[i]]
//! for (i ...) rows[i] = { id: ids[i], tags: tags[i] }
//! ```
//!
//! Values that stand at the same place in rows of the same form are a *column*. The code grows with the number of forms,
//! and the rows of one form share a site. Nothing runs meanwhile, so the order in which they are made does not show.

use indexmap::IndexMap;
use playc_syntax::JsString;
use playc_syntax::ast::{Expr, ExprKind, Key, Property};
use rustc_hash::FxBuildHasher;

use super::BodyBuilder;
use super::literal::MOST_SLOTS;
use crate::graph_builder::analysis::Definition;
use crate::graph_builder::keys::Properties;
use crate::ir::{Arithmetic, Bounds, Comparison, Constant, NodeId, Op, PropertyKey, Role, Stamp};
use crate::tuning::thresholds;

thresholds! {
    "build":
    /// In values, at any depth. A larger literal of constants is data.
    LARGEST_LITERAL = 256;
    /// The elements of a longer row do not get a column each.
    LONGEST_TUPLE = 8;
}

#[derive(PartialEq, Eq, Hash)]
enum RowForm<'a> {
    Primitive,
    Tuple(usize),
    Record(Vec<&'a JsString>),
    /// An array of any length.
    List,
    /// An object with too many keys for slots.
    Dictionary,
}

impl<'a> RowForm<'a> {
    fn of(row: &'a Expr) -> Self {
        match &row.kind {
            ExprKind::Array(items) if items.len() <= LONGEST_TUPLE.get() => Self::Tuple(items.len()),
            ExprKind::Array(_) => Self::List,
            ExprKind::Object(properties) if properties.len() <= MOST_SLOTS.get() => Self::Record(keys(row).collect()),
            ExprKind::Object(_) => Self::Dictionary,
            _ => Self::Primitive,
        }
    }
}

/// An array that only the loops here see.
struct Column {
    array: NodeId,
    length: usize,
    /// Of its elements.
    stamp: Stamp,
}

/// The contents of some lists or dictionaries, one after the other.
struct Items {
    keys: Option<Column>,
    values: Column,
}

fn named_values(row: &Expr) -> impl Iterator<Item = Option<(&JsString, &Expr)>> {
    let properties = if let ExprKind::Object(properties) = &row.kind { &properties[..] } else { &[] };
    properties
        .iter()
        .map(|each| if let Property::Value(Key::Named(key), value) = each { Some((key, value)) } else { None })
}

fn keys(row: &Expr) -> impl Iterator<Item = &JsString> {
    named_values(row).flatten().map(|(key, _)| key)
}

/// `None` for a hole, a spread, an accessor or a computed key.
fn parts(row: &Expr) -> impl Iterator<Item = Option<&Expr>> {
    let items = if let ExprKind::Array(items) = &row.kind { &items[..] } else { &[] };
    let elements = items.iter().map(|item| item.as_ref().filter(|item| !item.spread).map(|item| &item.value));
    elements.chain(named_values(row).map(|property| Some(property?.1)))
}

impl<'a> BodyBuilder<'_, 'a> {
    /// `None` unless the array or object literal is large and constant.
    pub fn table(&mut self, literal: &'a Expr) -> Option<NodeId> {
        let is_collection = match &literal.kind {
            ExprKind::Object(properties) => properties.len() > MOST_SLOTS.get(),
            _ => parts(literal).nth(1).is_some(),
        };
        (is_collection && self.weight(literal)? > LARGEST_LITERAL.get()).then(|| {
            let items = self.items(&[literal]);
            let (first, end) = (self.graph.number(0.0), self.graph.number(items.values.length as f64));
            self.collection(&items, first, end)
        })
    }

    /// How many values it has, if all are constant.
    fn weight(&self, value: &Expr) -> Option<usize> {
        match value.kind {
            ExprKind::Array(_) | ExprKind::Object(_) => {
                parts(value).try_fold(1, |sum, part| Some(sum + self.weight(part?)?))
            }
            _ => self.primitive(value).map(|_| 1),
        }
    }

    fn primitive(&self, value: &Expr) -> Option<Constant> {
        if let Definition::Literal(constant) = self.known(value)? { Some(constant) } else { None }
    }

    fn column(&mut self, rows: &[&'a Expr]) -> Column {
        if let Some(constants) = rows.iter().map(|row| self.primitive(row)).collect() {
            return self.static_column(constants);
        }
        let mut forms = IndexMap::<RowForm, Vec<usize>, FxBuildHasher>::default();
        rows.iter().enumerate().for_each(|(index, row)| forms.entry(RowForm::of(row)).or_default().push(index));
        let (site, length) = (self.builder.array_site(self.position), self.graph.number(rows.len() as f64));
        let array = self.emit(Op::NewSized(site), &[length]);
        let mut stamp = Stamp::EMPTY;
        let mut store = |body: &mut Self, index, value: NodeId| {
            stamp = stamp.union(&body.graph[value].stamp.at_any_site());
            body.emit(Op::StoreElement(Bounds::Proven), &[array, index, value]);
        };
        for (form, indices) in forms {
            let alike: Vec<&Expr> = indices.iter().map(|&index| rows[index]).collect();
            let weight: usize = alike.iter().filter_map(|row| self.weight(row)).sum();
            if alike.len() == 1 || weight <= LARGEST_LITERAL.get() {
                for (index, row) in indices.into_iter().zip(alike) {
                    let (index, value) = (self.graph.number(index as f64), self.expr(row));
                    store(self, index, value);
                }
                continue;
            }
            let places = (alike.len() < rows.len()).then(|| self.number_column(indices));
            self.at(alike[0].position, |body| {
                body.each_row(&form, &alike, |body, turn, value| {
                    let index = places.as_ref().map_or(turn, |places| body.element(places, turn));
                    store(body, index, value);
                });
            });
        }
        Column { array, length: rows.len(), stamp }
    }

    /// Builds a loop that makes rows of one form, and gives each to `take` after its number.
    fn each_row(&mut self, form: &RowForm<'a>, rows: &[&'a Expr], take: impl FnOnce(&mut Self, NodeId, NodeId)) {
        let items = matches!(form, RowForm::List | RowForm::Dictionary).then(|| self.items(rows));
        let columns = match form {
            RowForm::Primitive => vec![self.column(rows)],
            RowForm::Tuple(_) | RowForm::Record(_) => {
                let mut cells = vec![Vec::new(); parts(rows[0]).count()];
                for row in rows {
                    cells.iter_mut().zip(parts(row).flatten()).for_each(|(column, cell)| column.push(cell));
                }
                cells.iter().map(|cells| self.column(cells)).collect()
            }
            RowForm::List | RowForm::Dictionary => {
                let mut bounds = vec![0];
                rows.iter().for_each(|row| bounds.push(bounds[bounds.len() - 1] + parts(row).count()));
                [&bounds[..rows.len()], &bounds[1..]].map(|bounds| self.number_column(bounds.to_vec())).into()
            }
        };
        let (first, end) = (self.graph.number(0.0), self.graph.number(rows.len() as f64));
        self.count_up(first, end, rows.len(), |body, turn| {
            let cells: Vec<NodeId> = columns.iter().map(|column| body.element(column, turn)).collect();
            let row = match (form, &items) {
                (_, Some(items)) => body.collection(items, cells[0], cells[1]),
                (RowForm::Tuple(_), None) => body.new_array(&cells),
                (RowForm::Record(keys), None) => {
                    let mut slots = Properties::default();
                    for (&key, cell) in keys.iter().zip(cells) {
                        slots.define(PropertyKey::Public(key.clone()), Role::Data, cell);
                    }
                    body.record(slots)
                }
                (RowForm::Primitive | RowForm::List | RowForm::Dictionary, None) => cells[0],
            };
            take(body, turn, row);
        });
    }

    /// The rows are all arrays or all objects.
    fn items(&mut self, rows: &[&'a Expr]) -> Items {
        let names = rows.iter().flat_map(|row| keys(row)).map(|key| Constant::String(key.clone()));
        let keys = matches!(rows[0].kind, ExprKind::Object(_)).then(|| self.static_column(names.collect()));
        Items { keys, values: self.column(&rows.iter().flat_map(|row| parts(row)).flatten().collect::<Vec<_>>()) }
    }

    /// The array or object that has the items from `first` up to `end`.
    fn collection(&mut self, items: &Items, first: NodeId, end: NodeId) -> NodeId {
        let made = if items.keys.is_some() { self.record(Properties::default()) } else { self.new_array(&[]) };
        self.count_up(first, end, items.values.length, |body, index| {
            let value = body.element(&items.values, index);
            match items.keys.as_ref().map(|keys| body.element(keys, index)) {
                Some(key) => body.emit(Op::DefineKeyed, &[made, key, value]),
                None => body.emit(Op::Push, &[made, value]),
            };
        });
        made
    }

    fn number_column(&mut self, numbers: Vec<usize>) -> Column {
        self.static_column(numbers.into_iter().map(|number| Constant::Number(number as f64)).collect())
    }

    fn static_column(&mut self, constants: Vec<Constant>) -> Column {
        let (stamp, length) = (Stamp::of_constants(&constants), constants.len());
        let site = self.builder.static_array(constants, self.position);
        Column { array: self.constant(Constant::Object(site)), length, stamp }
    }

    fn element(&mut self, column: &Column, index: NodeId) -> NodeId {
        self.emit_as(column.stamp.clone(), Op::LoadElement(Bounds::Proven), &[column.array, index])
    }

    /// `for (index = first; index < end; index++) turn(index)`, where neither bound is above `limit`.
    fn count_up(&mut self, first: NodeId, end: NodeId, limit: usize, turn: impl FnOnce(&mut Self, NodeId)) {
        let (done, counter) = (self.label(), self.register(first));
        let indices = Stamp::integers(0.0, limit as f64);
        let open = self.open_loop(vec![(counter, indices.clone())]);
        let (index, one) = (self.value_of(counter), self.graph.number(1.0));
        let is_inside = self.emit(Op::Compare(Comparison::Less), &[index, end]);
        self.jump_if(is_inside, false, done);
        turn(self, index);
        let next = self.emit_as(indices, Op::Arithmetic(Arithmetic::Add), &[index, one]);
        self.values.set(counter, next);
        self.close_loop(open);
        self.bind(done);
    }
}
