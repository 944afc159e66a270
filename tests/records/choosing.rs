//! Choosing games by player, event and date, folders of games, and one player's games.

use serde_json::{Value, json};

use crate::*;

/// White misses the corner a1 in games 1, 3 and 4, and game 3 is a mirror image.
const GAMES: [(&str, &str, &str, &str, &str); 5] = [
    ("Bo", "Ann Lee", "Oslo Open", "2023.05.01", "b1 c1 d3"),
    ("Ann Lee", "Bo", "Oslo Cup", "2024.02.03", "b1 a1 a2"),
    ("Cy", "Lee, Ann", "Rome Open", "2024.??.??", "a2 a3 c4"),
    ("Cy", "Bo Lee", "Rome Open", "01/02/2025", "b1 c1 d2"),
    ("Cy", "Bo", "?", "?", "b1 a3"),
];

fn pgn((black, white, event, date, moves): (&str, &str, &str, &str, &str)) -> String {
    format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Event \"{event}\"]\n[Date \"{date}\"]\n\n{moves} *\n\n")
}

fn club() -> Folder {
    let folder = Folder::new();
    folder.write("games", GAMES.map(pgn).concat());
    folder
}

#[test]
fn every_command_chooses_the_same_games() {
    let folder = club();
    for (flags, numbers) in [
        ("--player ann", &[1, 2, 3][..]),
        ("--player lee", &[1, 2, 3, 4]),
        ("--player bo", &[1, 2, 5]),
        ("--event open", &[1, 3, 4]),
        ("--since 2024", &[2, 3, 4]),
        ("--since 2024-02-04 --until 2024-12", &[3]),
        ("--until 2024-02-03", &[1, 2, 3]),
        ("--player cy --event ROME --since 2025", &[4]),
    ] {
        let output = |command: &str| lines_of_json(&folder.ok(&format!("{command} {flags}"), "").stdout);
        let numbers_in = |lines: &[Value]| lines.iter().map(|line| line["game"].as_u64().unwrap()).collect::<Vec<_>>();
        assert_eq!(numbers_in(&output("review games --json --set hash=1")), numbers, "{flags}");
        assert_eq!(numbers_in(&output("analyze games --json --set hash=1")), numbers, "{flags}");
        let explored = output("explore games --json --list --set hash=1");
        assert_eq!(numbers_in(explored[0]["list"].as_array().unwrap()), numbers, "{flags}");
        let converted: Vec<String> = output("convert games --to jsonl").iter().map(moves).collect();
        assert_eq!(converted, numbers.iter().map(|&number| GAMES[number as usize - 1].4).collect::<Vec<_>>());
    }
}

#[test]
fn a_whole_name_wins_over_a_part_even_if_it_comes_later() {
    let text = [GAMES[3], GAMES[4]].map(pgn).concat();
    let output = convert(&text, "--to transcript --player bo");
    assert_eq!((&*output.stdout, output.stderr.lines().next().unwrap()), ("b1a3\n", "'bo' is taken to mean 'Bo'"));
}

#[test]
fn a_filter_that_is_wrong_or_finds_nothing_says_so() {
    let folder = club();
    for command in ["convert games --to pgn", "review games", "analyze games"] {
        for (flags, code, message) in [
            ("--since May", 2, "write a date such as"),
            ("--until 2024-13", 2, "write a date such as"),
            ("--since 2024 --until 2023", 2, "end before they begin"),
            ("--player ,", 2, "is not a name"),
            ("--player Dee", 1, "no game has a player named 'Dee'…there are no games"),
            ("--since 2030", 1, "left out 1 game with no date…there are no games"),
        ] {
            let output = folder.run(&format!("{command} {flags}"), "");
            assert_eq!((output.code, &*output.stdout), (Some(code), ""), "{command} {flags}");
            assert_has(&output.stderr, message);
        }
    }
}

