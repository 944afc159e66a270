//! Tags, signs, properties and paragraphs: a format keeps all of its own, and says what it leaves out of another's.

use serde_json::json;

use crate::common::session::Session;
use crate::*;

pub const PGN: &str = "[Event \"Cup\"]\n[Round \"3\"]\n[Black \"Ann\"]\n[BlackElo \"1500\"]\n[Weather \"rain\"]\n\n\
    { One.\n\nTwo. } 1. f5!? $14 d6?? (1... f6 ± { a (b) } 2. e6 {[%emt 0:00:03]} (2. d3 $1)) 2. c3 *";
pub const OGN: &str = "[South \"Ama\"]\n[Round \"3\"]\n[Weather \"rain\"]\n\n\
    1. E! c { One.\n\nTwo. } 2. B e (2... f+2?! { a (b) &#41; } 3. A $14 (3. C a (3... b))) 3. A *";
pub const SGF: &str = "(;GM[2]AP[Quarry:0.2]GC[One.\n\nTwo.]RO[3]BR[1500]XX[a][b\\]]TM[60]\
    ;B[fe]BL[58]N[first]LB[aa:x][bb:y]BM[1]C[Three.\n\nFour.];N[again](;W[df]TE[2])(;W[ff]CR[aa]))";
pub const GGF: &str = "(;GM[Othello]PB[Ann]RB[2196.37]TI[05:00//02:00]TY[8r4]RE[?]\
    BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]B[f5/1.5/2]CO[hm]W[d6];)";
pub const JSONL: &str = r#"{"format":1,"id":7,"variant":"othello","players":["Ann","?"],"start":"---------------------------OX------XO--------------------------- X","moves":["f5","d6"],"score":[3,3],"winner":null,"reason":null,"seconds":[1.0,2.0],"thinking":{"depths":[4,"exact"],"mood":"calm"},"variations":[{"line":0,"ply":1,"moves":["f6"],"colour":"red"}],"tags":["mine"],"club":{"id":5}}"#;

/// After `load` and `save FILE tree`, which must leave nothing out.
#[track_caller]
fn saved_again(name: &str, text: &str) -> String {
    let folder = Folder::new();
    folder.write(name, text);
    assert_eq!(folder.ok("", &format!("load {name}\nsave {name} tree\n")).stdout, "= \n\n= \n\n");
    folder.read(name)
}

#[test]
fn a_format_keeps_all_of_its_own() {
    for (name, text, kept) in [
        (
            "a.pgn",
            PGN,
            "[Round \"3\"]…[BlackElo \"1500\"]\n[Weather \"rain\"]\n\n{ One.\n\nTwo. } 1. f5!? $14 d6??…±…$1",
        ),
        (
            "a.pgn",
            "[Date \"2020\"]\n[Date \"0.0.0\"]\n[Variant \"Othello\"] f5 *",
            "[Date \"0.0.0\"]\n[Variant \"Othello\"]",
        ),
        (
            "a.pgn",
            "[Result \"40-24\"][Termination \"Flag fell\"] f5",
            "[Result \"40-24\"]\n[Termination \"Flag fell\"]",
        ),
        ("a.pgn", "[Black \"a\"]\n% mine\n\n1. f5!d6+/=c3 *", "{ mine } 1. f5! d6 +/= 2. c3 *"),
        ("a.ogn", OGN, "[Round \"3\"]…[Weather \"rain\"]\n\n1. E! c { One.\n\nTwo. }…f+2?!…$14"),
        ("a.sgf", SGF, "AP[Quarry:0.2]…GC[One.\n\nTwo.]RO[3]BR[1500]XX[a][b\\]]TM[60]…C[Three.\n\nFour.]"),
        ("a.sgf", SGF, "BL[58]N[first]LB[aa:x][bb:y]BM[1];N[again]\n(;W[df]TE[2])\n(;W[ff]CR[aa]))"),
        ("a.sgf", "(;GM[2]KM[2.5]RE[W+Resign];B[fe]PL[W])", "RE[W+Resign]KM[2.5]…;B[fe]PL[W])"),
        ("a.ggf", GGF, "RB[2196.37]TI[05:00//02:00]TY[8r4]…B[F5/1.5/2]CO[hm]W[D6];)"),
        ("a.ggf", "(;GM[Othello]RE[-12.000:r]B[f5];)", "RE[-12.000:r]"),
    ] {
        assert_has(&saved_again(name, text), kept);
    }
    assert_eq!(lines_of_json(&saved_again("a.jsonl", JSONL)), lines_of_json(JSONL));
}

#[test]
fn json_carries_all_of_any_format() {
    for (format, text) in [("pgn", PGN), ("ogn", OGN), ("sgf", SGF), ("ggf", GGF)] {
        let through_json = convert(convert(text, "--to jsonl").stdout, &format!("--to {format}"));
        assert_eq!((through_json.stdout, &*through_json.stderr), (convert(text, &format!("--to {format}")).stdout, ""));
    }
}

