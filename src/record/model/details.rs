//! The header of a record: what it says about the game as a whole.

use super::tags::Tag;

/// Stands for a player, an event or a site that the file does not name.
pub const UNKNOWN_NAME: &str = "?";

#[derive(Clone, Debug)]
pub struct Details {
    pub players: [String; 2],
    pub event: Option<String>,
    pub site: Option<String>,
    pub date: Option<String>,
    /// The number of opening moves that were prescribed rather than chosen by the players. In XOT there are eight.
    pub given: usize,
    /// The file's other tags, in its order.
    pub tags: Vec<Tag>,
    /// In words, the parts of the file's game that were not read, such as the moves after an illegal one.
    pub unread: Vec<&'static str>,
    /// The best score that an OBF file gives for the position.
    pub published_score: Option<i32>,
    // Only JSONL stores the remaining fields.
    pub id: Option<u64>,
    pub stage: Option<String>,
    /// Each side's total thinking time, if a referee has measured it.
    pub seconds: Option<[f64; 2]>,
}

impl Default for Details {
    fn default() -> Self {
        Self {
            players: [UNKNOWN_NAME; 2].map(str::to_owned),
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
    /// Drops the details that describe the old main line. The new main line shares its first `shared` moves with the
    /// old.
    pub(super) fn forget_old_main_line(&mut self, shared: usize) {
        self.given = self.given.min(shared);
        self.tags.retain(|tag| !tag.is_about_the_result());
    }
}

/// A tag's value, unless it is a placeholder such as `?` or `????.??.??`.
pub fn if_known(value: String) -> Option<String> {
    value.contains(|c: char| !"?.- ".contains(c)).then_some(value)
}
