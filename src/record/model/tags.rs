//! The tags, glyphs and properties that a record keeps without interpreting them, and their names in other formats.

use super::format::Format;

/// A name and a value as the file had them, with escapes decoded.
///
/// An annotation glyph of PGN, such as `!?`, is a name with an empty value. An unknown key of JSONL has JSON text as
/// its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    /// The format that the tag was read from. OGN counts as PGN.
    pub format: Format,
    pub name: String,
    pub value: String,
}

/// A pseudo-tag that marks the start of an SGF node without a move. The tags after it belong to that node.
pub const EMPTY_NODE: &str = ";";

/// The names of the same game tag in PGN, SGF and GGF. An empty name means that the format has none.
const EQUIVALENT_TAGS: [[&str; 3]; 10] = [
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

/// The same judgement of a move as PGN's glyph, PGN's numeric glyph, SGF's property and that property's value.
const EQUIVALENT_GLYPHS: [[&str; 4]; 8] = [
    ["!", "$1", "TE", "1"],
    ["?", "$2", "BM", "1"],
    ["!!", "$3", "TE", "2"],
    ["??", "$4", "BM", "2"],
    ["!?", "$5", "IT", ""],
    ["?!", "$6", "DO", ""],
    ["=", "$10", "DM", "1"],
    ["∞", "$13", "UC", "1"],
];

/// The properties that make a move or set up a board. Writing a tag with such a name would change the game.
const PLAY_PROPERTIES: [&str; 6] = ["B", "W", "AB", "AW", "AE", "BO"];

/// Whether a character can be part of an annotation glyph such as `!?` or `+/-`.
pub fn is_glyph_character(letter: char) -> bool {
    "!?=+-/±∓⩲⩱∞−□".contains(letter)
}

/// Whether a word of PGN is an annotation glyph, such as `!?`, `+/-` or `$1`.
pub fn is_glyph(word: &str) -> bool {
    if let Some(number) = word.strip_prefix('$') {
        return !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    }
    // A lone hyphen or slash only joins two moves, and `//` begins a comment.
    let has_other_symbol = word.contains(|c| !"+-/".contains(c));
    let is_plus_minus = word.contains('+') && word.contains('-');
    word.chars().all(is_glyph_character) && (has_other_symbol || is_plus_minus) && !word.contains("//")
}

impl Tag {
    pub fn new(format: Format, name: &str, value: impl Into<String>) -> Self {
        Self { format, name: name.to_owned(), value: value.into() }
    }

    pub fn is(&self, format: Format, name: &str) -> bool {
        self.format == format.tag_format() && self.name.eq_ignore_ascii_case(name)
    }

    /// Whether the tag describes the result, and so becomes false when the main line changes.
    pub fn is_about_the_result(&self) -> bool {
        let names = [(Format::Pgn, "Result"), (Format::Pgn, "Termination"), (Format::Sgf, "RE"), (Format::Ggf, "RE")];
        names.into_iter().any(|(format, name)| self.is(format, name))
    }

    /// The name and the value of this game tag in `format`, if that format can hold it.
    pub fn for_game(&self, format: Format) -> Option<(&str, &str)> {
        let format = format.tag_format();
        if self.format == format {
            return self.has_safe_name().then_some((&self.name, &self.value));
        }
        let column = |wanted| [Format::Pgn, Format::Sgf, Format::Ggf].iter().position(|&known| known == wanted);
        let (from, to) = (column(self.format)?, column(format)?);
        let name = EQUIVALENT_TAGS.iter().find(|names| self.is(self.format, names[from]))?[to];
        if self.name.is_empty() || name.is_empty() {
            return None;
        }
        // The only such tags in GGF are ratings, and its readers fail on a rating that is not a plain number.
        let is_number = self.value.parse::<f64>().is_ok() && !self.value.contains(char::is_alphabetic);
        (format != Format::Ggf || is_number).then_some((name, &self.value))
    }

    /// The name and the value of this move tag in `format`, if that format can hold it.
    pub fn for_move(&self, format: Format) -> Option<(&str, &str)> {
        let (name, value) = (self.name.as_str(), self.value.as_str());
        match (self.format, format.tag_format()) {
            (Format::Pgn, Format::Pgn) => is_glyph(name).then_some((name, "")),
            (Format::Sgf, Format::Sgf) if name == EMPTY_NODE => Some((name, "")),
            (Format::Sgf, Format::Sgf) | (Format::Ggf, Format::Ggf) => self.has_safe_name().then_some((name, value)),
            (Format::Pgn, Format::Sgf) => {
                EQUIVALENT_GLYPHS.iter().find(|glyphs| glyphs[..2].contains(&name)).map(|glyphs| (glyphs[2], glyphs[3]))
            }
            (Format::Sgf, Format::Pgn) => {
                EQUIVALENT_GLYPHS.iter().find(|glyphs| glyphs[2..] == [name, value]).map(|glyphs| (glyphs[0], ""))
            }
            _ => None,
        }
    }

    /// A tag can come from JSON that somebody has edited, and its name must not break the file that it is written to.
    fn has_safe_name(&self) -> bool {
        if self.name.is_empty() {
            return false;
        }
        if self.format == Format::Pgn {
            return self.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        }
        let changes_game = PLAY_PROPERTIES.iter().any(|name| property_key(name) == property_key(&self.name));
        self.name.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !changes_game
    }
}

/// The name of an SGF or GGF property as two capitals, padded with spaces.
///
/// Old SGF spells names out, as in `GaMe` or `Black`, and only the capitals count. A name with more than two capitals
/// gives two spaces.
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
