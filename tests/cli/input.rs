//! Operands, files and pipes, through the binary.

use std::io::{BufRead, BufReader, Write};

use crate::common::{EASY, EASY_SOLUTION, Ran, command, finish, output, run};

const LIST: [&str; 2] = ["-q-", "-f%v"];

/// Runs in a folder that holds `files`.
fn run_among(files: &[(&str, &str)], args: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    finish(command(args).current_dir(folder.path()), "")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

fn nine_rows(cells: &str) -> String {
    (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect()
}

#[test]
fn every_way_of_saving_a_file_gives_the_clean_result() {
    let list = format!("# 🙂 set\n{EASY}\n{EASY}\n");
    let grids = format!("Grid 1\n{0}\nGrid 2\n{0}", nine_rows(EASY));
    let table = format!("id,puzzle,solution\n1,{EASY},{EASY_SOLUTION}\n2,\"{EASY}\",\n");
    let json = format!("[\n{{\"name\": \"é\", \"puzzle\": \"{EASY}\"}}\n]\n").repeat(2);
    let xml = format!("<set>\n{}</set>\n", format!("<question>{EASY}</question>\n").repeat(2));
    for text in [list, grids, table, json, xml] {
        let (front, back) = text.as_bytes().split_at(100);
        let saved: [Vec<u8>; 12] = [
            format!("\u{feff}{}\x1a", text.replace('\n', "\r\n")).into(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            text.replace(&format!(",{EASY}"), &format!(";{EASY}")).replace("...", "…").into(),
            utf16(&text.replace(&format!(",{EASY}"), &format!("\t{EASY}")), u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
            [gzip(front), gzip(back)].concat(),
            [bzip2(front), bzip2(back)].concat(),
            [gzip(text.as_bytes()), vec![0; 512]].concat(),
            [bzip2(text.as_bytes()), vec![0; 512]].concat(),
            gzip(&utf16(&text, u16::to_le_bytes)),
            text.into(),
        ];
        for (way, bytes) in saved.iter().enumerate() {
            assert_eq!(output(&LIST, bytes), format!("{EASY}\n{EASY}\n"), "way {way}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_on_is_named_after_its_whole_lines() {
    let line = format!("{EASY}\n");
    let cases: [(Vec<u8>, &str, &str); 4] = [
        (
            [&gzip(line.as_bytes())[..], &gzip(b"more")[..12]].concat(),
            &line,
            ":2: the gzip data is cut short",
        ),
        (
            [&bzip2(line.as_bytes())[..], b"BZh9 damage"].concat(),
            &line,
            ":2: the bzip2 data is damaged",
        ),
        (format!("{line}\0{line}").into(), &line, ":2: binary data"),
        (b"\xfd7zXZ\0\0".into(), "", ": xz data"),
    ];
    for (bytes, listed, message) in cases {
        let ran = run(&LIST, bytes);
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), listed), "{message}");
        assert!(ran.stderr.starts_with(&format!("sudoku: stdin{message}")), "{}", ran.stderr);
    }
}

#[test]
fn a_fault_names_file_line_and_cause_and_the_rest_is_listed() {
    let text = format!("{EASY}\n{}\n{EASY}\n", &EASY[1..]);
    let ran = run_among(&[("a.txt", &text)], &["-q-", "-f%#in %#ln", "gone.txt", "a.txt", "123"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), "1 1\n3 3\n"));
    let wanted = [
        "sudoku: gone.txt: No such file or directory",
        "sudoku: a.txt:2: 80 cells, wanted 81",
        "sudoku: operand '123': 3 cells, wanted 81",
    ];
    assert_eq!(ran.stderr.lines().collect::<Vec<_>>(), wanted);
}

#[test]
fn a_file_gets_a_hundred_messages_and_a_count_of_the_rest() {
    let ran = run(&LIST, format!("{EASY}5\n").repeat(130) + EASY);
    assert_eq!((ran.status, ran.stdout), (Some(1), format!("{EASY}\n")));
    assert_eq!(ran.stderr.lines().count(), 101);
    assert!(ran.stderr.ends_with("sudoku: stdin: 30 more cannot be read\n"));
}

#[test]
fn grids_of_another_size_get_a_hint() {
    let large = format!("123456789ABCDEFG\n{}", "................\n".repeat(15));
    for (text, size) in [
        ("1000\n0210\n0030\n0104\n".to_owned(), "4x4"),
        ("1000021000300104\n".repeat(8), "4x4"),
        (large.replace('\n', ""), "16x16"),
        (large, "16x16"),
    ] {
        let ran = run(&LIST, &text);
        let hint = format!("sudoku: stdin: this looks like a {size} grid, which --nxn reads\n");
        assert!(ran.status == Some(1) && ran.stderr.ends_with(&hint), "{text}{}", ran.stderr);
    }
    assert!(!run(&LIST, nine_rows(&EASY.replace('8', "1"))).stderr.contains("--nxn"));
}

#[test]
fn a_long_line_is_read_in_one_pass() {
    // With a pass for each puzzle or bracket, these would take hours.
    let ran = run(&LIST, "1".repeat(5_000_000) + "\n");
    assert_eq!(ran.stderr, "sudoku: stdin:1: 5000000 cells, wanted 81\n");
    assert_eq!(run(&LIST, "[".repeat(5_000_000) + "\n").status, Some(1));
}

#[test]
fn a_line_without_end_is_refused() {
    let mut child = command(&LIST).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    while pipe.write_all(&[b'.'; 1 << 16]).is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert_eq!(ended.stderr, b"sudoku: stdin:1: a line of more than 256 MiB\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_line_too_long_for_the_memory_is_refused() {
    let script = "ulimit -d 100000; yes ........ | tr -d '\\n' | sudoku --threads=1";
    let ran = finish(&mut crate::common::shell(script), "");
    assert_eq!(ran.status, Some(1));
    assert!(ran.stderr.contains("stdin:1: a line too long for the memory"), "{}", ran.stderr);
}

#[test]
fn each_form_is_answered_before_more_is_typed() {
    let mut child = command(&LIST).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let json = format!("{{\"puzzle\": \"{EASY}\"}}\n");
    let lines = [format!("{EASY}\r"), format!("\n1,{EASY},7.2\n"), nine_rows(EASY)];
    for text in [json.clone(), json].into_iter().chain(lines) {
        pipe.write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), EASY);
    }
    drop(pipe);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn an_empty_pipe_is_waited_for_even_if_it_does_not_block() {
    for (args, wanted) in [(&LIST[..], EASY), (&["--nxn"], EASY_SOLUTION)] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        rustix::fs::fcntl_setfl(&reader, rustix::fs::OFlags::NONBLOCK).unwrap();
        let child = command(args).stdin(reader).spawn().unwrap();
        for part in [&EASY[..40], &EASY[40..]] {
            std::thread::sleep(std::time::Duration::from_millis(150));
            writer.write_all(part.as_bytes()).unwrap();
        }
        drop(writer);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stdout), (Some(0), format!("{wanted}\n").into()));
    }
}

