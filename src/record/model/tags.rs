//! The tags, signs and properties that a record keeps without acting on them, and their names in other formats.

use super::format::Format;

/// As its file had it, but without escapes. One of PGN's signs is a name without a value, and a key of JSON has
/// JSON as its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    /// OGN's tags count as PGN's.
    pub format: Format,
    pub name: String,
    pub value: String,
}

/// In SGF, the beginning of a node that has no move. The properties after it are that node's.
pub const EMPTY_NODE: &str = ";";

/// Facts about a game that PGN, SGF and GGF have names for. An empty name means that the format has none.
const SAME_FACTS: [[&str; 3]; 10] = [
    ["Round", "RO", ""],
    ["BlackElo", "BR", "RB"],
    ["WhiteElo", "WR", "RW"],
    ["BlackTeam", "BT", ""],
    ["WhiteTeam", "WT", ""],
    ["Annotator", "AN", ""],
    ["Opening", "ON", ""],
    ["Source", "SO", ""],
    ["Komi", "KM", ""],
    ["Review", "RV", ""],
];

/// Judgements of a move: PGN's sign and its number, and SGF's property and its value.
const SAME_SIGNS: [[&str; 4]; 8] = [
    ["!", "$1", "TE", "1"],
    ["?", "$2", "BM", "1"],
    ["!!", "$3", "TE", "2"],
    ["??", "$4", "BM", "2"],
    ["!?", "$5", "IT", ""],
    ["?!", "$6", "DO", ""],
    ["=", "$10", "DM", "1"],
    ["∞", "$13", "UC", "1"],
];

/// The properties that are moves or set up a board. Written as a tag, one would change the game.
const PLAY_PROPERTIES: [&str; 6] = ["B", "W", "AB", "AW", "AE", "BO"];

/// Whether a character can be a part of a sign such as `!?` or `+/-`.
pub fn is_sign_letter(letter: char) -> bool {
    "!?=+-/±∓⩲⩱∞−□".contains(letter)
}

/// Whether a word of PGN judges a move. A hyphen or a slash alone only joins two moves.
pub fn is_sign(word: &str) -> bool {
    if let Some(number) = word.strip_prefix('$') {
        return !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    }
    let is_telling = word.contains(|c| !"+-/".contains(c)) || word.contains('+') && word.contains('-');
    word.chars().all(is_sign_letter) && is_telling && !word.contains("//")
}

impl Tag {
    pub fn new(format: Format, name: &str, value: impl Into<String>) -> Self {
        Self { format, name: name.to_owned(), value: value.into() }
    }

    pub fn is(&self, format: Format, name: &str) -> bool {
        self.format == format.for_tags() && self.name.eq_ignore_ascii_case(name)
    }

    /// It has the result in the file's own words, and is true only of that main line.
    pub fn is_about_the_result(&self) -> bool {
        let names = [(Format::Pgn, "Result"), (Format::Pgn, "Termination"), (Format::Sgf, "RE"), (Format::Ggf, "RE")];
        names.into_iter().any(|(format, name)| self.is(format, name))
    }

    /// The name and the value of a game's tag in `format`, if that can hold it.
    pub fn for_game(&self, format: Format) -> Option<(&str, &str)> {
        let format = format.for_tags();
        if self.format == format {
            return self.has_sound_name().then_some((&self.name, &self.value));
        }
        let column = |wanted| [Format::Pgn, Format::Sgf, Format::Ggf].iter().position(|&known| known == wanted);
        let (from, to) = (column(self.format)?, column(format)?);
        let name = SAME_FACTS.iter().find(|names| !self.name.is_empty() && self.is(self.format, names[from]))?[to];
        // GGF has only ratings, and its readers fail on one that is no plain number.
        let is_number = self.value.parse::<f64>().is_ok() && !self.value.contains(char::is_alphabetic);
        (!name.is_empty() && (format != Format::Ggf || is_number)).then_some((name, &self.value))
    }

    /// The name and the value of a move's tag in `format`, if that can hold it.
    pub fn for_move(&self, format: Format) -> Option<(&str, &str)> {
        let (name, value) = (self.name.as_str(), self.value.as_str());
        match (self.format, format.for_tags()) {
            (Format::Pgn, Format::Pgn) => is_sign(name).then_some((name, "")),
            (Format::Sgf, Format::Sgf) if name == EMPTY_NODE => Some((name, "")),
            (Format::Sgf, Format::Sgf) | (Format::Ggf, Format::Ggf) => self.has_sound_name().then_some((name, value)),
            (Format::Pgn, Format::Sgf) => {
                SAME_SIGNS.iter().find(|signs| signs[..2].contains(&name)).map(|signs| (signs[2], signs[3]))
            }
            (Format::Sgf, Format::Pgn) => {
                SAME_SIGNS.iter().find(|signs| signs[2..] == [name, value]).map(|signs| (signs[0], ""))
            }
            _ => None,
        }
    }

    /// A tag can come from JSON that somebody has edited, and its name must not break the file that it goes into.
    fn has_sound_name(&self) -> bool {
        let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' && self.format == Format::Pgn;
        let is_play = || PLAY_PROPERTIES.iter().any(|name| property_key(name) == property_key(&self.name));
        !self.name.is_empty() && self.name.bytes().all(is_letter) && (self.format == Format::Pgn || !is_play())
    }
}

/// Old SGF spells names out, and only their capitals count: `GaMe`, `Black`.
pub fn property_key(name: &str) -> [u8; 2] {
    match *name.as_bytes() {
        [one] => [one.to_ascii_uppercase(), b' '],
        [one, two] => [one.to_ascii_uppercase(), two.to_ascii_uppercase()],
        _ => {
            let mut capitals = name.bytes().filter(u8::is_ascii_uppercase).chain([b' '; 3]);
            let [one, two, three] = [(); 3].map(|()| capitals.next().unwrap_or_default());
            if three == b' ' { [one, two] } else { [b' '; 2] }
        }
    }
}
