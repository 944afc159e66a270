//! Seeded properties of the three dialects' parsers.

use super::signal::Signal;
use super::{native, nboard, uci};
use crate::engine::{Game, VARIANTS};
use crate::record::ggf;
use crate::support::lines::InputLine;
use crate::support::random::Random;

struct Dialect {
    /// What a line means, as text to compare, or why it is refused.
    read: fn(&str) -> Result<String, String>,
    /// Good lines. Words that start with `_` are keywords, whose case is free.
    samples: &'static [&'static str],
}

const DIALECTS: [Dialect; 3] = [
    Dialect {
        read: |line| {
            let (id, text) = native::parser::split_id(line);
            let command = native::parser::parse(text).transpose().map_err(|error| format!("{error:#}"))?;
            Ok(format!("{id} {command:?}"))
        },
        samples: &[
            "12 _play black f5",
            "_playmoves f5d6c3",
            "_genmove white",
            "_analyze 3 _infinite",
            "_analyze _live",
            "_solve _all",
            "_undo 2",
            "_goto 0",
            "_clock _off",
            "_review _from 8 _exact 10 _annotate",
            "_practice 9 _game",
            "_drill _games white",
            "_drill _play f5",
            "_puzzles black _all",
            "_collect _base64 ZjVkNg== _more",
            r#"_explore _list 5 _side b _player "Ann""#,
            "_save game.sgf _tree _force",
            "_export sgf _tree",
            r#"_import "f5d6\n#c3\u00e9" 2"#,
            "_setoption depth 5",
            "_setposition 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
            "_time_settings 60 0.5 10",
            "_time_left b -1.5 0",
            "_perft 7",
            "3 _stop",
        ],
    },
    Dialect {
        read: |line| {
            use uci::command::Command::{Go, Position, SetOption};
            match uci::command::parse(line) {
                Some(SetOption(Err(error)) | Position(Err(error))) => Err(format!("{error:#}")),
                Some(Go(uci::command::Go { mistake: Some(mistake), .. })) => Err(mistake),
                Some(Go(go)) => Ok(format!("{:?}", uci::command::Go { moves: go.moves.trim(), ..go })),
                command => Ok(format!("{command:?}")),
            }
        },
        samples: &[
            "_position _startpos _moves FfBe",
            "_position _fen 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S _moves A",
            "_setoption _name Hash _value 16",
            "_go _wtime 1000 _btime -5 _winc 10 _binc 10 _movestogo 3",
            "_go _ponder _depth 4 _nodes 100 _mate 2 _movetime 5 _searchmoves A _infinite",
            "_ucinewgame",
            "_isready",
            "_ponderhit",
        ],
    },
    Dialect {
        read: |line| {
            let command = nboard::command::parse(line).transpose().map_err(|error| format!("{error:#}"))?;
            Ok(format!("{command:?}"))
        },
        samples: &["_set _depth 12", "_move F5/1,00/2.4", "_ping 7", "_hint 3", "_go", "_analyze", "_learn"],
    },
];

const ODDITIES: [&str; 24] = [
    " ",
    "\t",
    "\r",
    "\0",
    "#",
    "-",
    "/",
    "[",
    "]",
    ";)",
    ":",
    "0",
    "é",
    "İ",
    "💥",
    "\u{feff}",
    "\u{2028}",
    "NaN",
    "1e308",
    "-0",
    "255",
    "18446744073709551616",
    "pass",
    "moves",
];

fn plain(sample: &str) -> String {
    sample.split(' ').map(|word| word.trim_start_matches('_')).collect::<Vec<_>>().join(" ")
}

/// The same line with other blanks, keywords in any case, and perhaps a comment.
fn restyled(sample: &str, random: &mut Random) -> String {
    let mut line = random.pick(["", " ", "\u{feff}", "\t "]).unwrap().to_owned();
    for word in sample.split(' ') {
        let recase = |letter: char| if random.below(2) == 0 { letter.to_ascii_uppercase() } else { letter };
        line += &word.strip_prefix('_').map_or(word.to_owned(), |keyword| keyword.chars().map(recase).collect());
        line += random.pick([" ", "\t", "  \t "]).unwrap();
    }
    line + random.pick(["", "\r", "# quit 1 2"]).unwrap()
}

fn mutated(text: &str, random: &mut Random) -> String {
    let mut pieces: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..1 << random.below(6) {
        let place = random.below(pieces.len());
        match random.below(4) {
            0 => pieces[place].clear(),
            1 => pieces[place] += random.pick(ODDITIES).unwrap(),
            2 => pieces[place] = char::from(random.bits() as u8).to_string(),
            _ => pieces[place] = pieces[random.below(pieces.len())].clone(),
        }
    }
    pieces.concat()
}

/// An error goes into a reply, where a line break or an empty text would upset the client.
#[track_caller]
fn assert_sendable(error: &str, input: &str) {
    assert!(!error.is_empty() && !error.contains(char::is_control), "{input:?} gave {error:?}");
}

#[test]
fn case_blanks_and_comments_do_not_change_a_line() {
    let mut random = Random::new(1, 0);
    let signal = |line: &str| Signal::of(&InputLine::valid(line.to_owned()));
    for dialect in DIALECTS {
        for sample in dialect.samples {
            let meaning = (dialect.read)(&plain(sample)).unwrap();
            assert_ne!(Ok(&meaning), (dialect.read)("").as_ref(), "{sample}");
            for line in (0..200).map(|_| restyled(sample, &mut random)) {
                assert_eq!((dialect.read)(&line).as_ref(), Ok(&meaning), "{line:?}");
                assert_eq!(signal(&line), signal(&plain(sample)), "{line:?}");
            }
        }
    }
}

#[test]
fn any_line_is_read_or_refused_with_a_reason() {
    let mut random = Random::new(2, 0);
    for sample in DIALECTS.iter().flat_map(|dialect| dialect.samples) {
        for line in (0..1000).map(|_| mutated(&plain(sample), &mut random)) {
            for error in DIALECTS.iter().filter_map(|dialect| (dialect.read)(&line).err()) {
                assert_sendable(&error, &line);
            }
            // A search must not be stopped by a line that is then refused.
            let is_stop = Signal::of(&InputLine::valid(line.clone())) == Signal::Stop;
            assert!(!is_stop || (DIALECTS[0].read)(&line).is_ok(), "{line:?}");
        }
    }
}

#[test]
fn any_position_move_list_or_game_is_read_or_refused_with_a_reason() {
    let mut random = Random::new(3, 0);
    let record = "(;GM[Othello]TI[1:30/2/0:30]BO[4 ---- -O*- -*O- ---- *]B[B1/1,5/10]W[c1]B[D3//4]W[A1]B[PA];)";
    for variant in VARIANTS {
        let game = Game::random(variant, 4, &mut random).unwrap();
        for _ in 0..2000 {
            let texts = [&game.position(), &game.move_names().concat(), record].map(|text| mutated(text, &mut random));
            let errors = [
                Game::from_position(variant, &texts[0]).err(),
                Game::new(variant).play_all(&texts[1]).err(),
                ggf::parse(&texts[2]).err(),
            ];
            for (error, text) in errors.iter().zip(&texts) {
                error.iter().for_each(|error| assert_sendable(&format!("{error:#}"), text));
            }
        }
    }
}