#[test]
fn another_format_carries_what_it_can_and_names_the_rest() {
    for (text, format, carried, left_out) in [
        (
            PGN,
            "sgf",
            "RO[3]BR[1500]…;B[fe]IT[]…W[df]BM[2]…TE[1]",
            &["the tag 'Weather'", "the sign '$14'", "the sign '±'"][..],
        ),
        (
            SGF,
            "pgn",
            "[Round \"3\"]…[BlackElo \"1500\"]…f5?…d6!!",
            &[
                "the tag 'GC'",
                "the tag 'XX'",
                "the tag 'TM'",
                "the tag 'BL'",
                "the tag 'N'",
                "the tag 'LB'",
                "the tag 'CR'",
            ],
        ),
        (GGF, "pgn", "[BlackElo \"2196.37\"]", &["engines' figures", "the tag 'TI'", "the tag 'TY'", "the tag 'CO'"]),
        (
            "[BlackElo \"1500\"][WhiteElo \"?\"] f5 (d3) *",
            "ggf",
            "RB[1500]TY[8]",
            &["variations", "the tag 'WhiteElo'"],
        ),
        ("(;GM[2]DT[2020-01-02,03];B[fe])", "pgn", "2020.01.02", &["a part of the date"]),
    ] {
        let mut engine = Session::after(&[&format!("import {}", json!(text))]);
        let converted = engine.json(&format!("convert {format}"));
        assert_has(converted["text"].as_str().unwrap(), carried);
        assert_eq!(converted["left_out"], json!(left_out));
        let counted: Vec<String> = left_out.iter().map(|part| format!("{part} (1 game)")).collect();
        assert_has(&convert(text, &format!("--to {format}")).stderr, &counted.join(", "));
    }
    let folder = Folder::new();
    folder.write("a.pgn", "[Weather \"rain\"] 1. f5 d6 *");
    assert_has(&folder.ok("", "load a.pgn\nsave a.sgf\n").stdout, "= left out: the tag 'Weather'\n");
    assert_has(
        &folder.ok("play --resume a.pgn", "save b.sgf\n").stdout,
        "Saved in b.sgf. Left out: the tag 'Weather'.",
    );
    assert_has(&folder.ok("review a.pgn --to sgf --set depth=1", "").stderr, "sgf cannot hold: the tag 'Weather'");
}

#[test]
fn a_tag_from_json_cannot_change_the_game_that_it_is_written_with() {
    let mut game = games("f5d6").remove(0);
    let fen = "8/8/8/3Pp3/3pP3/8/8/8 w - - 0 1";
    game["tags"] = json!([
        ["pgn", "FEN", fen],
        ["pgn", "Variant", "oware"],
        ["pgn", "a\"] f5", ""],
        ["sgf", "B", "aa"],
        ["sgf", "SZ", "6"],
        ["sgf", "];W[", "x"],
        ["ggf", "BO", "4"],
        ["ggf", "TY", "8a"],
        ["sgf", "RE", "W+R"]
    ]);
    game["move_tags"] = json!([[1, "pgn", "c3", ""], [1, "sgf", "White", "aa"], [1, "sgf", "AB", "aa"]]);
    for format in ["pgn", "sgf", "ggf"] {
        let back = &games(convert(game.to_string(), &format!("--to {format}")).stdout)[0];
        assert_eq!(
            (&*moves(back), &back["start"], &back["winner"]),
            ("f5 d6", &game["start"], &json!(null)),
            "{format}"
        );
    }
}

#[test]
fn a_second_review_replaces_only_the_comments_of_the_first() {
    for format in ["pgn", "sgf", "jsonl"] {
        let review =
            |text: &str, depth| Folder::new().ok(&format!("review - --to {format} --set depth={depth}"), text).stdout;
        let source = "1. f5 {+2.00} d6 {Mine, +1} 2. c3 *";
        let twice = &games(review(&review(source, 1), 4))[0];
        assert_eq!(twice["comments"], games(review(source, 4))[0]["comments"]);
        assert_matches("+2.00\n…", twice["comments"][0][1].as_str().unwrap());
        assert_matches("Mine, +1\n…", twice["comments"][1][1].as_str().unwrap());
    }
}

/// NBoard's reader throws on any other ending.
#[test]
fn a_result_in_ggf_ends_only_in_r_or_t() {
    let mut game = games("f5d6").remove(0);
    for (winner, reason, written) in [
        ("black", "adjudicated", "RE[+64.000]"),
        ("draw", "adjudicated", "RE[+0.000]"),
        ("white", "stated", "RE[-64.000]"),
        ("white", "time", "RE[-64.000:t]"),
    ] {
        (game["winner"], game["reason"]) = (json!(winner), json!(reason));
        let text = convert(game.to_string(), "--to ggf").stdout;
        assert_has(&text, written);
        assert_eq!(games(text)[0]["winner"], winner);
    }
    assert_has(&convert("(;GM[Othello]RE[+12.000:s]B[f5];)", "--to ggf").stdout, "RE[+12.000]");
}

/// Aualé ends a variation at its first closing bracket.
#[test]
fn a_variation_in_ogn_has_no_closing_bracket_within() {
    let text = convert(OGN, "--to ogn").stdout.replace('\n', " ");
    assert_has(&text, "(2... f+2?! { a (b&#41; &#41; } 3. A $14) (2... f+2 3. C a+2) (2... f+2 3. C b+2) 3. A *");
    assert_eq!(games(&text)[0]["variations"], games(OGN)[0]["variations"]);
}

#[test]
fn playstrategys_oware_is_scored_as_abapa_and_may_go_on_after_a_repetition() {
    let tags = "[P1 \"a\"]\n[P2 \"b\"]\n[Variant \"Oware\"]\n[FEN \"0-0-0-0-0-1-0-0-0-0-0-1-23-23-S\"]\n";
    let cycle = "F f A a B b C c D d E e";
    for (result, winner, plies) in [("1/2-1/2", "draw", 12), ("1-0", "south", 11)] {
        let output = convert(format!("{tags}[Result \"{result}\"]\n\n{cycle} F f {result}"), "--to jsonl");
        let game = &lines_of_json(&output.stdout)[0];
        assert_eq!([&game["variant"], &game["winner"]], ["abapa", winner]);
        assert_eq!(game["moves"].as_array().unwrap().len(), plies);
        assert_has(&output.stderr, "the game is over after move 12; left out");
    }
}
