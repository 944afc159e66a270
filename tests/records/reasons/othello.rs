//! A plain board of Othello, and what each kind of reason claims on it.

use super::Claim;

const DISCS: [u8; 2] = *b"XO";
const STEPS: [(i32, i32); 8] = [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1)];

#[derive(Clone)]
struct Board {
    cells: Vec<u8>,
    size: usize,
    mover: usize,
}

impl Board {
    fn cell(&self, name: &str) -> usize {
        (name[1..].parse::<usize>().unwrap() - 1) * self.size + usize::from(name.as_bytes()[0] - b'a')
    }

    fn ray(&self, cell: usize, (down, right): (i32, i32)) -> Vec<usize> {
        let size = self.size as i32;
        let points = (1..).map(|steps| (cell as i32 / size + steps * down, cell as i32 % size + steps * right));
        let inside = points.take_while(|(row, column)| (0..size).contains(row) && (0..size).contains(column));
        inside.map(|(row, column)| (row * size + column) as usize).collect()
    }

    fn neighbours(&self, cell: usize) -> Vec<usize> {
        STEPS.iter().filter_map(|&step| self.ray(cell, step).first().copied()).collect()
    }

    fn all(&self, has: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| has(cell)).collect()
    }

    fn flips(&self, cell: usize, side: usize) -> Vec<usize> {
        let enclosed = |ray: Vec<usize>| match ray.iter().position(|&cell| self.cells[cell] != DISCS[1 - side]) {
            Some(end) if self.cells[ray[end]] == DISCS[side] => ray[..end].to_vec(),
            _ => Vec::new(),
        };
        STEPS.iter().flat_map(|&step| enclosed(self.ray(cell, step))).collect()
    }

    fn moves(&self, side: usize) -> Vec<usize> {
        self.all(|cell| self.cells[cell] == b'-' && !self.flips(cell, side).is_empty())
    }

    fn play(&self, cell: Option<usize>) -> Self {
        let mut next = Self { mover: 1 - self.mover, ..self.clone() };
        for changed in cell.into_iter().flat_map(|cell| [vec![cell], self.flips(cell, self.mover)].concat()) {
            next.cells[changed] = DISCS[self.mover];
        }
        next
    }

    fn after(&self, line: &[&str], plies: usize) -> Self {
        line.iter().take(plies).fold(self.clone(), |board, &mv| board.play((mv != "pass").then(|| self.cell(mv))))
    }

    fn is_corner(&self, cell: usize) -> bool {
        self.neighbours(cell).len() == 3
    }

    fn frontier(&self, side: usize) -> Vec<usize> {
        self.all(|cell| {
            self.cells[cell] == DISCS[side] && self.neighbours(cell).iter().any(|&it| self.cells[it] == b'-')
        })
    }

    fn safe_moves(&self) -> usize {
        let corners = |board: &Self| board.moves(1 - self.mover).into_iter().filter(|&it| self.is_corner(it)).collect();
        let open: Vec<usize> = corners(self);
        let is_safe = |&cell: &usize| {
            let is_x_square = self.neighbours(cell).len() == 8
                && self.neighbours(cell).iter().any(|&it| self.is_corner(it) && self.cells[it] == b'-');
            !is_x_square && corners(&self.play(Some(cell))).iter().all(|corner| open.contains(corner))
        };
        self.moves(self.mover).into_iter().filter(is_safe).count()
    }

    fn stable(&self, side: usize) -> Vec<usize> {
        (0..self.cells.len()).fold(Vec::new(), |stable, _| {
            let is_held = |cell, axis: usize| {
                let rays = [self.ray(cell, STEPS[axis]), self.ray(cell, STEPS[axis + 4])];
                rays.concat().iter().all(|&it| self.cells[it] != b'-')
                    || rays.iter().any(|ray| ray.is_empty() || stable.contains(&ray[0]))
            };
            self.all(|cell| self.cells[cell] == DISCS[side] && (0..4).all(|axis| is_held(cell, axis)))
        })
    }
}