#[test]
#[cfg(unix)]
fn a_json_array_is_answered_as_it_is_read() {
    let script =
        format!("(echo [; yes '{{\"p\": \"{EASY}\"}},') | sudoku -q- -f%v | head -2000 | uniq -c");
    let ran = finish(&mut crate::common::shell(&script), "");
    assert_eq!(ran.stdout.trim(), format!("2000 {EASY}"));
}

#[test]
fn other_sizes_have_the_same_packing_blanks_and_separators() {
    let (grid, wanted) = ("....\n4.13\n.43.\n31.4\n", "1342\n4213\n2431\n3124\n");
    let solve = |bytes: &[u8]| output(&["--nxn"], bytes);
    assert_eq!(solve(&gzip(&utf16(grid, u16::to_le_bytes))), wanted);
    for blank in ["-", "*", "?", "x", "O", "·"] {
        assert_eq!(solve(grid.replace('.', blank).as_bytes()), wanted, "{blank}");
    }
    for separator in ["\t", ";"] {
        let row = |row: &str| row.split_inclusive(|_| true).collect::<Vec<_>>().join(separator);
        let text: String = grid.lines().map(|line| row(line).replace('.', "") + "\n").collect();
        assert_eq!(solve(text.as_bytes()).replace([' ', ';'], ""), wanted, "{text}");
    }
}

