//! The tiles of rooms.
