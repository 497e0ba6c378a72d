//! Times, in the two largest units that they reach.

use std::time::Duration;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const WEEK: u64 = 7 * DAY;
const YEAR: u64 = 365 * DAY;

pub fn duration_text(time: Duration) -> String {
    let (seconds, micros) = (time.as_secs(), time.subsec_micros());
    let in_units = |large: u64, large_name, small: u64, small_name| {
        format!("{}{large_name}{:02}{small_name}", seconds / large, seconds % large / small)
    };
    match seconds {
        0 if micros == 0 => "0".into(),
        0..10 => format!("{seconds}.{:05}s", micros / 10),
        10..MINUTE => format!("{seconds}.{:02}s", micros / 10_000),
        MINUTE..600 => format!("{}m{:02}.{:02}s", seconds / 60, seconds % 60, micros / 10_000),
        600..HOUR => in_units(MINUTE, 'm', 1, 's'),
        HOUR..DAY => in_units(HOUR, 'h', MINUTE, 'm'),
        DAY..WEEK => in_units(DAY, 'd', HOUR, 'h'),
        _ if seconds < 31 * DAY => in_units(WEEK, 'w', DAY, 'd'),
        // Quirk: the lengths of a month and a year depend on the range.
        _ if seconds < YEAR => in_units(YEAR / 12, 'M', DAY, 'd'),
        _ if seconds < 1461 * DAY => in_units(YEAR, 'Y', 304 * DAY / 10, 'M'),
        _ => in_units(1461 * DAY / 4, 'Y', 3045 * DAY / 100, 'M'),
    }
}
