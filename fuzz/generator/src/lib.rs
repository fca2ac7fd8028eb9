//! The random program generator of playfuzz.
