//! Opening books, built into the binary and searched in place.
//!
//! A record is a recommended move and its value. It names the move by the positions before and
//! after it, so that mirror images share it.

use crate::game::{Move, Rules, hash};
use crate::games::Playable;
use crate::search::Value;

/// The move's [`key`], then its value, both little-endian. Records are in order of key.
type Record = [u8; 10];

const HEADER: &[u8] = b"sowflip book 1\n";

fn key<G: Rules>(position: &G, mv: Move) -> u64 {
    hash([position.symmetric_key(), position.play(mv).symmetric_key()])
}

/// The moves that the game's book recommends, with their values.
pub fn moves<G: Playable>(position: &G) -> Vec<(Move, Value)> {
    let Some(book) = G::book().strip_prefix(HEADER) else { return Vec::new() };
    let records: &[Record] = book.as_chunks().0;
    let recommended = |mv: Move| {
        let found = records.binary_search_by_key(&key(position, mv), |&[key @ .., _, _]| u64::from_le_bytes(key));
        let [.., low, high] = records[found.ok()?];
        Some((mv, i16::from_le_bytes([low, high]).into()))
    };
    position.moves().filter_map(recommended).collect()
}

#[cfg(feature = "train")]
pub fn encode<G: Rules>(entries: impl Iterator<Item = (G, Move, Value)>) -> Vec<u8> {
    let sorted: std::collections::BTreeMap<_, _> =
        entries.map(|(position, mv, value)| (key(&position, mv), value as i16)).collect();
    let records = sorted.into_iter().flat_map(|(key, value)| key.to_le_bytes().into_iter().chain(value.to_le_bytes()));
    HEADER.iter().copied().chain(records).collect()
}