pub fn holds(position: &str, claim: &Claim) -> bool {
    let cells = position.as_bytes()[..position.len() - 2].to_vec();
    let board = Board { size: cells.len().isqrt(), cells, mover: claim.mover };
    let (side, [line, other_line], later) = (claim.side(), claim.lines(), claim.turns_later());
    let places: Vec<usize> = claim.places.iter().map(|name| board.cell(name)).collect();
    let is_opponent = usize::from(side != claim.mover);
    // The plies before the side's move, counting the mover's from the one in question or from the next.
    let (ply, next_ply) = (2 * later + is_opponent, 2 * later + 2 - is_opponent);
    let ever_plays = |line: &[&str], mv: &str| line.iter().skip(is_opponent).step_by(2).any(|&it| it == mv);
    let counts = |plies, count: &dyn Fn(Board) -> usize| {
        let names_better_move = claim.text.ends_with(&format!(" after {}", claim.better[0]));
        names_better_move && claim.numbers() == [line, other_line].map(|line| count(board.after(line, plies)))
    };
    match claim.kind {
        "corner" => {
            let corner = claim.places[0];
            claim.names_its_places()
                && board.is_corner(places[0])
                && line[ply] == corner
                && ever_plays(other_line, corner) == claim.text.starts_with("puts off")
        }
        "edge" => {
            let ends: Vec<usize> =
                claim.words().skip_while(|&word| word != "the").skip(1).take(2).map(|it| board.cell(it)).collect();
            let edge: Vec<usize> = (ends[0]..=ends[1]).step_by((ends[1] - ends[0]) / (board.size - 1)).collect();
            let held =
                |line| board.after(line, ply + 1).stable(side).into_iter().filter(|it| edge.contains(it)).collect();
            let (held, held_anyway): (Vec<usize>, Vec<usize>) = (held(line), held(other_line));
            let is_most = claim.text.contains("most of");
            held == places && 2 * held.len() > board.size && is_most == (held != edge) && held_anyway.len() < held.len()
        }
        "x-square" => {
            let around = board.neighbours(board.cell(line[0]));
            let is_empty_corner = board.is_corner(places[0]) && board.cells[places[0]] == b'-';
            claim.names_its_places() && is_empty_corner && around.len() == 8 && around.contains(&places[0])
        }
        "stability" => counts(2 * later + 2, &|board| board.stable(side).len()),
        "mobility" => counts(next_ply, &|board| board.moves(side).len()),
        "safe-moves" => counts(next_ply, &|board| board.safe_moves()),
        "frontier" => counts(1, &|board| board.frontier(side).len()),
        "pass" => line[next_ply] == "pass" && !ever_plays(other_line, "pass"),
        "key-square" => claim.names_its_places() && line[1] == claim.places[0] && line[1] == other_line[0],
        "parity" => {
            let is_closed =
                |&cell: &usize| board.neighbours(cell).iter().all(|it| places.contains(it) || board.cells[*it] != b'-');
            let last_mover = |line: &[&str]| {
                let plies = claim.places.iter().map(|place| line.iter().position(|mv| mv == place).unwrap());
                (claim.mover + plies.max().unwrap()) % 2
            };
            let is_named = claim.words().any(|word| claim.places.contains(&word));
            is_named
                && places.iter().all(is_closed)
                && last_mover(line) == side
                && last_mover(other_line) == claim.mover
        }
        "wall" => {
            let flipped = board.flips(board.cell(line[0]), claim.mover);
            let is_opened = |cell: &usize| {
                let is_behind_wall = board.neighbours(*cell).iter().any(|it| flipped.contains(it));
                is_behind_wall && !board.moves(side).contains(cell) && board.after(line, 1).moves(side).contains(cell)
            };
            claim.names_its_places() && side != claim.mover && places.iter().all(is_opened)
        }
        _ => false,
    }
}
