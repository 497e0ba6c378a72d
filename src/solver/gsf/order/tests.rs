//! Order texts, read and written back.

use super::*;

fn parse(text: &str) -> Order {
    Order::parse(text, Flags::default()).unwrap()
}

#[test]
fn orders_have_a_canonical_text() {
    for (text, canonical) in [
        ("FNBTHWXYKOG", "FN{B2B3}T2H2W2T3H3W3T4H4W4XYKOG"),
        ("{FNBTHW}G", "{FNB2B3T2H2W2}{T3H3W3}{T4H4W4}G"),
        ("T1H1T3", "FNT3"),
        ("FNTG-T3", "FNG"),
        ("FNTG-T3+", "FNT2G"),
        ("FNXYG-X+X", "FNYXG"),
        ("FNG-G+X-Y", "FNX"),
        ("FNB:TG", "FN{B2}:B3:{T2T3T4}G"),
        ("FNT:X", "FN{T2}:{T3}:T4:X"),
        ("FNW3WW3", "FNW3{W2W3}"),
        ("FNTHW-H2", "FN{T2T3T4}{W2W3W4}"),
        ("{FN}:BG", "{FN}:{B2B3}"),
        ("{[SB1:*]FN}[o:3]X", "{[BS+]FN}[o:3]X"),
        ("{[B]F{N}}", "[B*]FN"),
        ("FNP*5", "FNP*5(FN)"),
        ("FNXQt", "FNt"),
        ("F*N.3V(0x10)G", "F*N.3GV(16)"),
        ("FV(3)V(0)", "F"),
        ("FV(+0x10)", "FV(16)"),
        ("FV( -010)", "FV(-8)"),
        ("FV(0x-5)", "FV(0x-5)"),
        ("G", "FG"),
    ] {
        assert_eq!(parse(text).text(), canonical, "{text}");
    }
}

#[test]
fn ranges_take_turns_and_renumber_their_groups() {
    assert_eq!(parse("THBX").entries_text(), "1:T2 2:H2 3:T3 4:H3 5:T4 6:H4 7:B2 11:B3 8:X");
    assert_eq!(parse("TH+T2").entries_text(), "1:T2 2:H2 2:H3 2:H4");
    assert_eq!(parse("FNG+B").last_group(), 4);
}

#[test]
fn group_numbers_wrap_at_one_byte() {
    let order = |runs| parse(&format!("{}FN", "THX:".repeat(runs)));
    assert_eq!([5, 8].map(|runs| order(runs).last_group()), [141, 22]);
    assert!(order(40).entries().iter().all(|entry| entry.group < 256));
}

#[test]
fn faults_name_their_cause() {
    for (text, cause) in [
        ("FJ", "unknown constraint J"),
        ("Fé", "unknown constraint é"),
        ("T0", "T has no size 0"),
        ("B99999999999", "B has no size 4294967295"),
        ("G1", "G takes no size"),
        ("{FN", "{ without }"),
        ("FN}", "} without {"),
        ("{[B", "[ without ]"),
        ("{[x]F}", "unknown group option x"),
        ("{[1:2:3]F}", "a second limit in [...]"),
        ("P(FN", "( without )"),
    ] {
        assert_eq!(Order::parse(text, Flags::default()).unwrap_err().cause, cause, "{text}");
    }
    let nest = format!("{}F{}", "Y(".repeat(100), ")".repeat(100));
    assert!(Order::parse(&nest, Flags::default()).is_err());
}

#[test]
fn the_backdoor_order_keeps_to_the_letters_of_the_main_order() {
    let main = parse("FNBXG");
    assert_eq!(Order::for_backdoors("", &main).unwrap().text(), "FN{B2B3}");
    assert_eq!(Order::for_backdoors("-B", &main).unwrap().text(), "FN");
    assert_eq!(Order::for_backdoors("XYFG", &main).unwrap().text(), "XF");
}
