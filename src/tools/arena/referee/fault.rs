//! The ways to lose a game that are not in its rules.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// No answer came in time, or none at all.
    Time(String),
    /// The answer was not a legal move, or the engine refused one.
    IllegalMove(String),
    Crash(String),
    Resign,
}

impl Fault {
    /// Every [`Fault::reason`].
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
