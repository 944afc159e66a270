//! The ways to forfeit a game.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The answer came too late, or never.
    Time(String),
    /// The answer was not a legal move, or the engine refused a legal move.
    IllegalMove(String),
    Crash(String),
    Resign,
}

impl Fault {
    /// The values of a stored game's `reason` that mean a forfeit.
    pub const REASONS: [&str; 4] = ["time", "illegal-move", "crash", "resign"];

    pub fn reason(&self) -> &'static str {
        Self::REASONS[match self {
            Self::Time(_) => 0,
            Self::IllegalMove(_) => 1,
            Self::Crash(_) => 2,
            Self::Resign => 3,
        }]
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Time(detail) | Self::IllegalMove(detail) | Self::Crash(detail) => detail,
            Self::Resign => "resigned",
        })
    }
}

impl std::error::Error for Fault {}
