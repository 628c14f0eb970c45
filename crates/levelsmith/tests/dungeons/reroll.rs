//! Keeping areas and rolling the rest again.
