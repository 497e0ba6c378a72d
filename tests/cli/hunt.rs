//! `--by`, `--keep`, `--follow`, `--known`, `--time`, and searches on many machines.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;

use crate::common::{self, EASY, SAMPLE, finish, output, run, sample};

/// The canonical form of each puzzle. It comes from the solution, unlike the keys of `--known`.
fn classes(puzzles: &str) -> Vec<String> {
    output(&["-f%c"], puzzles).lines().map(Into::into).collect()
}

fn class_set(puzzles: &str) -> HashSet<String> {
    classes(puzzles).into_iter().collect()
}

/// The lines of `text` whose indexes `is_wanted` takes.
fn lines_where(text: &str, is_wanted: impl Fn(usize) -> bool) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines.filter(|&(index, _)| is_wanted(index)).map(|(_, line)| line).collect()
}

/// The output of a run for which shuffled copies of `known` are known.
fn knowing(known: &str, args: &[&str], stdin: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    let copies = lines_where(&output(&["-J1", "-r1", "-f%v"], known), |index| index % 2 == 1);
    fs::write(&file, copies).unwrap();
    output(&[&["--known", file.path().to_str().unwrap()], args].concat(), stdin)
}

#[test]
fn the_best_listings_are_those_that_a_stable_sort_puts_first() {
    let jobs: [&[&str]; 4] = [
        &["-f%(C)x %v", SAMPLE],
        &["-f%(C)x %n %v", "-e", "(%#in)%2", SAMPLE],
        &["-f%(C)x %v", "-g", "-r1", "-n200"],
        &["-f%(C)x %v", "--make=20", "-r1"],
    ];
    for job in jobs {
        let all = output(job, "");
        let mut lines: Vec<&str> = all.split_inclusive('\n').collect();
        lines.sort_by_key(|line| Reverse(line[..2].parse::<u8>().unwrap()));
        assert_eq!(output(&[&["--by=C"], job].concat(), ""), lines.concat(), "{job:?}");
        for threads in ["--threads=1", "--threads=7"] {
            let best = output(&[&["--by=C", "--keep=9", threads], job].concat(), "");
            assert_eq!(best, lines[..9].concat(), "{job:?}");
        }
    }
}

#[test]
fn the_best_stand_between_the_heading_and_the_final_format() {
    let args = ["--by=(%#in)", "--keep=2", "--csv", "--fields=at=%#in", "-Ff%n"];
    assert_eq!(output(&args, sample(5)), "at\n5\n4\n5\n");
    let last = lines_where(&sample(5), |index| index == 4);
    assert_eq!(output(&["--by=(%#in)", "--keep=1", "-q-", "-f%v"], sample(5)), last);
}

#[test]
fn a_column_ranks_with_its_fraction() {
    let rated = format!("{EASY} 7.1\n{EASY} 7.25\n{EASY} 7\n");
    assert_eq!(output(&["-c1", "--by=$2", "-f%(2)f"], rated), "7.25\n7.1\n7\n");
}

#[test]
fn a_round_expands_the_best_puzzle_and_lists_all_its_finds() {
    let seeds = sample(6);
    let best = output(&["--by=R", "--keep=1", "-f%v"], &seeds);
    assert_ne!(best, sample(1));
    for step in ["-go{-1+1}p", "-goc{-1+1}p"] {
        let args = [step, "-f%v", "-Fc%v"];
        assert_eq!(
            output(&[&["--by=R", "--keep=1"], &args[..]].concat(), &seeds),
            output(&args, &best)
        );
    }
}

#[test]
fn follow_chooses_bases_and_the_filter_only_hides() {
    let search = |options: &[&str], seeds: &str| output(&[options, &["-f%v"]].concat(), seeds);
    let (first, test) = (search(&["-go{-2+2}p", "-n12"], &sample(1)), "minimal==1");
    let passing = search(&["-e", test], &first);
    assert!(!passing.is_empty() && passing != first);

    let first = search(&["-go{-1+1}p"], &(sample(1) + &passing));
    let second = search(&["-go{-1+1}p"], &search(&["-e", test], &first));
    let followed = search(&["-go{-1+1}px2", "--follow", test], &(sample(1) + &passing));
    assert_eq!(class_set(&followed), class_set(&(first + &second)));
    assert_ne!(followed, search(&["-go{-1+1}px2"], &(sample(1) + &passing)));
    let hidden = search(&["-go{-1+1}px2", "--follow", test, "-eR>9"], &(sample(1) + &passing));
    assert_eq!(hidden, search(&["-eR>9"], &followed));
}

