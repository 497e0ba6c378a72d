//! The named sets of options that `-q` takes.

use super::value::Checked;

/// Options by their long names, with their values. The flags before a `-Q` or `-Z` reach it.
pub type Preset = &'static [(&'static str, &'static str)];

const PRESETS: &[(&[&str], Preset)] = &[
    (
        &["hardest-obsolete", "o"],
        &[
            ("constraints", "-G"),
            ("batch", ""),
            (
                "retry",
                "FNP(FN)V(P<=9)V(2)||-XY+P(FN)V(P<=9)V(3)||FNP(FNB)V(P<=9)V(4)||FNP(FNBT2H2)V(5)||\
                 FNP(FNBTHW)V(6)||FNP(FNBTHWX)V(7)||FNP(FNBTHWXY)V(8)||FNP(FNBTHWXYO)V(9)||\
                 FNP.3G||FNP.9G||FNBTHWXYP.9G",
            ),
        ],
    ),
    (
        &["hardest", "h"],
        &[
            ("constraints", "-G"),
            ("batch", ""),
            ("optimal", ""),
            ("eliminations-only", ""),
            ("backdoor-constraints", "FN"),
            ("retry", "{FN}P*V(2)||{FN}BP*V(3)||{FN}B{T2H2}P*V(4)"),
        ],
    ),
    (&["inferior", "i"], &[("constraints", "{FN}-G"), ("batch", ""), ("filter", "V")]),
    (
        &["1"],
        &[
            ("constraints", "{FN}-G"),
            ("batch", ""),
            ("retry", "{FN}P*V(2)||{FN}BP*V(3)"),
            ("backdoor-constraints", "FN"),
            ("rating", "steps+iterations+B*1000"),
        ],
    ),
    (
        &["2"],
        &[
            ("constraints", "{FN}BP*-G"),
            ("batch", ""),
            ("backdoor-constraints", "FN"),
            ("rating", "P?P9:I0"),
        ],
    ),
    (&["simple", "ss"], &[("constraints", "T1H1T2BT3T4H2W2W3XH3H4Y-G")]),
    (
        &["superior", "s"],
        &[("constraints", "{[B]T1H1BT2H2W2T3H3}{[B+]W3T4H4W4}-G"), ("filter", "V")],
    ),
    (
        &["superior2", "s2"],
        &[("constraints", "{[B+]T1H1}{[B1]BT2H2W2T3H3}-G"), ("filter", "V&&S&&(W2||T3||H3)")],
    ),
    (
        &["ulterior", "u"],
        &[
            ("constraints", "{B2:N}-G"),
            ("assume", ""),
            ("batch", ""),
            ("require", "!{FN}"),
            ("filter", "V"),
        ],
    ),
];

/// The preset that `text` starts with, and the changes after its name.
pub fn find(text: &str) -> Checked<(Preset, &str)> {
    let named = |&(names, preset): &(&[&str], Preset)| {
        let mut rests = names.iter().filter_map(|name| text.strip_prefix(name));
        let changes = rests.find(|rest| rest.is_empty() || rest.starts_with(['+', '-']));
        changes.map(|changes| (preset, changes))
    };
    PRESETS.iter().find_map(named).ok_or_else(|| {
        let names: Vec<&str> = PRESETS.iter().map(|preset| preset.0[0]).collect();
        format!("unknown preset; there are {}", names.join(", "))
    })
}
