//! Shortest paths and distance maps.
