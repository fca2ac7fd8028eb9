//! Values, and the layouts of the cells that they point to. Nothing here allocates a cell, throws or ends the program.

pub mod annex;
pub mod class;
pub mod header;
pub mod object;
pub mod route;
pub mod shape;
pub mod string;
pub mod table;
pub mod units;
pub mod value;
