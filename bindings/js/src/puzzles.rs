//! The puzzles' part of the package.
