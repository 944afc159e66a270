//! Every way of saving a file, on every text format, gives the games of the clean file.

use crate::*;

/// Each has two games, a letter beyond ASCII, and spaces where any separator may stand.
fn clean_files() -> Vec<(&'static str, String)> {
    let othello = format!("[Black \"René\"]\n1. {WITH_A_PASS} *\n[Black \"b\"]\n1. f5 d6 *\n");
    let written = |format: &str| convert(&othello, &format!("--to {format}")).stdout;
    let oware = "[South \"René\"]\n1. E c 2. B f+2 *\n[South \"b\"]\n1. F f *\n";
    vec![
        ("transcript", "d3 c3 b3 b2 f5 a3 a1 c1 e3 Café\nf5 d6\n".to_owned()),
        ("oware transcript", "E c B f Café\nF f\n".to_owned()),
        ("obf", "% café\n-----OX--XO----- X; B1:-10;\nOX---OX--XO----- O\n".to_owned()),
        ("suite", format!("% café\n{OWARE_START} moves EcBf\n{OWARE_START} moves Ff\n")),
        ("ogn", convert(oware, "--to ogn").stdout),
        ("pgn", written("pgn")),
        ("ggf", written("ggf")),
        ("sgf", written("sgf")),
        ("jsonl", written("jsonl")),
    ]
}

#[test]
fn encodings_line_endings_titles_and_blanks_change_nothing() {
    for (format, text) in clean_files() {
        let clean = games(&text);
        assert_eq!(clean.len(), 2, "{format}");
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let titled = format!("My games, 2024\n--------------\n\n{text}");
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\n\n{}", text.replace('\n', " \n\n\t")),
            text.trim_end().to_owned(),
            format!("{text}\u{1a}"),
            marked.clone(),
            titled.clone(),
        ];
        let encoded: [Vec<u8>; 3] = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(|letter| letter as u8).collect(),
        ];
        for (way, bytes) in texts.map(String::into_bytes).into_iter().chain(encoded).enumerate() {
            assert_eq!(games(bytes), clean, "{format}, way {way}");
        }
        assert_eq!(games(format!("\u{feff}{titled}\u{feff}{titled}")).len(), 4, "{format}, joined");
    }
}

fn named_games(names: &[&str]) -> String {
    names.iter().map(|name| format!("[Black \"{name}\"]\n1. f5 *\n")).collect()
}

#[test]
fn names_in_older_encodings_are_read() {
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let western = ["Loïc", "Søren Kjær", "Müller", "Nuñez", "Åsa Öberg", "João", "Þór", "Niccolò", "Ève", "O’Neil"];
    let mut files: Vec<_> = western.chunks(1).map(|name| (name, WINDOWS_1252)).collect();
    files.extend([
        (&western[..], WINDOWS_1252),
        (&western, UTF_8),
        (&["Łukasz Żółć"], WINDOWS_1250),
        (&["Łukasz Żółć", "Paweł Wiśniewski"], WINDOWS_1250),
        (&["山田太郎"], SHIFT_JIS),
        (&["Иван Петров"], WINDOWS_1251),
    ]);
    for (names, encoding) in files {
        for ascii_lines in [0, 10_000] {
            let text = "% nothing but ASCII\n".repeat(ascii_lines) + &named_games(names);
            let found: Vec<_> = games(encoding.encode(&text).0).iter().map(|game| game["players"][0].clone()).collect();
            assert_eq!(found, names);
        }
    }
}

#[test]
fn an_encoding_that_is_guessed_or_cannot_be_read_is_named() {
    let unmarked = "f5d6\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let late = [named_games(&["René"]), "%\n".repeat(100_000)].concat();
    for (bytes, code, message) in [
        (b"[Black \"Ren\xe9\"] 1. f5 *".to_vec(), 0, "stdin: read as windows-1252"),
        (unmarked, 1, "stdin:1: …UTF-16 without a byte-order mark"),
        (
            [late.as_bytes(), b"f5 Ren\xe9\n"].concat(),
            1,
            "stdin:100003: the file is read as UTF-8, but this line is not",
        ),
    ] {
        let output = convert(bytes, "--to jsonl");
        assert_eq!(output.code, Some(code), "{message}");
        assert_has(&output.stderr, message);
    }
}

#[test]
fn case_and_separators_change_no_move() {
    let play = |text: &str| -> Vec<_> {
        games(text).iter().map(|game| (game["variant"].clone(), game["start"].clone(), moves(game))).collect()
    };
    for (format, text) in clean_files() {
        let changed = match format {
            "jsonl" => vec![text.replace("f5", "F5").replace("othello", "OTHELLO").replace(",", " , ")],
            "ggf" | "sgf" => vec![text.to_uppercase(), text.to_lowercase(), text.replace(']', "]\t\n")],
            "pgn" | "ogn" => {
                let spaced = |gap| {
                    text.lines()
                        .map(
                            |line| if line.starts_with("1.") { line.replace(' ', gap) } else { line.to_owned() } + "\n",
                        )
                        .collect()
                };
                vec![text.to_uppercase(), text.to_lowercase(), spaced("\t"), spaced(", "), spaced("\u{a0}")]
            }
            _ => {
                let spaced = ["\t", ",", ";", " | ", "\u{a0}", "\",\""].map(|gap| text.replace(' ', gap));
                [text.to_uppercase(), text.to_lowercase()].into_iter().chain(spaced).collect()
            }
        };
        for other in changed {
            assert_eq!(play(&other), play(&text), "{format}: {other}");
        }
    }
}
