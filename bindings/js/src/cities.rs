//! The cities' part of the package.
