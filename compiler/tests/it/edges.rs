//! The stamps whose ends lie where some behaviour changes. The prover reads this file too.

use playc::internals::ir::{Kinds, Stamp};

/// Of both signs.
pub fn edges() -> impl Iterator<Item = f64> {
    let powers = [-1, 0, 5, 31, 32, 33, 53, 62].map(|exponent| 2f64.powi(exponent));
    [5e-324, f64::INFINITY].into_iter().chain(powers).flat_map(|size| [size, -size])
}

pub fn number_stamps() -> Vec<Stamp> {
    let between = |kinds, a: f64, b: f64| Stamp::ranged(kinds, a.min(b), a.max(b));
    let around = |edge: f64| {
        [
            Stamp::of_number(edge),
            between(Kinds::INTEGER, 0.0, edge),
            between(
                Kinds::INTEGER,
                if edge > 0.0 { 0.0 } else { -edge - 1.0 },
                if edge > 0.0 { edge - 1.0 } else { edge },
            ),
            between(Kinds::INTEGER, edge - 1.0, edge + 1.0),
            between(Kinds::RANGED, edge.signum() * 5e-324, edge),
        ]
    };
    let oddities = [Kinds::MINUS_ZERO, Kinds::NAN, Kinds::MINUS_ZERO | Kinds::NAN];
    let companions = [Stamp::EMPTY, Stamp::of_number(0.0), Stamp::of_number(1.0), Stamp::integers(-32.0, -1.0)];
    let odd = companions.iter().flat_map(|stamp| oddities.map(|kinds| stamp.with(kinds)));
    let wide = [Stamp::ranged(Kinds::RANGED, -1.0, 1.0), Stamp::of(Kinds::INTEGER), Stamp::of(Kinds::NUMBER)];
    let mut stamps = Vec::new();
    for stamp in edges().flat_map(around).chain(odd).chain(wide) {
        if !stamp.is_empty() && !stamps.contains(&stamp) {
            stamps.push(stamp);
        }
    }
    stamps
}
