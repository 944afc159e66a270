//! A reference solver for Othello on 8×8: plain alpha-beta on an array, sharing no code with the engine.

#[derive(Clone, Copy)]
pub struct Board {
    /// 1 for the mover's discs, and -1 for the opponent's.
    cells: [i8; 64],
}

impl Board {
    pub fn parse(position: &str) -> Self {
        let (cells, mover) = position.split_once(' ').unwrap();
        let cell = |cell: &str| {
            if cell == "-" {
                0
            } else if cell == mover {
                1
            } else {
                -1
            }
        };
        Self { cells: std::array::from_fn(|square| cell(&cells[square..=square])) }
    }

    /// The value of each legal move, by name.
    pub fn move_values(&self) -> Vec<(String, i32)> {
        let name = |square: usize| format!("{}{}", (b'a' + square as u8 % 8) as char, square / 8 + 1);
        let values: Vec<_> =
            (0..64).filter_map(|square| Some((name(square), -self.play(square)?.negamax(-64, 64, false)))).collect();
        if values.is_empty() { vec![("pass".to_owned(), self.negamax(-64, 64, false))] } else { values }
    }

    fn swap_sides(&self) -> Self {
        Self { cells: self.cells.map(|cell| -cell) }
    }

    fn play(&self, square: usize) -> Option<Self> {
        let mut after = (self.cells[square] == 0).then_some(*self)?;
        for (down, right) in [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)] {
            let at = |steps: i32| {
                let (row, column) = (square as i32 / 8 + down * steps, square as i32 % 8 + right * steps);
                ((0..8).contains(&row) && (0..8).contains(&column)).then(|| (8 * row + column) as usize)
            };
            let holds = |steps: i32, disc: i8| at(steps).is_some_and(|square| self.cells[square] == disc);
            let run = (1..).take_while(|&steps| holds(steps, -1)).count() as i32;
            if run > 0 && holds(run + 1, 1) {
                (0..=run).for_each(|steps| after.cells[at(steps).unwrap()] = 1);
            }
        }
        (after.cells[square] == 1).then(|| after.swap_sides())
    }

    fn negamax(&self, mut alpha: i32, beta: i32, is_after_pass: bool) -> i32 {
        let mut has_moved = false;
        for after in (0..64).filter_map(|square| self.play(square)) {
            (alpha, has_moved) = (alpha.max(-after.negamax(-beta, -alpha, false)), true);
            if alpha >= beta {
                break;
            }
        }
        if has_moved {
            return alpha;
        }
        if !is_after_pass {
            return -self.swap_sides().negamax(-beta, -alpha, true);
        }
        let lead: i32 = self.cells.iter().map(|&cell| i32::from(cell)).sum();
        lead + lead.signum() * self.cells.iter().filter(|&&cell| cell == 0).count() as i32
    }
}
