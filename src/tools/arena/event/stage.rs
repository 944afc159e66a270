//! The two stages of an event.

use crate::record::jsonl::GameRecord;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The round robin among all players.
    Pool,
    Final,
}

impl Stage {
    pub const BOTH: [Self; 2] = [Self::Pool, Self::Final];

    /// The value of `stage` in a stored game.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pool => "pool",
            Self::Final => "final",
        }
    }

    /// `None` for a game that is not from an event.
    pub fn of_game(record: &GameRecord) -> Option<Self> {
        Self::BOTH.into_iter().find(|stage| record.stage.as_deref() == Some(stage.name()))
    }
}
