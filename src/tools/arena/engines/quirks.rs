//! Ways in which well-known engines depart from their protocol. An engine is recognised by the name that it reports.

use anyhow::{Result, ensure};

use super::config::{Dialect, EngineConfig};

#[derive(Clone, Copy, Default)]
pub struct EngineQuirks {
    /// The limits that the engine ignores, by their keys.
    ignores: &'static [&'static str],
    /// The engine reads its time per move from the main time of GTP's `time_settings`, in whole seconds.
    pub takes_move_time_as_main_time: bool,
}

const fn ignoring(ignores: &'static [&'static str]) -> EngineQuirks {
    EngineQuirks { ignores, takes_move_time_as_main_time: false }
}

const KNOWN: [(&str, Dialect, EngineQuirks); 6] = [
    ("edax", Dialect::Gtp, EngineQuirks { ignores: &[], takes_move_time_as_main_time: true }),
    ("edax", Dialect::NBoard, ignoring(&["tc"])),
    ("ntest", Dialect::NBoard, ignoring(&["tc"])),
    ("gtp grhino", Dialect::Gtp, ignoring(&["movetime", "tc"])),
    ("egaroucid", Dialect::Gtp, ignoring(&["movetime", "tc"])),
    ("aalina", Dialect::Uci, ignoring(&["nodes"])),
];

impl EngineQuirks {
    pub fn for_engine(reported_name: &str, dialect: Dialect) -> Self {
        let reported_name = reported_name.to_lowercase();
        for (name, known_dialect, quirks) in KNOWN {
            if known_dialect == dialect && reported_name.starts_with(name) {
                return quirks;
            }
        }
        Self::default()
    }

    pub fn ignores_clocks(self) -> bool {
        self.ignores.contains(&"tc")
    }

    /// Returns a warning if the engine will not keep to a limit, and an error if nothing else would end its search.
    pub fn check(self, config: &EngineConfig) -> Result<Option<String>> {
        let (ignored, obeyed): (Vec<&str>, Vec<&str>) = config.limits().partition(|limit| self.ignores.contains(limit));
        if !ignored.is_empty() {
            let quirk = format!("is known to ignore {} with proto={}", ignored.join(" and "), config.proto.name());
            // A GTP engine always stops at its own level.
            ensure!(
                config.proto == Dialect::Gtp || !obeyed.is_empty(),
                "it {quirk}, and has no other limit; give it a depth"
            );
            return Ok(Some(quirk + if self.ignores_clocks() { "; it still loses if it is late" } else { "" }));
        }
        if let Some(millis) = config.movetime
            && self.takes_move_time_as_main_time
            && millis % 1000 != 0
        {
            return Ok(Some(format!("is known to take only whole seconds for a move, and is told {}", millis / 1000)));
        }
        Ok(None)
    }
}
