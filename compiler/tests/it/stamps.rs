//! Transfer functions and facts, against the constant folder on values drawn from their stamps.

use std::sync::Arc;

use fastrand::Rng;
use playc::internals::ir::{
    Arithmetic, Comparison, Constant, Fact, Kinds, Logic, Module, NodeId, Op, Relation, Stamp, fold, transfer,
};
use playc_syntax::MathFunction;

const TRIALS: usize = 3000;

pub fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// Mostly at or beside a number where some behaviour changes.
pub fn any_number(random: &mut Rng) -> f64 {
    let edge = match random.u8(..8) {
        0 | 1 => pick(random, &[0.0, 0.0, 0.5, 1.0, f64::MIN_POSITIVE, 5e-324, f64::MAX, f64::INFINITY, f64::NAN]),
        2 | 3 => pick(random, &[5.0, 31.0, 31.0, 32.0, 52.0, 53.0, 62.0, 128.0, -150.0f64]).exp2(),
        4 | 5 => random.u8(..40).into(),
        6 => random.u32(..).into(),
        _ => f64::from_bits(random.u64(..)),
    };
    let near =
        pick(random, &[edge, edge, edge, edge, edge - 1.0, edge + 1.0, edge - 0.5, edge.next_up(), edge.next_down()]);
    if random.u8(..3) == 0 { -near } else { near }
}

fn any_primitive(random: &mut Rng) -> Constant {
    match random.u8(..8) {
        0 => pick(random, &[Constant::Undefined, Constant::Null]),
        1 => Constant::Boolean(random.bool()),
        2 => Constant::String(pick(random, &["", "0", "7", "a"]).into()),
        _ => Constant::Number(any_number(random)),
    }
}

/// A value, and a stamp that holds it and up to two others.
fn draw(random: &mut Rng, value: fn(&mut Rng) -> Constant) -> (Constant, Stamp) {
    let values: Vec<Constant> = (0..random.usize(1..=3)).map(|_| value(random)).collect();
    let stamp = values.iter().fold(Stamp::EMPTY, |all, each| all.union(&Stamp::of_constant(each)));
    (values[0].clone(), stamp)
}

fn check_transfer(ops: impl IntoIterator<Item = (Op, usize)>, value: fn(&mut Rng) -> Constant) {
    let mut random = Rng::with_seed(2);
    for (op, arity) in ops {
        for _ in 0..TRIALS {
            let (values, stamps): (Vec<_>, Vec<_>) = (0..arity).map(|_| draw(&mut random, value)).unzip();
            let result = fold(op, &values.iter().collect::<Vec<_>>()).unwrap();
            let stamp = transfer(op, &stamps.iter().collect::<Vec<_>>());
            assert!(
                stamp.includes(&Stamp::of_constant(&result)),
                "{op:?} of {values:?} is {result:?}; {stamps:?} gave {stamp}"
            );

            let wider: Vec<Stamp> = stamps.iter().map(|stamp| stamp.union(&draw(&mut random, value).1)).collect();
            let widened = transfer(op, &wider.iter().collect::<Vec<_>>());
            assert!(
                widened.includes(&Stamp::of_constant(&result)),
                "{op:?} of {values:?} is {result:?}; {wider:?} gave {widened}"
            );
        }
    }
}

#[test]
fn numeric_stamps_hold_every_result() {
    use Arithmetic::*;
    let arithmetic = [Add, Sub, Mul, Div, Rem, Pow, And, Or, Xor, Shl, Shr, UShr].map(Op::Arithmetic);
    let comparisons = [Comparison::Less, Comparison::LessEqual, Comparison::Equal].map(Op::Compare);
    let binary = arithmetic.into_iter().chain(comparisons).map(|op| (op, 2));
    let math = MathFunction::ALL.iter().map(|&function| (Op::Math(function), function.arity()));
    check_transfer(binary.chain(math).chain([(Op::Negate, 1)]), |random| Constant::Number(any_number(random)));
}

