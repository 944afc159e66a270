//! Keeps the folders of matches and events from earlier releases usable. No stored file is converted.
//!
//! | what earlier releases did | what happens now |
//! |---|---|
//! | They numbered unnamed engines, as in `sowflip3`. | Such a folder merges with one that has today's default names. |
//! | They ignored the variations in a file of openings. | Such a match resumes without the variations. |
//! | They stored an event's players under names that were not normalized. | Those players keep their stored names. |

use std::collections::HashSet;

use anyhow::Result;

use super::engines::config::EngineConfig;
use super::engines::names;
use super::openings::{OpeningOptions, OpeningSource, Openings};
use super::player_name::{PlayerName, normalize};
use crate::record::jsonl::GameRecord;
use crate::tools::terminal::progress::note;

/// Whether a stored match's engines have the names that an earlier release would have given them.
pub fn has_numbered_names(engines: &[EngineConfig]) -> bool {
    names::numbered(engines) == engines
}

/// Reads the openings again without their variations, if the stored match was begun that way.
///
/// `stored_identity` reads the identity of the openings from the match's folder.
pub fn drop_variations_for_old_match(
    openings: Openings,
    source: &OpeningSource,
    options: &OpeningOptions,
    stored_identity: impl FnOnce() -> Result<Option<String>>,
) -> Result<Openings> {
    if openings.main_lines_identity.is_none() || stored_identity()? != openings.main_lines_identity {
        return Ok(openings);
    }
    note("this match was begun without the variations of its openings, and goes on without them");
    Openings::new(source, &OpeningOptions { include_variations: false, ..*options })
}

/// The players' names in the games of an event's folder.
///
/// Release 0.1.0 stored each name as TOML parsed it, and treated names that only look the same as different players.
#[derive(Default)]
pub struct StoredNames {
    names: HashSet<String>,
    has_games_from_0_1_0: bool,
}

impl StoredNames {
    pub fn add(&mut self, game: GameRecord) {
        // Only release 0.1.0 stored moves without their times.
        self.has_games_from_0_1_0 |= !game.moves.is_empty() && game.thinking.is_empty();
        self.names.extend(game.players);
    }

    /// Whether two players may have names that look the same, because the event was begun with them.
    pub fn allows_lookalikes(&self, a: &PlayerName, b: &PlayerName) -> bool {
        self.has_games_from_0_1_0 || (self.names.contains(&a.as_written) && self.names.contains(&b.as_written))
    }

    /// The name that a player must keep in place of its normalized name, if any. `others` are all other players.
    pub fn name_to_keep(&self, name: &PlayerName, others: &[&PlayerName]) -> Option<String> {
        if others.iter().any(|other| other.normalized() == name.normalized()) {
            return Some(name.as_written.clone());
        }
        let has_stored_games = self.names.contains(&name.as_parsed);
        let belongs_to_another = others.iter().any(|other| other.as_written == name.as_parsed);
        let was_renamed = name.former.contains(&normalize(&name.as_parsed));
        (has_stored_games && !belongs_to_another && !was_renamed).then(|| name.as_parsed.clone())
    }
}

/// Whether release 0.1.0 would have stored this player's games under `stored_name`.
pub fn was_stored_as(name: &PlayerName, stored_name: &str) -> bool {
    name.as_parsed == stored_name
}
