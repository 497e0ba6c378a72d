//! Texts side by side, for `%/`.

/// Appends line k of each column as one line, each padded to `width` but never cut.
pub fn push_columns(columns: &[&[u8]], width: usize, out: &mut Vec<u8>) {
    let mut columns: Vec<_> =
        columns.iter().map(|text| text.split_inclusive(|&byte| byte == b'\n').peekable()).collect();
    while columns.iter_mut().any(|lines| lines.peek().is_some()) {
        let start = out.len();
        for lines in &mut columns {
            let line = lines.next().unwrap_or_default();
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            out.extend_from_slice(line);
            out.resize(out.len() + width.saturating_sub(line.len()), b' ');
        }
        let kept = out[start..].iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
        out.truncate(start + kept);
        out.push(b'\n');
    }
}
