//! The name of an event's player, in the forms by which results and stored games may refer to it.

use unicode_normalization::UnicodeNormalization;

pub struct PlayerName {
    /// The name exactly as the event's file has it.
    pub as_written: String,
    /// The name as TOML reads it. This differs only for a name that is a number: `1.10` is read as `1.1`.
    pub as_parsed: String,
    /// The names under the key `formerly`.
    pub former: Vec<String>,
}

impl PlayerName {
    pub fn normalized(&self) -> String {
        normalize(&self.as_written)
    }

    /// The normalized name, followed by the former names.
    pub fn aliases(&self) -> impl Iterator<Item = String> {
        [self.normalized()].into_iter().chain(self.former.iter().cloned())
    }

    /// Whether the two names are written differently but look the same.
    pub fn is_lookalike_of(&self, other: &Self) -> bool {
        self.as_written != other.as_written && self.normalized() == other.normalized()
    }
}

/// Gives names that look the same one spelling: Unicode NFC, with single spaces and no zero-width characters.
pub fn normalize(name: &str) -> String {
    let visible: String = name.nfc().filter(|letter| !['\u{200b}', '\u{feff}'].contains(letter)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}
