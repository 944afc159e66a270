//! Choosing house rules, and how the search, the books and the tables keep to them.

use std::path::Path;

use crate::common::session::Session;
use crate::common::{Output, assert_matches, run, run_command, sowflip};

const AWARI: &str = "abapa:slam=avoid,cycle=none";

/// South's F is a grand slam of five seeds, which leaves nine of South's own on the board.
const BEFORE_A_SLAM: &str = "setposition 9-0-0-0-0-2-1-1-0-0-0-0-16-19-S";

fn build_in_cache(folder: &Path, variant: &str, seeds: &str) -> Output {
    let mut command = sowflip(&["tablebase", "build", "--variant", variant, "--seeds", seeds]);
    run_command(command.env("SOWFLIP_CACHE", folder), "")
}

/// The answer to `solve all` without its counts of nodes, in the order of the moves.
fn solve_all(engine: &mut Session) -> String {
    let answer = engine.ok("solve all");
    let mut lines: Vec<&str> = answer.lines().map(|line| line.split(" nodes").next().unwrap()).collect();
    lines.sort_unstable();
    lines.join(", ")
}

#[test]
fn options_are_read_in_any_order_and_named_in_one() {
    let mut engine = Session::start(&[]);
    for (written, name) in [
        ("abapa:cycle=none,slam=avoid", AWARI),
        ("Abapa: Slam = Avoid, cycle=NONE", AWARI),
        ("Awalé:cycle=own,slam=spare", "oware:slam=spare"),
        ("oware:slam=void,cycle=own", "oware"),
        ("oware:", "oware"),
    ] {
        assert_eq!(engine.ok(&format!("setvariant {written}")), name);
        engine.ok("newgame");
        assert_eq!(engine.state()["variant"], name);
    }
}

#[test]
fn a_bad_option_lists_the_choices_and_changes_nothing() {
    let mut engine = Session::after(&["setvariant abapa"]);
    for (written, error) in [
        ("oware:slam=ban", "slam must be one of void|avoid|capture|forfeit|spare, not 'ban'"),
        ("oware:cycle", "cycle must be one of own|none, not ''"),
        ("oware:seeds=6", "oware has no option 'seeds'; it has slam=void|avoid|… and cycle=own|none"),
        ("oware:cycle=own,cycle=none", "cycle is given twice; choose one of own|none"),
        ("othello:slam=avoid", "othello has no option 'slam'; it has none"),
        ("owaer:slam=avoid", "unknown variant 'owaer'; did you mean 'oware'?"),
    ] {
        assert_matches(&format!("? {error}"), &engine.ask(&format!("setvariant {written}")));
        assert_eq!(engine.state()["variant"], "abapa");
    }
}

#[test]
fn variants_shows_every_option_by_a_name_that_selects_it() {
    let mut engine = Session::start(&[]);
    let (listed, manual) = (engine.ok("variants"), include_str!("../../docs/rules.md"));
    assert!(listed.contains("\nabapa:slam=forfeit\n") && listed.contains("\noware:cycle=none\n"));
    let mut texts = Vec::new();
    for name in listed.lines() {
        assert_eq!(engine.ok(&format!("setvariant {name}")), name);
        if let Some((_, option)) = name.split_once(':') {
            let explained = engine.ok(&format!("variants {name}"));
            assert!(explained.contains(&format!("\n{option}: ")), "{explained}");
            assert!(manual.contains(&format!("`{}`", option.split('=').next().unwrap())), "{option}");
            let text = explained.split_once('\n').unwrap().1.to_owned();
            assert!(!texts.contains(&text), "{name} has no rules of its own");
            texts.push(text);
        }
    }
    assert_matches("…slam=avoid: …Awari…", &engine.ok("variants abapa"));
}

#[test]
fn the_search_plays_each_rule_for_a_grand_slam() {
    let mut engine = Session::after(&["setoption depth 1"]);
    let mut slam = |rule: &str| {
        engine.all(&[&format!("setvariant abapa:slam={rule}"), BEFORE_A_SLAM]);
        engine.ok("analyze").lines().find(|line| line.starts_with('F')).map(str::to_owned)
    };
    assert_eq!(slam("avoid"), None);
    assert_matches("F score +10.00 depth exact …", &slam("capture").unwrap());
    assert_matches("F score -8.00 depth …", &slam("forfeit").unwrap());
    assert_matches("F score … depth 1 …", &slam("void").unwrap());
    engine.all(&["setvariant oware:slam=avoid", BEFORE_A_SLAM]);
    assert_matches("? illegal move 'F': it would take all of north's seeds, …", &engine.ask("play F"));
}