#[test]
fn other_stamps_hold_every_result() {
    let unary = [Op::Truthy, Op::ToNumber, Op::ToString, Op::Typeof, Op::Is(Kinds::NUMBER), Op::Is(Kinds::NULLISH)];
    check_transfer(
        unary.map(|op| (op, 1)).into_iter().chain([(Op::StrictEqual, 2), (Op::SameValue, 2)]),
        any_primitive,
    );
    let logic = [(Op::Not, 1), (Op::Logic(Logic::And), 2), (Op::Logic(Logic::Or), 2)];
    check_transfer(logic, |random| Constant::Boolean(random.bool()));
}

#[test]
fn set_operations_keep_their_values() {
    let mut random = Rng::with_seed(3);
    for _ in 0..10 * TRIALS {
        let ((value, first), (_, second)) = (draw(&mut random, any_primitive), draw(&mut random, any_primitive));
        let (value, union) = (Stamp::of_constant(&value), first.union(&second));
        assert!(union.includes(&first) && union.includes(&second), "{first} with {second}");
        assert_eq!(
            first.intersection(&second).includes(&value),
            second.includes(&value),
            "{value} of {first} in {second}"
        );
    }
}

#[test]
fn a_fact_keeps_the_value_of_which_it_is_true() {
    let (module, node) = (Module::new(Arc::default()), NodeId::from_u32(0));
    let holds = |op, inputs: &[&Constant]| fold(op, inputs) == Some(Constant::Boolean(true));
    let below = |a, b, strictly| {
        let comparison = if strictly { Comparison::Less } else { Comparison::LessEqual };
        let [x, y] = [a, b].map(|value| fold(Op::ToNumber, &[value]).unwrap());
        let strings = fold(Op::CompareStrings(comparison), &[a, b]);
        strings.or(fold(Op::Compare(comparison), &[&x, &y])) == Some(Constant::Boolean(true))
    };
    let mut random = Rng::with_seed(4);
    let cases: Vec<_> = (0..10 * TRIALS).map(|_| [(); 2].map(|()| draw(&mut random, any_primitive))).collect();
    for [(a, subject), (b, other)] in &cases {
        let strictly = random.bool();
        let relations = [
            (Relation::Truthy, holds(Op::Truthy, &[a])),
            (Relation::Is(Kinds::NUMBER), holds(Op::Is(Kinds::NUMBER), &[a])),
            (Relation::Equals(node), holds(Op::StrictEqual, &[a, b])),
            (Relation::Below { other: node, strictly }, below(a, b, strictly)),
            (Relation::Above { other: node, strictly }, below(b, a, strictly)),
        ];
        for (relation, holds) in relations {
            let narrowed = Fact { subject: node, relation, holds }.narrow(&module, subject, other);
            assert!(
                narrowed.includes(&Stamp::of_constant(a)),
                "{relation:?} is {holds} of {a:?}, {b:?}: {subject}, {other} gave {narrowed}"
            );
        }
    }
}

#[test]
fn a_few_strings_are_told_apart() {
    let strings = |texts: &[&str]| {
        let each: Vec<Stamp> = texts.iter().map(|&text| Stamp::of_string(&text.into())).collect();
        Stamp::union_all(&each)
    };
    let (ab, bc, any) = (strings(&["a", "b"]), strings(&["c", "b"]), Stamp::of(Kinds::STRING));
    assert_eq!((ab.union(&bc), ab.intersection(&bc)), (strings(&["a", "b", "c"]), strings(&["b"])));
    assert_eq!((ab.union(&any), ab.intersection(&any)), (any.clone(), ab.clone()));
    assert_eq!(ab.with(Kinds::NULL).intersection(&strings(&["c"]).with(Kinds::NULL)), Stamp::of(Kinds::NULL));
    assert!(any.includes(&ab) && !ab.includes(&any) && !ab.includes(&bc));
    assert_eq!(strings(&["a", "b", "c", "d", "e", "f", "g"]), any);
}
