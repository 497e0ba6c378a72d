//! The values of `-k` and `-K`, which show or leave out parts of a solution.

use super::value::{self, Checked};
use crate::plan::pictures::Overlays;
use crate::solver::gsf::{ListedSteps, Settings};

const LAST_STEP: u32 = 99;

fn small(text: &[u8]) -> Checked<u32> {
    value::number(text).map(|number| u32::try_from(number).unwrap_or(u32::MAX))
}

/// `N`, `N-M`, `N-` or `-M`, where any run of `-` and `.` is the dash. `None` for no text.
fn range(text: &[u8]) -> Checked<Option<(u32, u32)>> {
    let text = text.split(|&byte| byte == b'{').next().unwrap_or_default();
    let ends: Vec<&[u8]> = text.split(|byte| b".-".contains(byte)).collect();
    Ok(match ends[..] {
        [[]] | [] => None,
        [only] => Some((small(only)?, small(only)?)),
        [first, .., []] => Some((small(first)?, LAST_STEP)),
        [first, .., last] => Some((small(first)?, small(last)?)),
    })
}

/// `-k`
pub fn show(text: &[u8], settings: &mut Settings, overlays: &mut Overlays) -> Checked<()> {
    let (letter, rest) = text.split_first().unwrap_or((&0, &[]));
    match (letter.to_ascii_lowercase(), range(rest)?) {
        (b'i', range) => {
            settings.numbered = true;
            settings.listed_steps = match range {
                Some((first @ 1.., last)) if first == last => Some(ListedSteps::Only(first)),
                Some((first @ 1.., last)) if first < last => {
                    Some(ListedSteps::Between(first, last))
                }
                _ => None,
            };
        }
        (b'c', range) => overlays.cycles = Some(range.map_or(1..=1, |(first, last)| first..=last)),
        (b'd', _) => overlays.details = true,
        (b'm', _) => overlays.backdoors = true,
        (b'p', _) => overlays.pairs = true,
        _ => return Err("c, d, i, m or p is wanted".into()),
    }
    Ok(())
}

/// `-K`
pub fn suppress(text: &[u8], settings: &mut Settings) -> Checked<()> {
    let (letter, rest) = text.split_first().unwrap_or((&0, &[]));
    let list = || rest.split(|&byte| byte == b',').map(small).collect::<Checked<Vec<u32>>>();
    match letter.to_ascii_lowercase() {
        b'c' => settings.skipped_fish.extend(list()?),
        b'i' => settings.skipped_steps.extend(list()?),
        b'd' => settings.stop_at_move = true,
        b'p' => settings.stop_at_placement = true,
        _ => return Err("c, d, i or p is wanted".into()),
    }
    Ok(())
}
