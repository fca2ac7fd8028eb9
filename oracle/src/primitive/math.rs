//! `Math`'s functions and `**`.

use playc_syntax::MathFunction;

use super::number::{to_int32, to_uint32};

/// Where Rust's own version is not the C library's, and may differ from it in the last bit.
#[expect(unsafe_code, reason = "declaring foreign functions")]
mod libm {
    // SAFETY: the signatures are those of <math.h>, and each function is defined on every double.
    unsafe extern "C" {
        pub safe fn asinh(x: f64) -> f64;
        pub safe fn acosh(x: f64) -> f64;
        pub safe fn atanh(x: f64) -> f64;
        /// glibc's other name for `cbrt`: Rust's compiler-builtins defines that symbol itself.
        pub safe fn cbrtf64(x: f64) -> f64;
    }
}

/// A function of one argument ignores `y`.
pub fn apply(function: MathFunction, x: f64, y: f64) -> f64 {
    use MathFunction::*;
    match function {
        Abs => x.abs(),
        Floor => x.floor(),
        Ceil => x.ceil(),
        Trunc => x.trunc(),
        Round => (if x - x.floor() >= 0.5 { x.floor() + 1.0 } else { x.floor() }).copysign(x),
        Sqrt => x.sqrt(),
        Fround => (x as f32).into(),
        Clz32 => to_uint32(x).leading_zeros().into(),
        Sin => x.sin(),
        Cos => x.cos(),
        Tan => x.tan(),
        Asin => x.asin(),
        Acos => x.acos(),
        Atan => x.atan(),
        Sinh => x.sinh(),
        Cosh => x.cosh(),
        Tanh => x.tanh(),
        Asinh => libm::asinh(x),
        Acosh => libm::acosh(x),
        Atanh => libm::atanh(x),
        Exp => x.exp(),
        Expm1 => x.exp_m1(),
        Log => x.ln(),
        Log1p => x.ln_1p(),
        Log2 => x.log2(),
        Log10 => x.log10(),
        Cbrt => libm::cbrtf64(x),
        Min | Max if x.is_nan() || y.is_nan() => f64::NAN,
        // The total order puts -0 before 0.
        Min => std::cmp::min_by(x, y, f64::total_cmp),
        Max => std::cmp::max_by(x, y, f64::total_cmp),
        Imul => to_int32(x).wrapping_mul(to_int32(y)).into(),
        Atan2 => x.atan2(y),
    }
}

/// Whether another engine may give a `result` other than this one.
pub fn is_approximate(function: MathFunction, x: f64, result: f64) -> bool {
    use MathFunction::*;
    let exact = matches!(function, Abs | Floor | Ceil | Trunc | Round | Sqrt | Fround | Clz32 | Min | Max | Imul);
    let special_case =
        result.is_nan() || ((x == 0.0 || x.is_infinite()) && (result.is_infinite() || result.fract() == 0.0));
    !exact && !special_case
}

pub fn power(base: f64, exponent: f64) -> f64 {
    // Here C gives 1.
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}

/// Whether `base ** exponent` is neither a case that ECMAScript spells out nor a safe integer made by multiplying.
pub fn is_approximate_power(base: f64, exponent: f64) -> bool {
    let result = power(base, exponent);
    let special_case = result.is_nan() || [base, exponent].iter().any(|x| *x == 0.0 || !x.is_finite());
    let integral = base.fract() == 0.0 && exponent.fract() == 0.0 && exponent > 0.0 && result.abs() <= 2_f64.powi(53);
    !special_case && !integral
}
