//! Numbers as text. Each text is what Node 24 gives.

use playc_oracle::primitive::number::format;

#[test]
fn of_two_equally_near_numerals_the_even_one_is_taken() {
    let two_to = |exponent| 2_f64.powi(exponent);
    assert_eq!(format(two_to(50) + 0.25), "1125899906842624.2");
    assert_eq!(format(two_to(50) + 0.75), "1125899906842624.8");
    assert_eq!(format(two_to(49) + 0.125), "562949953421312.1");
    assert_eq!(format(two_to(49) + 0.375), "562949953421312.4");
    assert_eq!(format(two_to(-25)), "2.9802322387695312e-8");
    // Below a power of two the doubles are closer, and here the even numeral would read back as another.
    assert_eq!(format(two_to(-24)), "5.960464477539063e-8");
}

#[test]
fn each_notation_ends_where_the_specification_says() {
    for text in [
        "0",
        "-1.5",
        "4294967295",
        "4294967296",
        "9007199254740992",
        "18446744073709552000",
        "999999999999999900000",
        "1e+21",
        "1e+23",
        "1.7976931348623157e+308",
        "123456.789",
        "0.30000000000000004",
        "0.000001",
        "1e-7",
        "1.5e-7",
        "2.2250738585072014e-308",
        "5e-324",
        "-Infinity",
        "NaN",
    ] {
        assert_eq!(format(text.parse().unwrap()), text);
    }
    assert_eq!(format(-0.0), "0");
}