#[test]
fn operands_are_files_or_puzzles_whichever_can_be_meant() {
    let ran = run_among(
        &[("DAILY.TXT", EASY)],
        &["-q-", "-f%v:%f", "DAILY.TXT", &EASY.replace('.', "x")],
    );
    assert_eq!(ran.stdout, format!("{EASY}:DAILY\n{EASY}:\n"));
}

#[test]
fn edits_change_the_first_puzzle_of_their_operand() {
    let two = format!("{EASY} {EASY}");
    let starts = |edit| {
        output(&["-q-", "-f%v", &two, edit], "")
            .lines()
            .map(|line| line[..4].to_owned())
            .collect::<Vec<_>>()
    };
    for (edit, start) in
        [("[11]=5", "52.8"), ("r1c1<>6", "52.8"), ("[11]5,[13]=3", "5238"), ("12,14=", "....")]
    {
        assert_eq!(starts(edit), [start, ".2.8"], "{edit}");
    }
    let ran = run(&["-q-", EASY, "[11]=1"], "");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), ""));
    assert!(ran.stderr.ends_with("edit '[11]=1': r1c1 has only the candidates {56}\n"));
}

#[test]
fn a_header_holds_for_its_own_file() {
    let (table, list) = (format!("#!sudoku -c '2;n;grid'\n7;{EASY}\n"), format!("{EASY}\n"));
    let files = [("a.txt", &table[..]), ("b.txt", &list), ("c.txt", "#!other\n")];
    let ran = run_among(&files, &["-q-", "-f%f:%(n)f", "a.txt", "b.txt", "c.txt", "a.txt"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), "a:7\nb:\n"));
    assert!(ran.stderr.contains("sudoku: c.txt:1: unknown header `#!other`"));
}

#[test]
fn xml_gives_the_puzzles_of_one_element() {
    let text = format!(
        "<set><!-- 1\n2 --><id>17</id>\n<grid>{EASY}</grid><answer>{EASY_SOLUTION}</answer>\n\
         <game data=\"{}\"/></set>\n",
        EASY.replace('.', "0")
    );
    assert_eq!(output(&["-q-", "-xgrid", "-f%v %#ln"], text), format!("{EASY} 3\n{EASY} 4\n"));
}

#[test]
fn templates_and_exemplars_keep_their_marks() {
    let marks = |header, text: &str| output(&["-q-", "-f%#tv"], format!("#!{header}\n{text}\n"));
    let template = EASY.replacen('.', "O", 1).replace('9', "X");
    assert_eq!(marks("template", &nine_rows(&template)), format!("{template}\n"));
    assert_eq!(marks("template", EASY), EASY.replace(char::is_numeric, "X") + "\n");

    let (left, right) = ("*X*....*.".repeat(9), "./.#..$@&".repeat(9));
    let side_by_side =
        "# two fish\n".to_owned() + &format!("{:23}{}\n", &left[..9], &right[..9]).repeat(9);
    assert_eq!(marks("exemplar", &side_by_side), format!("{left}\n{right}\n"));
    assert_eq!(
        marks("exemplar", "{377777777,777777777,777777776}"),
        format!("/{}/\n", ".".repeat(79))
    );
}

#[test]
fn a_tag_that_is_not_closed_is_a_fault() {
    let (first, second) = (EASY, crate::common::sample(1));
    let text = format!("<set>\n<game data=\"{first}\"\n<question>{second}</question></set>\n");
    let ran = run(&["-f%v"], text);
    assert!(ran.status == Some(1) && ran.stderr.contains(":2: bad XML"), "{}", ran.stderr);
}
