//! Estimates which candidates are in the solution, by belief propagation.
//!
//! Each demand tells each of its members how much the other members leave to it, and a candidate's
//! odds are the product of what it is told. The arithmetic is exactly rounded, so the estimate, and
//! hence the choice among several solutions, is the same on every processor.

use super::cover::Cover;

const ROUNDS: usize = 20;

/// How much of a member's own claim is left out of what it is told. With all of it, as in the
/// textbook, the short cycles through boxes and lines drive the odds to certainty, mostly wrongly.
const LEFT_OUT: f32 = 0.75;

/// For each candidate, a number that is larger when it is likelier.
pub fn odds(cover: &Cover) -> Vec<f32> {
    let mut odds = vec![1.0; cover.candidate_count()];
    let demands = || (0..cover.demand_count()).map(|demand| cover.members(demand));
    let mut messages: Vec<Vec<f32>> = demands().map(|members| vec![1.0; members.len()]).collect();
    for _ in 0..ROUNDS {
        for (members, messages) in demands().zip(&mut messages) {
            let mut total = 0.0;
            for (member, message) in members.iter().zip(&*messages) {
                odds[member.candidate()] /= message;
                total += odds[member.candidate()];
            }
            for (member, message) in members.iter().zip(messages) {
                let claim = &mut odds[member.candidate()];
                // The geometric mean with the last message keeps the rounds from swinging.
                *message = (*message / (total - LEFT_OUT * *claim)).sqrt().clamp(1e-6, 1e6);
                *claim *= *message;
            }
        }
    }
    odds
}
