//! The art of the built-in tilesets.
