//! Game clocks, and time management: how much of a clock to spend on one move.

use std::time::Duration;

use crate::rules::Side;
use crate::search::TimeBudget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    /// `main` for the game, and `increment` more after each move.
    Game { main: Duration, increment: Duration },
    /// A fixed time for each move. What is not used is lost.
    PerMove(Duration),
    /// Canadian overtime: once `main` is used up, each `period` must last for a number of `moves`.
    Canadian { main: Duration, period: Duration, moves: u32 },
}

impl TimeControl {
    pub fn sudden_death(main: Duration) -> Self {
        Self::Game { main, increment: Duration::ZERO }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    left: Duration,
    /// The moves to make before `left` is refilled; 0 in main time.
    moves_due: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let (left, moves_due) = match control {
            TimeControl::Canadian { main: Duration::ZERO, period, moves } => (period, moves),
            TimeControl::Game { main, .. } | TimeControl::Canadian { main, .. } => (main, 0),
            TimeControl::PerMove(time) => (time, 1),
        };
        Self { control, left, moves_due }
    }

    pub fn left(&self) -> Duration {
        self.left
    }

    pub fn moves_due(&self) -> u32 {
        self.moves_due
    }

    pub fn set(&mut self, left: Duration, moves_due: u32) {
        (self.left, self.moves_due) = match self.control {
            TimeControl::PerMove(time) => (left.min(time), 1),
            _ => (left, moves_due),
        };
    }

    /// Charges the clock for a whole move.
    pub fn spend(&mut self, time: Duration) {
        self.run(time);
        self.complete_move();
    }

    /// Lets time pass within a move.
    pub fn run(&mut self, mut time: Duration) {
        if let TimeControl::Canadian { period, moves, .. } = self.control
            && self.moves_due == 0
            && time >= self.left
        {
            time -= self.left;
            self.set(period, moves);
        }
        self.left = self.left.saturating_sub(time);
    }

    /// Adds what a move earns: the increment, or the next period.
    pub fn complete_move(&mut self) {
        match self.control {
            TimeControl::Canadian { period, moves, .. } if self.moves_due == 1 => self.set(period, moves),
            TimeControl::PerMove(time) => self.set(time, 1),
            _ => self.set(self.left + self.increment(), self.moves_due.saturating_sub(1)),
        }
    }

    /// Takes back a move that took `time`, with its increment. The clock is left alone if that would make its flag
    /// fall.
    pub fn refund(&mut self, time: Duration) {
        if let TimeControl::Game { increment, .. } = self.control
            && self.left.saturating_add(time) > increment
        {
            self.left = self.left.saturating_add(time) - increment;
        }
    }

    pub fn increment(&self) -> Duration {
        match self.control {
            TimeControl::Game { increment, .. } => increment,
            _ => Duration::ZERO,
        }
    }

    /// The time for one move, if about `moves_to_go` are still to come. The `overhead` and 2% of the clock stay in
    /// reserve for delays that the engine cannot see.
    pub fn budget(&self, moves_to_go: u32, overhead: Duration) -> TimeBudget {
        let usable = |time: Duration| time.saturating_sub(overhead + time / 50);
        let left = usable(self.left);
        if self.moves_due == 1 {
            return TimeBudget::fixed(left);
        }
        // In main time, running out only starts the overtime, so each move may also count on its share of a period.
        let overtime = match self.control {
            TimeControl::Canadian { period, moves, .. } if self.moves_due == 0 => usable(period) / moves.max(1),
            _ => Duration::ZERO,
        };
        let moves = if self.moves_due == 0 { moves_to_go } else { self.moves_due.min(moves_to_go) };
        let optimum = left / moves.max(1) + self.increment() + overtime;
        let maximum = (optimum * 5).min(left / 2 + overtime);
        TimeBudget { optimum: Some(optimum.min(maximum)), maximum }
    }
}

/// A game's two clocks, and the setting that they began with.
#[derive(Clone, Copy, Default)]
pub struct Clocks {
    control: Option<TimeControl>,
    sides: [Option<Clock>; 2],
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control: Some(control), sides: [Some(Clock::new(control)); 2] }
    }

    /// Full clocks of the same setting, for the next game.
    pub fn restarted(self) -> Self {
        self.control.map_or_else(Self::default, Self::new)
    }

    /// The rest of this game has no clocks, but the setting stays for the next.
    pub fn take_away(&mut self) {
        self.sides = [None; 2];
    }

    pub fn control(&self) -> Option<TimeControl> {
        self.control
    }

    pub fn both(&self) -> [Option<Clock>; 2] {
        self.sides
    }

    pub fn of(&self, side: Side) -> Option<Clock> {
        self.sides[side.index()]
    }

    pub fn of_mut(&mut self, side: Side) -> Option<&mut Clock> {
        self.sides[side.index()].as_mut()
    }

    /// Corrects a clock; `moves` is how many are due in a Canadian period, or 0 in main time.
    pub fn set_left(&mut self, side: Side, left: Duration, moves: u32) {
        self.sides[side.index()].get_or_insert(Clock::new(TimeControl::sudden_death(left))).set(left, moves);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Playable;
    use crate::games::oware::Position;
    use crate::rules::{HouseRuleChoices, Notation};

    const OVERHEAD: Duration = Duration::from_millis(30);

    fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn spending_every_hard_limit_never_empties_a_clock() {
        for control in [
            TimeControl::sudden_death(seconds(1)),
            TimeControl::Game { main: seconds(1), increment: seconds(5) },
            TimeControl::PerMove(seconds(1)),
            TimeControl::Canadian { main: Duration::ZERO, period: seconds(10), moves: 5 },
        ] {
            let mut clock = Clock::new(control);
            for _ in 0..300 {
                let budget = clock.budget(2, OVERHEAD);
                assert!(
                    budget.optimum <= Some(budget.maximum) && budget.maximum + OVERHEAD <= clock.left,
                    "{clock:?} {budget:?}"
                );
                clock.spend(budget.maximum);
            }
        }
    }

    #[test]
    fn a_very_long_game_of_oware_leaves_time_to_think() {
        let few_seeds =
            Position::<true>::parse_position("1-1-1-1-0-0-1-1-1-1-0-0-20-20-S", HouseRuleChoices::DEFAULT).unwrap();
        let mut clock = Clock::new(TimeControl::sudden_death(seconds(300)));
        for plies in (0..400).step_by(2) {
            let time = clock.budget(few_seeds.moves_to_go(plies), OVERHEAD).expected();
            assert!(time >= Duration::from_millis(1), "{time:?} at ply {plies}");
            clock.spend(time);
        }
    }

    #[test]
    fn main_time_overflows_into_a_period_which_refills() {
        let mut clock = Clock::new(TimeControl::Canadian { main: seconds(5), period: seconds(10), moves: 2 });
        let readings = [3, 6, 1, 1].map(|spent| {
            clock.spend(seconds(spent));
            (clock.left.as_secs(), clock.moves_due)
        });
        assert_eq!(readings, [(2, 0), (6, 1), (10, 2), (9, 1)]);
    }

    #[test]
    fn an_empty_clock_gives_no_time() {
        assert_eq!(
            Clock::new(TimeControl::sudden_death(Duration::ZERO)).budget(20, OVERHEAD),
            TimeBudget { optimum: Some(Duration::ZERO), maximum: Duration::ZERO }
        );
    }
}
