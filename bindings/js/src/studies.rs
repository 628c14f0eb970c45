//! The studies' part of the package.
