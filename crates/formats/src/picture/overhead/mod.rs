//! Pictures from straight above that other modules ask for.
