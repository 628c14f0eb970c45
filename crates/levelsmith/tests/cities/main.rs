//! Cities, judged from their levels by code that shares nothing with the generator.

mod building;
mod stealth;
mod survey;

/// How many random cases to try: `usual`, or the number in `LEVELSMITH_TRIALS` for a long run.
pub fn trials(usual: u64) -> u64 {
    std::env::var("LEVELSMITH_TRIALS").map_or(usual, |count| count.parse().unwrap())
}