#[test]
fn a_folder_stands_for_the_game_files_in_it() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("club/2024")).unwrap();
    assert_has(&folder.run("convert club --to pgn", "").stderr, "the folder club has no game files");
    for (name, text) in [
        ("b.PGN", &*pgn(GAMES[0])),
        ("2024/a.txt", "f5d6\n"),
        ("notes.txt", "Bring the clocks.\n"),
        ("README.md", "f5f6\n"),
        (".hidden.pgn", "f5f4\n"),
    ] {
        folder.write(&format!("club/{name}"), text);
    }
    assert_eq!(folder.ok("convert club --to transcript", "").stdout, "f5d6\nb1c1d3\n");
    assert_has(&folder.ok("analyze club --set depth=1", "").stdout, "a.txt game 1 ply 2…b.PGN game 1 ply 3");
    assert_has(&folder.ok("review club --set depth=1", "").stdout, "a.txt ==…b.PGN ==…== 2 games ==");

    let out = std::fs::File::create(folder.path("club/all.pgn")).unwrap();
    assert!(folder.command("convert club --to pgn").stdout(out).output().unwrap().status.success());
    assert_eq!(games(folder.read("club/all.pgn")).len(), 2);
    folder.write("club/damaged.pgn", "[Black \"x\"]\n\nf5 f5 *\n");
    assert_has(&folder.run("convert club --to pgn", "").stderr, "damaged.pgn:3: illegal move…with 1 failure");
}

#[test]
fn the_explorer_shows_a_players_own_moves_with_their_values() {
    let folder = club();
    let explore = |flags: &str| folder.ok(&format!("explore games --moves b1 --set hash=1 {flags}"), "").stdout;
    let own = &lines_of_json(&explore("--player ann --json"))[0];
    let c1 = &own["moves"][0];
    assert_eq!((own["moves"].as_array().unwrap().len(), &c1["move"], &c1["games"]), (1, &json!("c1"), &json!(2)));
    assert_eq!([&own["games"], &own["best"], &own["best_value"]], [&json!(3), &json!("a1"), &json!(10.0)]);
    assert!(c1["loss"].as_f64().unwrap() > 0.0 && c1["loss"] == 10.0 - c1["value"].as_f64().unwrap());
    assert_has(&explore("--player ann"), "In 1 of them…value   loss\nc1 … 100% …The engine prefers a1 (+10)");
    assert_has(&explore("--player ann --side black"), "1 game reached…\na1 … +10  0.00");
    assert!(!explore("").contains("value") && explore("--values").contains("value"));
}

#[test]
fn a_player_gets_a_profile_and_a_page() {
    let folder = club();
    let totals = &lines_of_json(&folder.ok("review games --player ann --totals --json", "").stdout)[0];
    let profile = &totals["profiles"][0];
    assert_eq!(profile["names"], json!(["Ann Lee", "Lee, Ann"]));
    let reviews = lines_of_json(&folder.ok("review games --player ann --json", "").stdout);
    let own_loss: f64 =
        reviews.iter().zip([1, 0, 1]).map(|(it, side)| it["totals"][side]["loss"].as_f64().unwrap()).sum();
    for part in ["phases", "openings"] {
        let losses = profile[part].as_array().unwrap().iter().map(|row| row["total"]["loss"].as_f64().unwrap());
        assert_eq!(losses.sum::<f64>(), own_loss, "{part}");
    }
    let loss = &reviews[0]["moves"][1]["loss"];
    let twice = ["game 1", "game 3"].map(|game| json!({"game": game, "number": 2, "loss": loss}));
    assert_eq!(profile["repeated"], json!([{"move": "c1", "best": "a1", "moves": twice}]));
    assert_eq!(profile["reasons"], json!([{"kind": "corner", "moves": twice}]));

    let text = folder.ok("review games --player ann --game all --html page", "").stdout;
    let sections = "Loss by phase…Commonest reasons…A corner…Loss by opening…more than once…2. c1…";
    assert_has(&text, &format!("{sections}ove 2 in game 1, move 2 in game 3"));
    assert_has(&folder.read("page"), &format!("<h1>Ann Lee and Lee, Ann</h1>…{sections}<option>3. Cy – Lee, Ann"));
    assert_eq!(folder.run("review games --player Dee --html none", "").code, Some(1));
    assert!(!folder.path("none").exists());
}
