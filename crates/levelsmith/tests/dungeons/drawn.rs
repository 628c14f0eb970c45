//! Graphs of the user's own, laid out.
