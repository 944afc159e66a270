//! What the pages hold. `scripts/check/pages.py` tries them in a browser.

use serde_json::Value;

use crate::*;

const NAME: &str = "</script><img/src=x/onerror=alert(1)>";

/// The games that the page's script is given.
#[track_caller]
fn games_on(page: &str) -> Vec<Value> {
    assert!(!page.contains("<img") && !page.contains("http:") && !page.contains("https:"));
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(data).unwrap()["games"].as_array().unwrap().clone()
}

#[test]
fn a_review_has_every_position_and_keeps_names_as_text() {
    let folder = Folder::new();
    folder.ok("review - --html page", &format!("[Black \"{NAME}\"] [Event \"{NAME}\"] {{{NAME}}} {SHORT_GAME}"));
    let game = &games_on(&folder.read("page"))[0];
    assert_eq!([&game["players"][0], &game["comments"][0][1]], [NAME; 2]);
    assert_eq!([&game["frames"], &game["review"]].map(|list| list.as_array().unwrap().len()), [11, 10]);
}

#[test]
fn a_match_has_its_tables_and_as_many_games_as_asked() {
    let folder = Folder::new();
    let engines = format!("--each depth=1 option.hash=1 --engine name={NAME} --engine name=b");
    folder.ok(&format!("match --variant 4x4 --games 6 --openings random:2 --out m {engines}"), "");
    assert_eq!(folder.ok("report m --html page", "").stdout, folder.ok("report m", "").stdout);
    assert_has(&folder.read("page"), "othello4…6 games…Standings…Cross table…Elo…95% interval");
    assert_eq!(games_on(&folder.read("page")).len(), 6);
    folder.ok("report m --html page --replays 2", "");
    assert_has(&folder.read("page"), "6 games…The first 2 can be replayed");
    assert_eq!(games_on(&folder.read("page")).len(), 2);
    assert_has(&folder.run("report m --html m/games.jsonl", "").stderr, "would replace");
}

#[test]
fn games_of_one_id_are_told_apart_by_their_match() {
    let folder = Folder::new();
    for (name, games) in [("a", 2), ("b", 4)] {
        let engines = format!("--each depth=1 option.hash=1 --engine name={name} --engine name=other");
        folder.ok(&format!("match --variant 4x4 --games {games} --openings random:2 --out {name} {engines}"), "");
    }
    folder.write("joined.jsonl", folder.read("a/games.jsonl") + &folder.read("b/games.jsonl"));
    let keys = |source: &str| {
        folder.ok(&format!("report {source} --html page"), "");
        let key = |game: &Value| format!("{}.{}", game["match"], game["id"]);
        games_on(&folder.read("page")).iter().map(key).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(keys("joined.jsonl"), "1.0 1.1 1.2 1.3 2.0 2.1");
    assert_eq!(keys("a b"), "1.0 1.1 2.0 2.1 2.2 2.3");
    assert_has(&folder.read("page"), "<option>match 1, id 0: a – other…<option>match 2, id 0: b – other");
}

#[test]
fn an_event_shows_typed_results_and_leaves_no_trace() {
    let folder = Folder::new();
    folder.write("e.toml", include_str!("../cases/event.toml"));
    assert_eq!(folder.ok("report e.toml --html page --json", "").stdout, folder.ok("event e.toml --json", "").stdout);
    assert_has(&folder.read("page"), "<title>e</title>…Champion: 33…cancelled…Pool…othello6…Cross table…>22-14<…Elo");
    assert!(!folder.path("e.games").exists());
    folder.write("e.toml", format!("title = '{NAME}'\n{}", include_str!("../cases/event.toml")));
    folder.ok("report e.toml --html page", "");
    assert!(games_on(&folder.read("page")).is_empty());
    assert_has(&folder.read("page"), "<h1>…img/src=x");
}

#[test]
fn an_event_is_found_by_its_folder_too() {
    let folder = Folder::new();
    let players = "[[player]]\nname = 'a'\ndepth = 1\n[[player]]\nname = 'b'\ndepth = 1\n";
    folder.write("e.toml", format!("{players}[pool]\nvariant = '4x4'\n[final]\nvariant = 'oware'\nbest_of = 1\n"));
    folder.ok("event e.toml", "");
    for source in ["e.games", "e.toml e.games"] {
        folder.ok(&format!("report {source} --html page"), "");
        let (page, kind) = (folder.read("page"), |game: &Value| game["game"].clone());
        assert_eq!(games_on(&page).iter().map(kind).collect::<Vec<_>>(), ["Othello", "Oware"]);
        assert_has(&page, "Champion: …<option>pool, id 0: …<option>final, id 1: ");
    }
}