#[test]
fn expanded_finds_are_told_apart_by_their_expansions() {
    let seed = output(&["--by=R", "--keep=1", "-f%v"], sample(50));
    let expanded = output(&["--expand", "-f%v"], &seed);
    let plain = output(&["-go{-1+1}p", "-f%v"], &expanded);
    let found = output(&["-go{-1+1}p", "--expand", "-f%v"], &seed);
    assert_eq!(found, output(&["--expand", "-euniq()", "-f%v"], &plain));
    assert_eq!(knowing(&plain, &["-go{-1+1}p", "--expand"], &seed), "");
}

#[test]
fn known_puzzles_are_missing_from_every_job_and_nothing_else_is() {
    let jobs: [(&[&str], String); 7] = [
        (&["-f%v"], sample(30)),
        (&["-q-", "-f%v"], sample(30)),
        (&["-m30", "-f%v"], EASY.into()),
        (&["-mrc30", "-r1", "-Fc%v"], EASY.into()),
        (&["-gte", "-f%v"], format!("{}XXXXXXXXX.XX.XX.X.\n", &EASY[..63])),
        (&["-go{-2+2}p", "-f%v"], sample(1)),
        (&["-goc{-2+2}p", "-Fc%v"], sample(1)),
    ];
    for (job, input) in jobs {
        let all = output(job, &input);
        let known = lines_where(&all, |index| index % 3 == 0);
        let (forms, known_forms) = (classes(&all), class_set(&known));
        let expected = lines_where(&all, |index| !known_forms.contains(&forms[index]));
        let found = knowing(&known, job, &input);
        // `-m30` goes on until it has listed thirty.
        assert!(found == expected || job[0] == "-m30" && found.starts_with(&expected), "{job:?}");
        assert!(!expected.is_empty(), "{job:?}");
    }
}

#[test]
fn a_quota_is_filled_with_puzzles_that_are_not_known() {
    let make = ["--make=4", "-r1", "-f%v"];
    let (first, second) = (output(&make, ""), knowing(&output(&make, ""), &make, ""));
    assert_eq!(class_set(&(first + &second)).len(), 8);
}

#[test]
fn known_finds_are_no_bases_but_known_seeds_are() {
    let (seed, search) = (sample(1), ["-go{-1+1}px2", "-f%v"]);
    let (all, first_round) = (output(&search, &seed), output(&["-go{-1+1}p", "-f%v"], &seed));
    assert_eq!(knowing(&seed, &search, &seed), all.replace(&seed, ""));
    assert!(all.contains(&seed) && all != first_round);
    assert_eq!(knowing(&first_round, &search, &seed), "");
}

#[test]
fn known_files_come_in_any_form_and_are_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        "head -2 {SAMPLE} | sudoku -f%#pg | gzip > a.gz; head -3 {SAMPLE} | sudoku --csv > b.csv
         head -5 {SAMPLE} > mine.txt; sed 's/^/x,/' mine.txt > mine.csv; : > all.txt
         sudoku --known=a.gz -f%#in mine.txt
         sudoku --known=a.gz --known=b.csv -c2, -f%#in mine.csv
         sudoku --known=all.txt -f%v mine.txt >> all.txt
         sudoku --known=all.txt -f%v mine.txt >> all.txt
         sudoku --known=all.txt -o all.txt mine.txt || echo $?
         cmp all.txt mine.txt
         sudoku --known=typo.txt mine.txt || echo $?
         cut -c2- mine.txt | head -1 >> all.txt; sudoku --known=all.txt --csv mine.txt >&2 || echo $?"
    );
    let ran = finish(common::shell(&script).current_dir(&folder), "");
    assert_eq!(ran.stdout, "3\n4\n5\n4\n5\n2\n1\n1\n", "{}", ran.stderr);
    assert!(ran.stderr.contains("typo.txt: No such file") && ran.stderr.contains("all.txt:6: 80"));
}

#[test]
fn puzzles_that_differ_in_their_pencilmarks_are_not_taken_for_each_other() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, output(&["-gh", "-n1", "-r1", "-f%h"], "") + &sample(1)).unwrap();
    // These marks remove nothing.
    let full_marks = output(&["-q-", "-f%h"], sample(1));
    let input = output(&["-gh", "-n1", "-r2", "-f%h"], "") + &full_marks;
    let ran = run(&["--known", file.path().to_str().unwrap(), "-q-", "-f%#in"], input);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(0), "1\n"));
    assert_eq!(ran.stderr.matches("never known").count(), 1);
}

