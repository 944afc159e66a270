//! The library as another program uses it, and misuses it.

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use sowflip::{
    Bound, Ending, Engine, Error, ErrorKind, Format, Game, Line, Proof, Record, Records, Remote, ReviewScope, Search,
    Session, Side, Stop, Variant,
};

const FORMATS: [Format; 6] = [Format::Jsonl, Format::Transcript, Format::Ggf, Format::Pgn, Format::Sgf, Format::Ogn];

fn game(variant: &str, moves: &str) -> Game {
    let mut game = Game::new(variant.parse().unwrap());
    game.play_moves(moves).unwrap();
    game
}

fn refusal<T: std::fmt::Debug>(result: Result<T, Error>) -> (ErrorKind, String) {
    let error = result.unwrap_err();
    (error.kind(), error.to_string())
}

fn session() -> (Session, Receiver<String>) {
    let (sender, lines) = channel();
    (Session::new(move |line| _ = sender.send(line.to_owned())).unwrap(), lines)
}

#[test]
fn its_types_can_go_to_other_threads() {
    fn sendable<T: Send>() {}
    fn shareable<T: Send + Sync>() {}
    sendable::<(Engine, Session)>();
    shareable::<(Game, Record, Stop, Remote, Error, sowflip::Line)>();
}

#[test]
fn every_variant_is_played_to_its_end_written_and_read_back() {
    let mut engine = Engine::new().unwrap();
    for variant in Variant::all() {
        assert_eq!(variant.to_string().parse(), Ok(variant));
        let mut game = Game::new(variant);
        while game.outcome().is_none() {
            game.play(engine.choose(&game, Search::new().depth(1)).unwrap().first()).unwrap();
        }
        let mut record = Record::new(game.clone());
        record.set_player(Side::Second, "a \"b\" ]");
        let texts: Vec<String> = FORMATS.into_iter().filter_map(|format| record.write(format).ok()).collect();
        assert!(texts[0].starts_with('{'));
        for text in texts {
            let read: Vec<Record> = Records::of_variant(text.as_bytes(), variant).map(Result::unwrap).collect();
            assert_eq!((read.len(), read[0].game().moves()), (1, game.moves()), "{text}");
        }
        assert_eq!(refusal(engine.choose(&game, Search::new())).0, ErrorKind::GameOver);
        assert_eq!(refusal(engine.analyze(&game, 1, Search::new())).0, ErrorKind::GameOver);
        assert_eq!(refusal(engine.solve(&game, Search::new())).0, ErrorKind::GameOver);
        let moves = game.moves();
        assert!(std::iter::from_fn(|| game.undo()).eq(moves.into_iter().rev()));
    }
}

#[test]
fn a_finished_game_says_how_it_ended() {
    let game = game("othello", "d3c3b3d2e1d6d7e3f4");
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.winner(), outcome.margin(), outcome.ending()), (Some(Side::First), 64, Ending::NoMoves));
    assert_eq!((game.score(Side::First), game.score(Side::Second), game.legal_moves()), (13, 0, vec![]));
}

#[test]
fn a_refusal_has_a_kind_names_the_token_and_changes_nothing() {
    let (mut othello, oware, mut engine) = (game("othello", "f5"), game("oware", ""), Engine::new().unwrap());
    let (stale, before) = (othello.moves()[0], format!("{othello:?}"));
    for ((kind, message), expected, token) in [
        (refusal("chess".parse::<Variant>()), ErrorKind::Variant, "'chess'"),
        (refusal(Game::from_position(Variant::default(), "XO X")), ErrorKind::Position, "bad position"),
        (refusal(othello.play(stale)), ErrorKind::Move, "'f5': the square is taken"),
        (refusal(othello.play(oware.legal_moves()[0])), ErrorKind::Move, "'A': it is a move of oware"),
        (refusal(othello.play_moves("d6 z9")), ErrorKind::Move, "'z9'"),
        (refusal(othello.parse_move("")), ErrorKind::Move, "''"),
        (refusal(oware.variant().parse_move("pass", Side::First)), ErrorKind::Move, "'pass': there is no passing"),
        (refusal(oware.variant().parse_side("east")), ErrorKind::Side, "'east'"),
        (refusal(engine.analyze_moves(&othello, &[stale], 1, Search::new())), ErrorKind::Move, "'f5'"),
        (refusal("doc".parse::<Format>()), ErrorKind::Record, "'doc'"),
        (refusal(engine.set_option("level", 11)), ErrorKind::Option, "'11'"),
        (refusal(engine.set_option("tablebase", "a.table")), ErrorKind::Option, "'a.table': this engine reads no"),
        (refusal(engine.set_option("bookfile", "a.book")), ErrorKind::Option, "'a.book': this engine reads no"),
        (refusal(Record::new(oware).write(Format::Sgf)), ErrorKind::Record, "SGF cannot hold"),
    ] {
        assert!(kind == expected && message.contains(token), "{kind:?} {message}");
    }
    assert_eq!(format!("{othello:?}"), before);
}

