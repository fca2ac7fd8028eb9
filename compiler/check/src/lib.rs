//! The type checker of playc.
