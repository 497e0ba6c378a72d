//! The catalogue and its sudz files, through the binary.

use std::io::Read;

use crate::common::{EASY, command, output, run};
use sha2::{Digest, Sha256};

/// Written by `sudoku -gb392,416 -f%#ec`. Files like it must stay readable.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sudz/bands-392-416.sudz");

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(bytes))
}

/// The bytes that a successful run puts out.
fn written(args: &[&str]) -> Vec<u8> {
    let output = command(args).output().unwrap();
    assert!(output.status.success(), "sudoku {args:?}");
    output.stdout
}

fn payload(file: &[u8]) -> Vec<u8> {
    let mut payload = Vec::new();
    let stream = file.strip_prefix(b"#!sudz\n").unwrap();
    bzip2::read::BzDecoder::new(stream).read_to_end(&mut payload).unwrap();
    payload
}

#[test]
fn the_sample_file_reads_as_it_does_in_the_original() {
    let listing = output(&["-q-", "-f%v %#An %#Bn", SAMPLE], "");
    assert_eq!(sha256(listing), "d8a0ba35ad531b01d6c3b0de34aca2ac9f68b8585c170bae84266a332b989ab5");
    let piped = output(&["-e(%#An)>70", "-f%#Bn %#In/%#Wn"], std::fs::read(SAMPLE).unwrap());
    assert_eq!(piped.lines().last(), Some("416 108/108"));
}

#[test]
fn the_last_bands_are_written_as_in_the_sample_file() {
    let sample = std::fs::read(SAMPLE).unwrap();
    assert_eq!(payload(&written(&["-gb392,416", "-f%#ec"])), payload(&sample));
    assert_eq!(payload(&written(&["-f%#ec", SAMPLE])), payload(&sample));
}

#[test]
fn band_299_has_the_originals_payload_and_grids() {
    let file = written(&["-gb299", "-f%#ec"]);
    assert_eq!(
        sha256(payload(&file)),
        "23311c3c8c9bdac372f7b6dbd44b7cbc228a110e35b4f2230b37fc90ede7ea9d"
    );
    assert_eq!(output(&["-e(%#An)>1", "-f-", "-Ff%#an/%n"], file), "97/133302\n");
}

#[test]
fn a_bare_listing_of_the_catalogue_is_that_of_the_evaluator() {
    for format in ["-f%#ec", "-f%v", "-f%#0v"] {
        // A filter keeps the grids off the short cut.
        let evaluated = written(&["-gb360,362", format, "-e1"]);
        assert!(
            evaluated.len() > 1000 && written(&["-gb360,362", format]) == evaluated,
            "{format}"
        );
    }
    assert_eq!(output(&["-gb360", "-f%v", "-n3"], "").lines().count(), 3);
}

#[test]
fn a_bare_count_in_a_filter_is_the_number_that_it_prints() {
    let passed = |filter| output(&["-q-", filter, "-f%#In %#An", SAMPLE], "");
    // With a width, the count is printed and read back.
    let printed = passed("-e(%1#An)>4");
    assert!(!printed.is_empty() && printed != passed("-e1"));
    assert_eq!([passed("-e(%#An)>4"), passed("-e(%#An)-4>0")], [printed.as_str(); 2]);
}

#[test]
fn grids_come_back_from_several_windows() {
    // With a change of band before it, each grid takes some nine bytes.
    let grids = output(&["-gb299,300", "-m1", "-f%v"], "").repeat(70_000);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.sudz").display().to_string();
    output(&["-q-", "-f%#ec", "-o", &path], &grids);
    assert!(payload(&std::fs::read(&path).unwrap()).len() > 1 << 20);
    assert!(output(&["-q-", "-f%v", &path], "") == grids);
}

#[test]
fn a_puzzle_is_stored_as_its_least_solution_and_text_stays_out_of_the_file() {
    let ran = command(&["-f%#ec%C", EASY]).output().unwrap();
    assert_eq!(output(&["-f%v"], ran.stdout).as_bytes(), ran.stderr);
    assert_eq!(ran.stderr, output(&["-f%C", EASY], "").as_bytes());
}

#[test]
fn a_cut_file_is_a_fault() {
    let ran = run(&["-f%v"], &std::fs::read(SAMPLE).unwrap()[..300]);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), ""));
    assert!(ran.stderr.contains("cut short"), "{}", ran.stderr);
}

#[test]
fn a_band_lists_the_same_on_any_number_of_threads() {
    for threads in ["--threads=1", "--threads=2", "--threads=7"] {
        let listing = output(&["-gb370", "-f%v", threads], "");
        assert_eq!(
            sha256(listing),
            "442e17b28a608f7adb112415005236b6a8b0cfea013fb68859b14ec5675bb476"
        );
    }
}

#[test]
fn shards_share_out_the_grids() {
    let listing = |shard| output(&["-gb387,388", "-f%v", shard], "");
    let parts = ["--shard=1/3", "--shard=2/3", "--shard=3/3"].map(listing);
    assert!(parts.iter().all(|part| !part.is_empty()));
    let mut grids: Vec<&str> = parts.iter().flat_map(|part| part.lines()).collect();
    grids.sort_unstable();
    assert_eq!(grids, listing("--shard=1/1").lines().collect::<Vec<_>>());
}

#[test]
fn counts_follow_the_filter_and_start_again_with_each_band() {
    for threads in ["--threads=1", "--threads=3"] {
        let args = ["-gb411-416", "-e(%#aC)>4", "-f%i %#pn %#an %n", "-Ff%#pn of %n", threads];
        assert_eq!(output(&args, ""), "411 1 1 0\n411 2 2 0\n416 1 3 2\n1 of 3\n");
        assert_eq!(output(&["-gb411,412", "-f-", "-Fa%i %#pn", threads], ""), "411 3\n412 0\n");
    }
    assert_eq!(output(&["-gb0", "-n2", "-f%i %#pn"], ""), "001 1\n001 2\n");
}

#[test]
fn the_ends_of_a_band_are_its_first_and_last_grids() {
    let all = output(&["-gb407", "-f%v"], "");
    let (least, greatest) = (&all[..82], &all[all.len() - 82..]);
    let ends = ["-m1", "-m2", "-m", "-m3"].map(|ends| output(&["-gb407", ends, "-f%v"], ""));
    assert_eq!(ends, [least, greatest, &format!("{least}{greatest}"), ""]);
}

#[test]
fn the_work_counters_are_the_originals() {
    let counters = "%#in %#on [%#ln] %#mn";
    assert_eq!(
        output(&["-gb416", "-f", counters, &format!("-Ff{counters}")], ""),
        "160 161 [1] 4286426\n574 1150 [2] 5902846\n"
    );
    assert_eq!(
        output(&["-gb1", "-m", "-f", counters], ""),
        "1 1 [] 0\n2975719 2975719 [] 2251596\n"
    );
}

#[test]
fn a_bad_range_of_bands_is_a_usage_error() {
    for bands in ["-gb417", "-gb1,99999999999999999999999", "-gb1,2,3", "-gb1:2"] {
        let ran = run(&[bands], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""), "{bands}");
    }
}

#[test]
fn the_tables_of_bands_are_the_originals() {
    for (table, hash) in [
        ("-gB", "9a0aa0c1cdf86c6c"),
        ("-gBa", "3a88d8be161f677f"),
        ("-gB44", "db3c8828e009edd3"),
        ("-gB44a", "70b124915c8eb77c"),
    ] {
        assert!(sha256(output(&[table], "")).starts_with(hash), "{table}");
    }
}
