//! Measures of levels, and studies of how people play them.

pub mod canonical;
mod frame;
pub mod metrics;
mod page;
pub mod playtest;
mod plot;
pub mod statistics;
mod turn;