#[test]
fn the_usual_book_and_table_are_not_used_under_house_rules() {
    let mut engine = Session::after(&["setoption depth 2", "setoption info on"]);
    for (variant, is_usual) in [("abapa", true), ("abapa:slam=spare", false), ("abapa:cycle=none", false)] {
        engine.ok(&format!("setvariant {variant}"));
        assert_eq!(engine.ask("genmove").contains(" depth 0 "), is_usual, "{variant}");
        engine.ok("setposition 1-0-1-0-2-1-0-1-2-1-0-1-19-19-S");
        let with_table = engine.ask("analyze");
        engine.ok("setoption tablebase off");
        assert_eq!(engine.ask("analyze") != with_table, is_usual, "{variant}");
        engine.ok("setoption tablebase auto");
    }
}

#[test]
fn a_table_for_house_rules_serves_those_alone() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(build_in_cache(folder.path(), "abapa:cycle=none,slam=avoid", "7").code, Some(0));
    let path = folder.path().join("abapa-slam-avoid-cycle-none.tablebase");
    let census = run(&["tablebase", "check", path.to_str().unwrap()], "").stdout;
    assert_eq!(census.lines().filter(|line| line.matches("100.0%").count() == 2).count(), 8, "{census}");

    let mut engine = Session::spawn(sowflip(&["--variant", AWARI]).env("SOWFLIP_CACHE", folder.path()));
    engine.ok("setposition 0-0-0-1-1-1-1-0-0-1-1-1-21-20-S");
    assert!(!solve_all(&mut engine).contains("unknown"));
    for other in ["abapa", "abapa:cycle=none", "oware:slam=avoid,cycle=none"] {
        engine.ok(&format!("setvariant {other}"));
        let refusal = engine.ask(&format!("setoption tablebase \"{}\"", path.display()));
        assert_matches(&format!("? …it is for {AWARI}, not {other}"), &refusal);
    }
}

/// With room for it, the graph of this proof takes tens of MiB.
#[cfg(target_os = "linux")]
#[test]
fn a_proof_from_an_exact_table_keeps_within_hash_and_is_never_false() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(build_in_cache(folder.path(), AWARI, "12").code, Some(0));
    let solve = |hash: &str| {
        let mut engine =
            Session::spawn(sowflip(&["--variant", AWARI, "--set", hash]).env("SOWFLIP_CACHE", folder.path()));
        engine.all(&["setposition 1-0-1-1-3-1-2-0-0-2-1-0-18-18-S", "setoption depth 8", "analyze"]);
        let before = engine.peak_kibibytes();
        let (plain, growth) = (solve_all(&mut engine), engine.peak_kibibytes() - before);
        engine.all(&["setposition 3-1-1-1-1-1-0-1-2-0-0-1-17-19-S", "playmoves Ec"]);
        (plain, growth, solve_all(&mut engine))
    };
    let ((roomy, _, hard), (tight, growth, out_of_reach)) = (solve("hash=128"), solve("hash=1"));
    assert_eq!([&*roomy, &*tight], ["A win, C draw, D win, E loss, F win"; 2]);
    assert!(growth < 4 << 10, "{growth} KiB");
    assert_eq!(hard, "A draw, B draw, C draw, D draw, F win");
    for (found, proven) in out_of_reach.split(", ").zip(hard.split(", ")) {
        assert!(found == proven || found.ends_with(" unknown"), "{out_of_reach}");
    }
}

/// Romein and Bal's example: the moves A to F gain -1, -1, -2, -2, -2 and 0 of the seeds on the board.
#[test]
#[ignore = "builds a table of 16 seeds"]
fn the_table_gives_the_published_example_of_awari() {
    let folder = tempfile::tempdir().unwrap();
    let mut build = sowflip(&["tablebase", "build", "--variant", AWARI, "--seeds", "16"]);
    assert!(build.env("SOWFLIP_CACHE", folder.path()).status().unwrap().success());
    let mut engine = Session::spawn(sowflip(&["--variant", AWARI]).env("SOWFLIP_CACHE", folder.path()));
    for (captures, expected) in [
        ("16-16", "A loss, B loss, C loss, D loss, E loss, F draw"),
        ("17-15", "A win, B win, C draw, D draw, E draw, F win"),
    ] {
        engine.ok(&format!("setposition 1-1-1-1-1-2-4-2-3-0-0-0-{captures}-S"));
        assert_eq!(solve_all(&mut engine), expected);
    }
}
