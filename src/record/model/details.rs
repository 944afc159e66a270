//! What a record says about its game as a whole.

use super::tags::Tag;

/// The name of a player whom a file does not name.
pub const NOBODY: &str = "?";

#[derive(Clone, Debug)]
pub struct Details {
    pub players: [String; 2],
    pub event: Option<String>,
    pub site: Option<String>,
    pub date: Option<String>,
    /// How many of the first moves were given to the players, as XOT's eight are.
    pub given: usize,
    /// The file's other tags, in its order.
    pub tags: Vec<Tag>,
    /// The parts of the file's game that the record lacks, such as the moves after an illegal one.
    pub unread: Vec<&'static str>,
    /// The best score that an OBF file gives for the position.
    pub published_score: Option<i32>,
    // Only our own format has the rest.
    pub id: Option<u64>,
    pub stage: Option<String>,
    /// Each side's total, where a referee has measured it.
    pub seconds: Option<[f64; 2]>,
}

impl Default for Details {
    fn default() -> Self {
        Self {
            players: [NOBODY; 2].map(str::to_owned),
            event: None,
            site: None,
            date: None,
            given: 0,
            tags: Vec::new(),
            unread: Vec::new(),
            published_score: None,
            id: None,
            stage: None,
            seconds: None,
        }
    }
}

impl Details {
    /// Drops what is no longer true when the game ends elsewhere. The new main line has `shared` moves of the old.
    pub(super) fn leave_main_line(&mut self, shared: usize) {
        self.given = self.given.min(shared);
        self.tags.retain(|tag| !tag.is_about_the_result());
    }
}

/// A tag's value, unless it only holds the place of one, as `????.??.??` does.
pub fn if_known(value: String) -> Option<String> {
    value.contains(|c: char| !"?.- ".contains(c)).then_some(value)
}
