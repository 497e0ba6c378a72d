//! Perfect matchings between two sets of equal size, "left" and "right", of up to 64 members.

use crate::grid::bits;

/// Left members that have fewer possible partners between them than they are many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowd {
    pub members: u64,
    pub partners: u64,
}

/// Gives each left member a partner of its own out of its `options`, and returns the left member
/// of each right one. By Hall's theorem, this fails only if there is a crowd.
fn perfect(options: &[u64]) -> Result<Vec<usize>, Crowd> {
    let mut owners = vec![None; options.len()];
    for left in 0..options.len() {
        let mut tried = 0;
        if !make_room(left, options, &mut owners, &mut tried) {
            let members = bits(tried).filter_map(|right| owners[right]).chain([left]);
            let members = members.fold(0, |set, member| set | 1 << member);
            return Err(Crowd { members, partners: tried });
        }
    }
    Ok(owners.into_iter().flatten().collect())
}

/// Finds `left` a partner that has not been `tried`, moving its owner on if it has one.
fn make_room(left: usize, options: &[u64], owners: &mut [Option<usize>], tried: &mut u64) -> bool {
    let free = bits(options[left]).find(|&right| owners[right].is_none());
    let partner = free.or_else(|| {
        bits(options[left]).find(|&right| {
            let is_new = *tried >> right & 1 == 0;
            *tried |= 1 << right;
            is_new && owners[right].is_some_and(|owner| make_room(owner, options, owners, tried))
        })
    });
    partner.map(|right| owners[right] = Some(left)).is_some()
}

/// The options, as (left, right), that no perfect matching uses.
///
/// If a member takes another's partner, that one must move on, and so on, until one takes the
/// partner that the first gave up. So an option is usable only if such a chain leads back.
pub fn unusable(options: &[u64]) -> Result<Vec<(usize, usize)>, Crowd> {
    let owners = perfect(options)?;
    // For each right member, those that a chain from its owner can reach.
    let mut reach: Vec<u64> = owners.iter().map(|&owner| options[owner]).collect();
    for via in 0..reach.len() {
        let onward = reach[via];
        reach.iter_mut().for_each(|set| *set |= onward * (*set >> via & 1));
    }
    let mut unusable = Vec::new();
    for (given_up, &left) in owners.iter().enumerate() {
        let dead_ends = bits(options[left]).filter(|&right| reach[right] >> given_up & 1 == 0);
        unusable.extend(dead_ends.map(|right| (left, right)));
    }
    Ok(unusable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Rng;

    /// Whether the members of `options` can be given different partners that are not `taken`.
    fn can_match(options: &[u64], taken: u64) -> bool {
        let Some((first, rest)) = options.split_first() else { return true };
        bits(first & !taken).any(|right| can_match(rest, taken | 1 << right))
    }

    #[test]
    fn crowds_and_unusable_options_are_those_of_a_plain_search() {
        let (mut rng, mut crowds, mut removed) = (Rng::stream(15, 0), 0, 0);
        for _ in 0..500 {
            let mut draw = |_| (0..3).fold(0, |set, _| set | 1 << rng.below(7));
            let options: Vec<u64> = (0..7).map(&mut draw).collect();
            match unusable(&options) {
                Err(Crowd { members, partners }) => {
                    assert_eq!(bits(members).fold(0, |set, left| set | options[left]), partners);
                    assert!(partners.count_ones() < members.count_ones());
                    crowds += 1;
                }
                Ok(unusable) => {
                    for (left, right) in (0..7).flat_map(|l| bits(options[l]).map(move |r| (l, r)))
                    {
                        let mut forced = options.clone();
                        forced[left] = 1 << right;
                        assert_eq!(can_match(&forced, 0), !unusable.contains(&(left, right)));
                    }
                    assert!(can_match(&options, 0));
                    removed += unusable.len();
                }
            }
        }
        assert!(crowds > 50 && removed > 50, "{crowds} {removed}");
    }
}