#[test]
fn any_limits_give_an_answer() {
    let (mut engine, game, stopped) = (Engine::new().unwrap(), game("othello", "f5d6"), Stop::new());
    stopped.stop();
    let searches = || {
        let endless = Search::new().depth(u32::MAX).nodes(u64::MAX).time(Duration::MAX).stopped_by(&stopped);
        [Search::new().depth(0), Search::new().nodes(0), Search::new().time(Duration::ZERO), endless]
    };
    for (count, expected) in [(0, 1), (2, 2), (usize::MAX, 5)] {
        for search in searches() {
            assert_eq!(engine.analyze(&game, count, search).unwrap().len(), expected);
        }
    }
    for search in searches().into_iter().skip(1) {
        assert_eq!(refusal(engine.solve(&game, search)).0, ErrorKind::Stopped);
    }
}

#[test]
fn another_thread_stops_a_search_that_reports_its_progress() {
    let (stop, (sender, depths)) = (Stop::new(), channel());
    let theirs = stop.clone();
    let search = thread::spawn(move || {
        let search = Search::new().time(Duration::MAX).stopped_by(&theirs);
        let search = search.on_progress(|lines| sender.send(lines[0].depth()).unwrap());
        Engine::new().unwrap().analyze(&game("abapa", ""), 1, search).unwrap()
    });
    assert!(depths.iter().take(6).eq(1..=6));
    stop.stop();
    assert!(search.join().unwrap()[0].depth() >= 6);
}

#[test]
fn proofs_are_margins_or_results() {
    let mut engine = Engine::new().unwrap();
    assert_eq!(engine.solve(&game("4x4", "b1"), Search::new()).unwrap().proof(), Proof::Margin(10));
    let level = Game::from_position("abapa".parse().unwrap(), "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S").unwrap();
    let solution = engine.solve(&level, Search::new()).unwrap();
    assert_eq!((solution.best().to_string(), solution.proof()), ("F".to_owned(), Proof::Draw));
    let line = engine.solve_line(&level, Search::new()).unwrap();
    assert_eq!((line.first(), line.bound(), line.result()), (solution.best(), Some(Bound::Exact), Some(Proof::Draw)));
}

#[test]
fn actions_number_the_squares_by_rows_and_the_movers_pits() {
    for (variant, moves, actions) in [
        ("othello", "f5", &[29, 43, 45][..]),
        ("othello", "d3c3b3b2f5a3a1c1", &[64]),
        ("othello4", "", &[1, 4, 11, 14]),
        ("othello10", "", &[34, 43, 56, 65]),
        ("oware", "A", &[0, 1, 2, 3, 4, 5]),
        ("kalah", "C", &[0, 1, 3, 4, 5]),
    ] {
        assert_eq!(game(variant, moves).legal_actions().collect::<Vec<_>>(), actions, "{variant}");
    }
    assert_eq!(game("kalah", "C").observation(Side::Second), [4, 4, 4, 4, 4, 4, 4, 4, 0, 5, 5, 5, 0, 1]);
}

#[test]
fn a_batch_answers_in_order_as_new_engines_would_until_it_is_stopped() {
    let games = [game("othello", "f5d6"), game("kalah", "C"), game("othello", "d3c3b3d2e1d6d7e3f4"), game("abapa", "")];
    let values = |lines: Vec<Line>| lines.iter().map(|line| (line.first(), line.score())).collect::<Vec<_>>();
    let alone = |game| values(Engine::new().unwrap().analyze(game, 2, Search::new().depth(3)).unwrap_or_default());
    let (mut engine, mut answers, stop) = (Engine::new().unwrap(), Vec::new(), Stop::new());
    engine.set_option("threads", 2).unwrap();
    engine.analyze_many(games.clone(), 2, Search::new().depth(3), |lines| answers.push(values(lines))).unwrap();
    assert_eq!(answers, games.iter().map(alone).collect::<Vec<_>>());

    let (endless, search) = (games.into_iter().cycle(), Search::new().depth(1).stopped_by(&stop));
    assert_eq!(refusal(engine.analyze_many(endless, 1, search, |_| stop.stop())).0, ErrorKind::Stopped);
}

