//! The caves' part of the package.