#[test]
fn time_ends_endless_runs_with_true_totals() {
    let jobs: [&[&str]; 6] = [
        &["-g"],
        &["-g", "-m1", "-euniq()"],
        &["-gt"],
        &["-go{-1+1}*", "--by=C", "--keep=2"],
        &["--make=1", "--clues=17", "-euniq()"],
        &["-go{-6+6}", "-e0"],
    ];
    for (job, threads) in jobs.into_iter().zip(["--threads=1", "--threads=3"].iter().cycle()) {
        let stdin =
            if job[0].len() > 2 && job[0].starts_with("-g") { sample(1) } else { "".into() };
        let text = output(&[job, &[threads, "--time=150ms", "-f%v", "-Ff%#an"]].concat(), stdin);
        let listed = text.lines().count() - 1;
        assert_eq!(text.lines().last(), Some(listed.to_string().as_str()), "{job:?}");
    }
}

#[test]
fn time_does_not_wait_for_a_puzzle_that_takes_for_ever() {
    for threads in ["--threads=1", "--threads=2"] {
        let args = [threads, "--time=0.2", "-a", "-f-", "-Ffend %#an"];
        assert!(output(&args, ".".repeat(81)).starts_with("end"));
    }
}

#[test]
fn the_shards_of_a_step_hold_the_finds_of_one_run() {
    for job in [&["-go{-1+1}p", "-f%v"][..], &["-go{-1+1}p", "-f%v", "--by=R", "--keep=5"]] {
        let part = |shard| output(&[&[shard], job].concat(), sample(9));
        let parts = ["--shard=1/3", "--shard=2/3", "--shard=3/3"].map(part);
        let whole = output(job, sample(9));
        assert!(parts.iter().all(|part| !part.is_empty() && part.len() < whole.len()));
        assert_eq!(class_set(&parts.concat()), class_set(&whole));
    }
}

/// Runs the recipe of the docs that has `word` in it, twice, after `prelude`.
fn check_recipe(word: &str, prelude: &str) {
    let page = include_str!("../../docs/hunting.md");
    let blocks = page.split("```sh\n").skip(1).filter_map(|block| block.split("```").next());
    let recipe = blocks.into_iter().find(|block| block.contains(word)).unwrap();
    let (folder, seeds) = (tempfile::tempdir().unwrap(), sample(3));
    let round = |number: usize| folder.path().join(format!("rounds/{number}.txt"));
    fs::create_dir(folder.path().join("rounds")).unwrap();
    fs::write(round(0), &seeds).unwrap();
    for _ in 0..2 {
        let ran = finish(common::shell(&format!("{prelude}\n{recipe}")).current_dir(&folder), "");
        assert_eq!(ran.status, Some(0), "{}", ran.stderr);
        let mut found =
            classes(&[0, 1, 2].map(|at| fs::read_to_string(round(at)).unwrap()).concat());
        let mut expected = classes(&output(&["-go{-1+1}px2", "-f%v"], &seeds));
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
        fs::remove_file(round(2)).unwrap();
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_runs_rounds() {
    check_recipe("parallel --joblog", "");
}

/// The stand-in runs each job at once, so every dependency is met.
#[test]
fn the_recipe_for_slurm_runs_rounds() {
    let stand_in = r#"sbatch() {
        tasks=1
        while case $1 in
            --array=1-*) tasks=${1#*=1-};;
            --parsable | --dependency=afterok:42) ;;
            *) false;;
        esac; do shift; done
        for task in $(seq $tasks); do SLURM_ARRAY_TASK_ID=$task sh "$@" || exit; done
        echo 42
    }"#;
    check_recipe("sbatch", stand_in);
}

#[test]
fn options_that_cannot_be_obeyed_are_refused() {
    let refused = [
        ("--keep=3", "needs --by"),
        ("--by=C --keep=0", "from 1 up"),
        ("--by=C -gq", "lists no puzzles"),
        ("--follow=1", "needs -go"),
        ("-go --follow=uniq()", "puzzle alone"),
        ("-go --by=(%n)", "puzzle alone"),
        ("--known=a -gg", "one by one"),
        ("--known=-", "only once"),
        ("--time=soon", "a time is wanted"),
        ("--time=0", "a time is wanted"),
        ("--time=1 -gq", "no result"),
        ("--state=s -gt", "needs -go"),
        ("--state=s -goe", "collect nothing"),
        ("--state=s -goo -eG", "letter o"),
        ("--state=s -go -m -n1", "-m and -n"),
        ("--state=s -go -Fo%v", "-Fo"),
        ("--state=s -go --pdf=b.pdf", "cannot be continued"),
        ("--shard=1/2 -go{1}*", "one step"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (args, cause) in refused {
        let args: Vec<&str> = args.split(' ').collect();
        let ran = finish(common::command(&args).current_dir(&folder), EASY);
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""), "{args:?}");
        assert!(ran.stderr.contains(cause), "{args:?}: {}", ran.stderr);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
