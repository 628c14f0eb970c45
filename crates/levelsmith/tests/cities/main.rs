//! Cities, judged from their levels by code that shares nothing with the generator.

mod building;
mod scenery;
mod stealth;
mod survey;

use testkit::trials;
