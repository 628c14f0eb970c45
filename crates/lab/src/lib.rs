//! Measures of levels, and studies of how people play them.

pub mod canonical;
pub mod experiment;
mod findings;
mod frame;
pub mod metrics;
mod page;
pub mod playtest;
mod plot;
mod sieve;
pub mod statistics;
pub mod survey;
mod turn;

pub use self::findings::Findings;
pub use self::sieve::Sieve;
