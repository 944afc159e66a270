//! What well-known engines do that no dialect can tell. They are known by the names that they give.

use anyhow::{Result, ensure};

use super::entrant::{Dialect, Entrant};

#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// The keys of the limits that it takes no notice of.
    ignores: &'static [&'static str],
    /// It reads the time for a move from where GTP has the main time, and in whole seconds.
    pub takes_move_time_as_main_time: bool,
}

const fn ignoring(ignores: &'static [&'static str]) -> Habits {
    Habits { ignores, takes_move_time_as_main_time: false }
}

const KNOWN: [(&str, Dialect, Habits); 6] = [
    ("edax", Dialect::Gtp, Habits { ignores: &[], takes_move_time_as_main_time: true }),
    ("edax", Dialect::NBoard, ignoring(&["tc"])),
    ("ntest", Dialect::NBoard, ignoring(&["tc"])),
    ("gtp grhino", Dialect::Gtp, ignoring(&["movetime", "tc"])),
    ("egaroucid", Dialect::Gtp, ignoring(&["movetime", "tc"])),
    ("aalina", Dialect::Uci, ignoring(&["nodes"])),
];

impl Habits {
    pub fn of(own_name: &str, dialect: Dialect) -> Self {
        let own_name = own_name.to_lowercase();
        let known = KNOWN.iter().find(|(name, spoken, _)| *spoken == dialect && own_name.starts_with(name));
        known.map(|&(.., habits)| habits).unwrap_or_default()
    }

    pub fn ignores_clocks(self) -> bool {
        self.ignores.contains(&"tc")
    }

    /// A warning about limits that will not be kept. It is an error if nothing else would end a search.
    pub fn check(self, entrant: &Entrant) -> Result<Option<String>> {
        let (ignored, kept): (Vec<&str>, Vec<&str>) = entrant.limits().partition(|limit| self.ignores.contains(limit));
        if !ignored.is_empty() {
            let habit = format!("is known to ignore {} with proto={}", ignored.join(" and "), entrant.proto.name());
            // A GTP engine has a level of its own.
            ensure!(
                entrant.proto == Dialect::Gtp || !kept.is_empty(),
                "it {habit}, and has no other limit; give it a depth"
            );
            return Ok(Some(habit + if self.ignores_clocks() { "; it still loses if it is late" } else { "" }));
        }
        let cut = entrant.movetime.filter(|time| self.takes_move_time_as_main_time && time % 1000 != 0);
        Ok(cut.map(|time| format!("is known to take only whole seconds for a move, and is told {}", time / 1000)))
    }
}
