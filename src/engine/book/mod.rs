//! Opening books, which are searched in place. `docs/books.md` has the format.
//!
//! A book knows a position by a key that its mirror images share. The moves that lead to other
//! positions of the book are its *links*, and need no storing. Of the rest it holds the best, its *leaf*.

mod growth;
#[cfg(test)]
mod tests;

pub use growth::{Growth, Task};

use anyhow::{Context, Result, ensure};

use super::{Game, Variant};
use crate::rules::Move;
use crate::search::{PvLine, Value};
use crate::support::random::Random;

pub const MAGIC: &str = "sowflip book";
const VERSION: u32 = 2;

/// What a move may give away, as a share of the top score. With half as much, `abapa` would play one line alone.
const LEEWAY_SHARE: Value = 100;

/// The key, the value, the leaf's value, the leaf and the depth; all little-endian.
type Record = [u8; 14];

/// What a book holds on one position. Values are for its mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best of the links and the leaf.
    pub value: Value,
    pub leaf_value: Value,
    /// The place of the leaf's key among those of all moves, in order.
    pub leaf: u8,
    /// Of the search that found the leaf.
    pub depth: u8,
}

impl Entry {
    /// The leaf where every move is a link.
    const NO_LEAF: u8 = u8::MAX;
    /// The depth of a leaf whose value is proven.
    const PROVEN: u8 = u8::MAX - 1;
    /// The depth of a leaf that is proven to keep the value of the whole game, so that no link counts.
    pub const PERFECT: u8 = u8::MAX;

    fn pack(self, key: u64) -> impl Iterator<Item = u8> {
        let values = [self.value, self.leaf_value].into_iter().flat_map(|value| (value as i16).to_le_bytes());
        key.to_le_bytes().into_iter().chain(values).chain([self.leaf, self.depth])
    }

    fn unpack(&[.., a, b, c, d, leaf, depth]: &Record) -> Self {
        Self { value: i16::from_le_bytes([a, b]).into(), leaf_value: i16::from_le_bytes([c, d]).into(), leaf, depth }
    }
}

fn key_of(&[key @ .., _, _, _, _, _, _]: &Record) -> u64 {
    u64::from_le_bytes(key)
}

/// The file for `entries`, which come in the order of their keys.
pub fn encode(variant: &str, entries: impl Iterator<Item = (u64, Entry)>) -> Vec<u8> {
    let records: Vec<u8> = entries.flat_map(|(key, entry)| entry.pack(key)).collect();
    [header(variant, &records).as_bytes(), &records].concat()
}

fn header(variant: &str, records: &[u8]) -> String {
    let (positions, checksum) = (records.len() / size_of::<Record>(), crc32fast::hash(records));
    format!("{MAGIC} {VERSION} {variant} {positions} {checksum:08x}\n")
}

#[derive(Clone, Copy)]
pub struct Book<'a> {
    variant: &'a str,
    records: &'a [Record],
}

impl<'a> Book<'a> {
    /// A file that is known to be sound; `None` if it is empty.
    pub fn trusted(file: &'a [u8]) -> Option<Self> {
        let end = memchr::memchr(b'\n', file)?;
        let variant = str::from_utf8(&file[..end]).ok()?.split(' ').nth(3)?;
        Some(Self { variant, records: file[end + 1..].as_chunks().0 })
    }

    pub fn checked(file: &'a [u8]) -> Result<Self> {
        let rest = file.strip_prefix(MAGIC.as_bytes()).context("it is not a Sowflip book")?;
        let start = String::from_utf8_lossy(&rest[..rest.len().min(12)]);
        let version = start.split_whitespace().next().and_then(|word| word.parse().ok()).unwrap_or(VERSION);
        ensure!(version <= VERSION, "it has format version {version}, which needs a newer Sowflip");
        let is_whole = |book: &Self| {
            let records = book.records.as_flattened();
            file.strip_prefix(header(book.variant, records).as_bytes()) == Some(records)
                && book.records.is_sorted_by(|one, next| key_of(one) < key_of(next))
        };
        let book = Self::trusted(file).filter(is_whole).context("it is damaged or cut short")?;
        book.variant().map(|_| book)
    }

