//! An optimizing compiler from TypeScript to x86-64.
