//! The reference interpreter that playfuzz holds playc against.
