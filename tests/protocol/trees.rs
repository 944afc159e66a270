//! A game is a tree: moving about it, changing it, and taking it in and out.

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::common::{assert_matches, run};
use crate::{BEFORE_A_PASS, WIPE_OUT};

/// The moves up to where the game stands after `commands`.
#[track_caller]
fn line_after(engine: &mut Session, commands: &str) -> String {
    engine.all(&commands.split(';').collect::<Vec<_>>());
    engine.state()["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

/// The tree as `f5(d6{a comment}|f6)`.
fn shape(engine: &mut Session) -> String {
    fn from(nodes: &Value, node: &Value) -> String {
        let children = node["children"].as_array().unwrap().iter();
        let lines: Vec<_> = children.map(|child| from(nodes, &nodes[child.as_u64().unwrap() as usize])).collect();
        let comment = node["comment"].as_str().map(|text| format!("{{{text}}}")).unwrap_or_default();
        let rest = if lines.len() > 1 { format!("({})", lines.join("|")) } else { lines.concat() };
        format!("{}{comment}{rest}", node["move"].as_str().unwrap_or_default())
    }
    let nodes = &engine.json("tree")["nodes"];
    from(nodes, &nodes[0])
}

#[test]
fn redo_follows_the_line_last_visited() {
    let engine = &mut Session::after(&["playmoves f5d6c3d3"]);
    assert_eq!(line_after(engine, "undo 3"), "f5");
    assert_eq!(line_after(engine, "redo 2"), "f5d6c3");
    assert_eq!(line_after(engine, "goto 1;playmoves f6e6;goto 0;redo 3"), "f5f6e6");
    assert_eq!(line_after(engine, "undo 2;play d6;goto 4"), "f5d6c3d3");
    assert_eq!(shape(engine), "f5(d6c3d3|f6e6)");
    assert_eq!(line_after(engine, "undo 2;undo 0;redo 0"), "f5d6");
    assert_eq!(engine.ask("redo 3"), "? cannot redo 3: the line ends after 2 moves");
    let tree = engine.json("tree");
    assert_eq!(tree["nodes"][tree["current"].as_u64().unwrap() as usize]["move"], "d6");
    engine.ok("newgame");
    assert_eq!(shape(engine), "");
}

#[test]
fn the_engines_moves_are_in_the_tree() {
    let engine = &mut Session::after(&["newgame kalah", "setoption depth 2"]);
    let end = engine.play_out();
    engine.all(&["reg_genmove south", "goto 0", &format!("redo {}", end["moves"].as_array().unwrap().len())]);
    assert_eq!(engine.state(), end);
}

#[test]
fn redo_restores_just_what_undo_took() {
    let engine = &mut Session::after(&[&format!("playmoves {BEFORE_A_PASS}e3")]);
    let ending = |engine: &mut Session, commands| line_after(engine, commands).replace(BEFORE_A_PASS, "");
    assert_eq!(ending(engine, "undo;redo"), "passe3");
    assert_eq!(ending(engine, "goto 0;goto 10;undo"), "");
    assert_eq!(ending(engine, "goto 9"), "pass");
    assert_eq!(ending(engine, "undo;play pass;play e3;undo 2;redo"), "pass");
    assert_eq!(ending(engine, "redo;undo"), "pass");
    assert_eq!(ending(engine, "undo;play e3;delete"), "");
    assert_eq!(shape(engine), BEFORE_A_PASS);
}

#[test]
fn each_late_pass_takes_one_of_several_undos() {
    let engine = &mut Session::after(&[&format!("playmoves {WIPE_OUT}"), "play white pass", "play black pass"]);
    assert_eq!(engine.ask("undo 12"), "? cannot undo 12: the start is 11 moves back");
    assert_eq!(line_after(engine, "undo 3"), WIPE_OUT[..16]);
    assert_eq!(line_after(engine, "redo;play white pass;goto 8;undo"), WIPE_OUT[..14]);
}

#[test]
fn lines_are_commented_promoted_and_deleted() {
    let engine = &mut Session::after(&["comment At the start", "playmoves f5d6c3", "goto 1", "playmoves f6e6"]);
    engine.all(&[r#"comment "No. #1 is \"best\"""#, "promote"]);
    assert_eq!(engine.json("comment"), r#"No. #1 is "best""#);
    assert_eq!(shape(engine), r#"{At the start}f5(f6e6{No. #1 is "best"}|d6c3)"#);
    assert_eq!(line_after(engine, "undo;delete;redo"), "f5d6");
    engine.all(&["goto 0", r#"comment """#]);
    assert_eq!(shape(engine), "f5d6c3");
    assert_matches("? cannot delete…", &engine.ask("delete"));
    assert_matches("? a comment has at most…", &engine.ask(&format!("comment {}", "x".repeat(10_001))));
}

fn studied(variant: &str, [main, side]: [&str; 2]) -> Session {
    let moves = [format!("newgame {variant}"), format!("playmoves {main}"), format!("playmoves {side}")];
    Session::after(&[&moves[0], &moves[1], "comment main", "goto 1", &moves[2], "comment side", "setplayer b Ann Ó"])
}

#[test]
fn import_takes_what_export_gives() {
    let (othello, oware) = (["f5d6c3", "f6e6"], ["FfB", "aA"]);
    for (variant, lines, format) in
        [("othello", othello, "sgf"), ("othello", othello, "pgn"), ("abapa", oware, "ogn"), ("oware", oware, "jsonl")]
    {
        let (engine, other) = (&mut studied(variant, lines), &mut Session::start(&[]));
        other.ok(&format!("import {}", engine.ok(&format!("export {format} tree"))));
        assert_eq!(
            (shape(other), &other.json("tree")["players"]),
            (shape(engine), &json!(["Ann Ó", null])),
            "{format}"
        );
        other.ok(&format!("import {}", engine.ok(&format!("export {format}"))));
        assert_eq!(other.state(), engine.state());
        assert_eq!(shape(other), format!("{}{{side}}", line_after(engine, "undo 0")), "{format}");
    }
    assert_matches("? ggf holds no variations…", &studied("othello", othello).ask("export ggf tree"));
}

#[test]
fn import_reads_plain_text_or_one_of_several_games() {
    let engine = &mut Session::start(&[]);
    assert_eq!(line_after(engine, "import F5 D6 C3 # the Tiger"), "f5d6c3");
    assert_eq!(line_after(engine, r#"import "f5d6c3\nf5f6e6\n" 2"#), "f5f6e6");
}

#[test]
fn a_study_is_saved_again_and_again_but_never_cut_down() {
    let folder = tempfile::tempdir().unwrap();
    let command = |verb: &str, rest: &str| format!("{verb} \"{}\" {rest}", folder.path().join("a.sgf").display());
    let engine = &mut studied("othello", ["f5d6c3", "f6e6"]);
    engine.all(&[&command("save", "tree"), "comment another", "play f4", &command("save", "tree")]);
    let other = &mut Session::after(&[&command("load", "")]);
    assert_eq!(shape(other), "f5(d6c3{main}|f6e6{another}f4)");
    assert_matches("? …variations that would be lost…", &other.ask(&command("save", "")));
    other.all(&["play d3", &command("save", "tree"), &command("save", "force"), &command("loadsgf", "2")]);
    assert_eq!((shape(other), line_after(other, "redo")), ("f5d6c3{main}d3".to_owned(), "f5d6".to_owned()));
    assert_matches("left out: …comments…", &other.ok(&command("save", "tree").replace("a.sgf", "a.txt")));
}

#[test]
fn a_search_through_play_and_undo_does_not_fill_the_memory() {
    // Lines of ten scrambled moves, of which enough are legal to make well over 51,000 nodes.
    let tries = (0..50_000_u64).map(|number| {
        let pits: String =
            (0..10).map(|place| (1 + number * 2_654_435_761 / 6_u64.pow(place) % 6).to_string()).collect();
        format!("playmoves {pits}\ngoto 0\n")
    });
    let input =
        format!("newgame oware\nplay A\nundo\nplaymoves Ff\ncomment keep\ngoto 0\n{}tree\n", tries.collect::<String>());
    let output = run(&[], input).stdout;
    let tree: Value = serde_json::from_str(&output.trim_end().lines().last().unwrap()[2..]).unwrap();
    let nodes = tree["nodes"].as_array().unwrap();
    assert!(nodes.len() < 51_000 && nodes.iter().any(|node| node["comment"] == "keep"), "{}", nodes.len());
}