#[test]
fn a_review_finds_the_blunder_unless_it_is_stopped() {
    let (mut engine, record) = (Engine::new().unwrap(), Record::new(game("othello", "d3c3b3d2e1d6d7e3f4")));
    let (scope, stop, mut counts) = (ReviewScope::new().skip(7), Stop::new(), Vec::new());
    engine.set_option("depth", 2).unwrap();
    let review = engine.review(&record, scope, &stop, |done, total| counts.push((done, total))).unwrap();
    assert_eq!(counts, [(1, 2), (2, 2)]);
    assert!(matches!(&review.annotated().comments()[0], (8, comment) if comment.contains("a blunder")), "{review}");
    stop.stop();
    assert_eq!(refusal(engine.review(&record, scope, &stop, |_, _| {})).0, ErrorKind::Stopped);
}

#[test]
fn a_bot_answers_under_its_own_name_and_its_moves_are_checked() {
    let ((sender, lines), first) = (channel(), game("oware", "").legal_moves()[0]);
    let choose = move |_: &Game, search: Search| search.max_depth().map(|_| first).ok_or("no\ndepth");
    let output = move |line: &str| _ = sender.send(line.to_owned());
    let mut session = Session::with_bot("Mine", "oware".parse().ok(), choose, output).unwrap();
    session.send("name\ngenmove\nsetoption depth 1\ngenmove\ngenmove\nuci");
    let replies: Vec<String> = lines.try_iter().filter(|line| !line.is_empty()).collect();
    assert_eq!(replies[..4], ["= Mine", "? no\\ndepth", "= ", "= A"]);
    assert!(replies[4].starts_with("? illegal move 'A'") && replies[5].starts_with("id name Mine"), "{replies:?}");
}

#[test]
fn games_come_after_a_damaged_one_and_a_failing_source_ends() {
    let read: Vec<_> = Records::new("f5d6\nf5f5\nFfBe\n".as_bytes()).collect();
    assert!(read.len() == 3 && read[0].is_ok() && read[2].is_ok());
    assert!(refusal(read[1].clone()).1.starts_with("input:2: illegal move 'f5'"), "{read:?}");

    struct Broken;
    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    assert_eq!(
        Records::new(Broken).map(|record| refusal(record).1).collect::<Vec<_>>(),
        ["cannot read input: unplugged"]
    );
    let later = io::Read::chain("f5d6c3d3c4f4f6f3e6\n".as_bytes(), Broken);
    assert_eq!(Records::new(later).map(|record| record.is_ok()).take(9).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_session_opens_no_file_and_never_waits_for_a_stop_that_cannot_come() {
    let (mut session, lines) = session();
    session.send("load Cargo.toml\r\nsave a.pgn\n\nanalyze 1 infinite\nquit\nname");
    let replies: Vec<String> = lines.try_iter().filter(|line| !line.is_empty()).collect();
    assert_eq!(replies[..2], ["? cannot load file: this engine reads no files", "? this engine writes no files"]);
    assert!(replies.len() == 4 && replies[2].contains(" score ") && session.has_quit(), "{replies:?}");
}

#[test]
fn the_output_may_answer_a_session_that_is_searching() {
    let (remote, (sender, lines)) = (Arc::new(OnceLock::<Remote>::new()), channel());
    let own = Arc::downgrade(&remote);
    let mut session = Session::new(move |line| {
        sender.send(line.to_owned()).unwrap();
        let reply =
            [("info depth 3 ", "isready"), ("readyok", "stop")].into_iter().find(|(at, _)| line.starts_with(at));
        reply.inspect(|(_, reply)| own.upgrade().unwrap().wait().send(reply));
    })
    .unwrap();
    remote.set(session.remote()).unwrap();
    session.send("uci\ngo infinite");
    let lines: Vec<String> = lines.try_iter().collect();
    assert!(lines[lines.len() - 2] == "readyok" && lines[lines.len() - 1].starts_with("bestmove"), "{lines:?}");
}

#[test]
fn a_running_session_ends_with_its_last_remote() {
    let (session, lines) = session();
    let remote = session.remote();
    let running = thread::spawn(|| session.run());
    remote.clone().send("setoption info on\nanalyze 1 infinite");
    assert!(lines.iter().any(|line| line.contains(" depth 4 ")));
    drop(remote);
    running.join().unwrap();
    assert!(lines.iter().any(|line| line.starts_with("= ")));
}