    pub fn variant(&self) -> Result<&'static Variant> {
        Variant::named(self.variant).ok().context("it is for a game that this program does not know")
    }

    pub fn is_for(&self, variant: &Variant) -> bool {
        self.variant == variant.name
    }

    fn entries(&self) -> impl Iterator<Item = (u64, Entry)> {
        self.records.iter().map(|record| (key_of(record), Entry::unpack(record)))
    }

    fn entry(&self, key: u64) -> Option<Entry> {
        self.records.binary_search_by_key(&key, key_of).ok().map(|index| Entry::unpack(&self.records[index]))
    }

    /// The moves to choose among: the best, and for variety those nearly as good.
    pub fn recommended(&self, game: &Game) -> Vec<Choice> {
        let node = Node::at(&mut game.clone(), |key| self.entry(key)).filter(|node| !node.lacks_leaf());
        let Some(node) = node.filter(|_| self.is_for(game.variant())) else { return Vec::new() };
        let least = node.best_value() - game.variant().share(LEEWAY_SHARE);
        let choice = |(branch, value): (&Branch, Value)| Choice { mv: branch.mv, value, spare: value - least };
        node.valued().map(choice).filter(|choice| choice.spare >= 0).collect()
    }

    /// One of the recommended moves that are `allowed`. The more a move gives away, the rarer it is:
    /// with even chances, variety would cost all that the book gains.
    pub fn pick(&self, game: &Game, allowed: &[Move], random: &mut Random) -> Option<Choice> {
        let mut choices = self.recommended(game);
        choices.retain(|choice| allowed.contains(&choice.mv));
        random.pick_weighted(choices, |choice| (choice.spare + 1).pow(2) as usize)
    }

    /// Every move that has a value, best first, each with the book's best play after it.
    pub fn lines(&self, game: &Game) -> Vec<PvLine> {
        let line = |(first, value)| {
            let mut game = game.clone();
            let moves = std::iter::successors(Some(first), |&mv| {
                game.push(mv);
                self.ranked(&mut game).first().map(|&(best, _)| best)
            });
            PvLine::estimate(moves.collect(), value, 0)
        };
        self.ranked(&mut game.clone()).into_iter().map(line).collect()
    }

    fn ranked(&self, game: &mut Game) -> Vec<(Move, Value)> {
        let Some(node) = Node::at(game, |key| self.entry(key)) else { return Vec::new() };
        let mut moves: Vec<_> = node.valued().map(|(branch, value)| (branch.mv, value)).collect();
        moves.sort_by_key(|&(mv, value)| (-value, mv.0));
        moves
    }
}

/// A move that the book would play.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub mv: Move,
    pub value: Value,
    /// How much of the leeway it leaves unused.
    spare: Value,
}

/// A move from a position, and where it leads.
#[derive(Clone, Copy)]
struct Branch {
    mv: Move,
    key: u64,
    /// For a link, its value for whoever makes the move.
    link: Option<Value>,
}

impl Branch {
    /// In the order of their keys, which is the same in every mirror image.
    fn all(game: &mut Game, entry_of: impl Fn(u64) -> Option<Entry>) -> Vec<Self> {
        let (mover, legal) = (game.mover(), game.legal());
        let branch = |mv| {
            game.push(mv);
            let (key, sign) = (game.canonical_key(), if game.mover() == mover { 1 } else { -1 });
            game.pop();
            Self { mv, key, link: entry_of(key).map(|entry| sign * entry.value) }
        };
        let mut branches: Vec<Self> = legal.map(branch).collect();
        branches.sort_by_key(|branch| branch.key);
        branches
    }
}

/// What stands for `mv` as the leaf of an [`Entry`].
pub fn leaf_for(game: &Game, mv: Move) -> u8 {
    let branches = Branch::all(&mut game.clone(), |_| None);
    let key = branches.iter().find(|branch| branch.mv == mv).map(|branch| branch.key);
    branches.iter().position(|branch| Some(branch.key) == key).map_or(Entry::NO_LEAF, |place| place as u8)
}

/// A position of a book, with its moves.
struct Node {
    entry: Entry,
    branches: Vec<Branch>,
}

impl Node {
    fn at(game: &mut Game, entry_of: impl Fn(u64) -> Option<Entry>) -> Option<Self> {
        let entry = entry_of(game.canonical_key())?;
        Some(Self { entry, branches: Branch::all(game, |key| entry_of(key).filter(|_| entry.depth != Entry::PERFECT)) })
    }

    fn leaf(&self) -> Option<&Branch> {
        self.branches.get(usize::from(self.entry.leaf))
    }

    /// Whether the leaf has become a link, so that nothing is known of the other moves.
    fn lacks_leaf(&self) -> bool {
        self.leaf().is_none_or(|leaf| leaf.link.is_some()) && self.branches.iter().any(|branch| branch.link.is_none())
    }

    /// The links, and the leaf with its mirror images.
    fn valued(&self) -> impl Iterator<Item = (&Branch, Value)> {
        let as_leaf = |branch: &Branch| (self.leaf()?.key == branch.key).then_some(self.entry.leaf_value);
        self.branches.iter().filter_map(move |branch| Some((branch, branch.link.or_else(|| as_leaf(branch))?)))
    }

    fn best_value(&self) -> Value {
        self.valued().map(|(_, value)| value).max().unwrap_or(self.entry.value)
    }
}
