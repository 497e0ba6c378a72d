//! The named sets of options that `-q` takes.

use super::args::Args;
use super::value::Checked;

/// Does what its options would. The flags that are set before its `-Q` or `-Z` reach that.
pub type Preset = fn(&mut Args);

const PRESETS: &[(&[&str], Preset)] = &[
    (&["hardest-obsolete", "o"], |args| {
        batched(args, "-G");
        retry(
            args,
            "FNP(FN)V(P<=9)V(2)||-XY+P(FN)V(P<=9)V(3)||FNP(FNB)V(P<=9)V(4)||FNP(FNBT2H2)V(5)||\
             FNP(FNBTHW)V(6)||FNP(FNBTHWX)V(7)||FNP(FNBTHWXY)V(8)||FNP(FNBTHWXYO)V(9)||\
             FNP.3G||FNP.9G||FNBTHWXYP.9G",
        );
    }),
    (&["hardest", "h"], |args| {
        batched(args, "-G");
        args.prefer_small_patterns();
        args.settings.eliminations_only = true;
        args.backdoor_order = Some("FN".into());
        retry(args, "{FN}P*V(2)||{FN}BP*V(3)||{FN}B{T2H2}P*V(4)");
    }),
    (&["inferior", "i"], |args| {
        batched(args, "{FN}-G");
        args.filter = Some("V".into());
    }),
    (&["1"], |args| {
        batched(args, "{FN}-G");
        retry(args, "{FN}P*V(2)||{FN}BP*V(3)");
        args.backdoor_order = Some("FN".into());
        args.rating = Some("steps+iterations+B*1000".into());
    }),
    (&["2"], |args| {
        batched(args, "{FN}BP*-G");
        args.backdoor_order = Some("FN".into());
        args.rating = Some("P?P9:I0".into());
    }),
    (&["simple", "ss"], |args| args.orders.change("T1H1T2BT3T4H2W2W3XH3H4Y-G")),
    (&["superior", "s"], |args| {
        args.orders.change("{[B]T1H1BT2H2W2T3H3}{[B+]W3T4H4W4}-G");
        args.filter = Some("V".into());
    }),
    (&["superior2", "s2"], |args| {
        args.orders.change("{[B+]T1H1}{[B1]BT2H2W2T3H3}-G");
        args.filter = Some("V&&S&&(W2||T3||H3)".into());
    }),
    (&["ulterior", "u"], |args| {
        batched(args, "{B2:N}-G");
        args.flags.assume = true;
        args.require.preset = Some(("!{FN}".into(), args.flags));
        args.filter = Some("V".into());
    }),
];

/// `-qORDER -B`
fn batched(args: &mut Args, order: &str) {
    args.orders.change(order);
    args.flags.batch = true;
}

/// `-ZFORMULA`
fn retry(args: &mut Args, formula: &str) {
    args.retry.preset = Some((formula.into(), args.flags));
}

/// The preset that `text` starts with, and the changes after its name.
pub fn find(text: &str) -> Checked<(Preset, &str)> {
    let named = |&(names, preset): &(&[&str], Preset)| {
        let mut rests = names.iter().filter_map(|name| text.strip_prefix(name));
        let changes = rests.find(|rest| rest.is_empty() || rest.starts_with(['+', '-']));
        changes.map(|changes| (preset, changes))
    };
    let unknown = || format!("unknown preset; there are {}", names().join(", "));
    PRESETS.iter().find_map(named).ok_or_else(unknown)
}

pub fn names() -> Vec<&'static str> {
    PRESETS.iter().map(|preset| preset.0[0]).collect()
}
