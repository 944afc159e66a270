//! Properties that must hold for any input file. Both the fuzzer and a seeded test check them.

use std::io::Cursor;

use super::text::Input;
use super::{Format, ReadItem, Reader, Record, VariantHint};
use crate::support::text::replace_controls;

fn read(bytes: &[u8], hint: VariantHint) -> impl Iterator<Item = ReadItem> + use<> {
    let input = Input::new("file".to_owned(), Cursor::new(bytes.to_vec()));
    input.and_then(|input| Reader::new(input, "game", hint)).into_iter().flatten()
}

/// Checks that every message is a single line, and that every game reads back unchanged from each format.
pub fn file(bytes: &[u8]) {
    for entry in read(bytes, VariantHint::Nothing) {
        let message = match entry {
            ReadItem::Game(record) => {
                Format::ALL.iter().for_each(|&format| reads_back(&record, format));
                continue;
            }
            ReadItem::Notice(text) => text,
            ReadItem::Error(error) => format!("{error:#}"),
        };
        assert!(message.starts_with("file") && !message.contains(char::is_control), "{message:?}");
    }
}

fn reads_back(record: &Record, format: Format) {
    let mut text = String::new();
    if format.write(record, 0, &mut text).is_err() {
        return assert_eq!(text, "");
    }
    assert!(!text.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{text:?}");
    let summary = |record: &Record| {
        let words = |name: &String| replace_controls(name).into_owned();
        let names = record.details.players.each_ref().map(words);
        let game = record.game();
        (game.variant(), game.start(), game.move_names(), (format != Format::Transcript).then_some(names))
    };
    let hint = Some(record.variant()).filter(|_| format == Format::Transcript);
    let found: Vec<_> = read(text.as_bytes(), hint.into())
        .filter_map(|entry| match entry {
            ReadItem::Game(record) => Some(summary(&record)),
            // A komi stays in the file, and so does the warning.
            ReadItem::Notice(note) if note.contains("komi") => None,
            ReadItem::Notice(note) => panic!("{note} in {text}"),
            ReadItem::Error(error) => panic!("{error:#} in {text}"),
        })
        .collect();
    assert_eq!(found, [summary(record)], "{text}");
}

#[cfg(test)]
mod tests {
    use crate::support::random::Random;

    const SAMPLES: [&[u8]; 9] = [
        b"id,moves\n1,f5d6c3\nF5 F6 Parallel\nFfBe\n",
        b"-----OX--XO----- X; B1:-10;\n4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe\n",
        b"[Black \"a \\\"b\\\"\"]\n[FEN \"4/1pP1/1Pp1/4 b\"]\n\n1. b1 {c} (1. a2 (1. d3)) a1 $1 *\n",
        b"[Variant \"Oware Abapa\"]\n[South \"s\"]\n\n1. F f 2. B e { c } 26-22\n",
        b"(;GM[2]SZ[4]PB[a\\]]AB[aa:ab]AE[dd]PL[B];B[ba]C[c](;W[c1])(;W[]))\n",
        b"1 (;GM[Othello]PB[%5D]TY[4]BO[4 ---- -O*- -*O- ---- *]B[B1/1.5/10]W[c1];)\n",
        b"\x14\x16\x05\x16\x01\0\0\0\0\0\xb9\x07\x08\0\0\0\x01\0\x02\0\x03\0\x20\x20\x38\x40\x21\
          \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
        br#"{"format":1,"id":0,"variant":"othello4","players":["a\n]",""],"start":"-----OX--XO----- X","moves":["b1"],"score":[4,1],"winner":"black","reason":"time","seconds":[0,0],"comments":[[1,"}"]]}"#,
        b"\xff\xfef\x005\x00\r\x00\n\x00",
    ];

    #[test]
    fn any_file_is_read_or_refused_and_what_is_read_reads_back() {
        let mut random = Random::new(1, 0);
        for sample in SAMPLES {
            assert!(
                super::read(sample, super::VariantHint::Nothing).any(|entry| matches!(entry, super::ReadItem::Game(_)))
            );
            for _ in 0..500 {
                let mut bytes = sample.to_vec();
                for _ in 0..1 << random.below(3) {
                    let (place, other) = (random.below(bytes.len()), SAMPLES[random.below(SAMPLES.len())]);
                    let piece = &other[random.below(other.len())..];
                    let (cut, added) = (random.below(2), random.below(4).min(piece.len()));
                    bytes.splice(place..place + cut, piece[..added].iter().copied());
                }
                super::file(&bytes);
            }
        }
    }
}
