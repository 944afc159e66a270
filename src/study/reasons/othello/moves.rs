//! What a move does to the two sides' choice of moves: parity, walls, mobility and passes.

use super::board::{Grid, Squares, beside};
use crate::engine::Game;
use crate::rules::{Move, Side};
use crate::study::reasons::comparison::{Comparison, Finding, Kind, Line, later};
use crate::support::text::join_with_and;

/// Moves are counted in so many positions of each line.
const PLIES: usize = 6;
const PLIES_TO_A_PASS: usize = 8;
/// Players count parity only in small regions.
const MAX_REGION: usize = 6;

// The numbers of moves swing from ply to ply. So a difference at one ply counts only if the sum over all of them, the
// `mobility_gain`, agrees. These bounds were chosen on tournament games, to make a reason rare for a good move.
const SLIGHT_GAIN: i32 = 3;
const CLEAR_GAIN: i32 = 6;
const LARGE_GAIN: i32 = 8;

/// What the move itself does, and what that leads to.
pub fn findings(lines: &Comparison, grid: Grid) -> Vec<Finding> {
    let plies = PLIES.min(lines.worse.moves.len()).min(lines.better.moves.len());
    let mobility_gain = lines.gain(|line, side| {
        let turns = (1..=plies).map(|ply| line.after(ply)).filter(|game| game.mover() == side);
        turns.map(|game| grid.legal(game).len()).sum()
    });
    let choice = Choice { lines, grid, plies };
    let given = |gain: i32| (mobility_gain >= gain).then_some(&choice);
    // On a nearly full board, players count discs and regions, and no longer speak of walls.
    let is_middle_game = 4 * grid.board(lines.worse.after(0)).empty.len() as i32 >= grid.size.pow(2);
    let deed = choice
        .parity(true)
        .or_else(|| choice.x_square())
        .or_else(|| given(CLEAR_GAIN).filter(|_| is_middle_game)?.wall())
        .or_else(|| given(1)?.key_square())
        .or_else(|| given(CLEAR_GAIN).filter(|_| is_middle_game)?.frontier());
    let effect = given(SLIGHT_GAIN)
        .and_then(Choice::safe_moves)
        .or_else(|| given(0)?.pass())
        .or_else(|| given(LARGE_GAIN)?.mobility())
        .or_else(|| deed.is_none().then(|| choice.parity(false))?);
    deed.into_iter().chain(effect).collect()
}

struct Choice<'a> {
    lines: &'a Comparison,
    grid: Grid,
    /// The number of plies over which moves are counted.
    plies: usize,
}

impl Choice<'_> {
    /// Who fills a region's last square, and after how many plies, if the line fills it.
    fn last_move_in(&self, region: &Squares, line: &Line) -> Option<(Side, usize)> {
        let is_inside = |&ply: &usize| self.grid.square(line.moves[ply]).is_some_and(|square| region.contains(&square));
        let last = (0..line.moves.len()).filter(is_inside).nth(region.len() - 1)?;
        Some((line.after(last).mover(), last))
    }

    /// A region where the last move changes hands, and discs go with it. It takes more discs to blame a region that
    /// neither of the two moves plays into.
    fn parity(&self, is_played_into: bool) -> Option<Finding> {
        let Self { lines, grid, .. } = *self;
        let board = grid.board(lines.worse.after(0));
        let regions: Vec<_> = board.regions().into_iter().filter(|region| region.len() <= MAX_REGION).collect();
        let moves_last = |region, line: &Line, side| self.last_move_in(region, line).is_some_and(|last| last.0 == side);
        if lines.gain(|line, side| regions.iter().filter(|region| moves_last(region, line, side)).count()) <= 0 {
            return None;
        }
        let first_moves = grid.squares([lines.worse.moves[0], lines.better.moves[0]]);
        let region = regions.iter().find(|&region| {
            let discs_nearby = |line: &Line, side| beside(grid.board(line.after(lines.end)).discs(side), region).len();
            region.len() > 1
                && region.is_disjoint(&first_moves) != is_played_into
                && moves_last(region, &lines.worse, lines.opponent())
                && moves_last(region, &lines.better, lines.mover)
                && lines.gain(discs_nearby) >= if is_played_into { 1 } else { grid.size / 2 }
        })?;

        let name =
            grid.name(*(region & &grid.corners()).first().or((region & &first_moves).first()).or(region.first())?);
        let last_move = format!("the last move in the {name} region");
        Some(Finding {
            kind: Kind::Parity,
            fault: format!("gives {} {last_move}", lines.side_name(lines.opponent())),
            merit: format!("gets {last_move}"),
            places: grid.moves(region),
            line: lines.worse.first(self.last_move_in(region, &lines.worse)?.1 + 1),
        })
    }

    /// An X-square while most of the board is empty. The corner may then fall later than the line shows. Nearer the
    /// end, an X-square is as often good as bad.
    fn x_square(&self) -> Option<Finding> {
        let Self { lines, grid, .. } = *self;
        let empty = grid.board(lines.worse.after(0)).empty;
        let behind = |line: &Line| grid.corner_behind(grid.square(line.moves[0])?, &empty);
        let corner = behind(&lines.worse)?;
        let is_early = 8 * empty.len() as i32 >= 5 * grid.size.pow(2);
        let takes_it = lines.worse.moves_of(lines.mover, usize::MAX).any(|(_, mv)| grid.square(mv) == Some(corner));
        let (name, [worse, _]) = (grid.name(corner), lines.move_names());
        (is_early && behind(&lines.better).is_none() && !takes_it).then(|| Finding {
            kind: Kind::XSquare,
            fault: format!("exposes the corner {name} from its X-square"),
            merit: format!("stays off the X-square {worse}"),
            places: grid.moves([&corner]),
            line: lines.worse.first(1),
        })
    }

    /// The move flips the opponent's frontier discs, and so opens the squares behind them.
    fn wall(&self) -> Option<Finding> {
        let Self { lines, grid, .. } = *self;
        let (before, opponent) = (lines.worse.after(0), lines.opponent());
        let (wall, open) = (grid.board(before).frontier(opponent), grid.open_to(before, opponent));
        let [(broken, opened), (broken_anyway, opened_anyway)] = [&lines.worse, &lines.better].map(|line| {
            let broken = &wall & &grid.board(line.after(1)).frontier(lines.mover);
            let opened = beside(&(&grid.legal(line.after(1)) - &open), &broken);
            (broken, opened)
        });
        if broken.len() <= broken_anyway.len() || opened.len() < opened_anyway.len() + 2 {
            return None;
        }
        let (name, [worse, _]) = (lines.side_name(opponent), lines.move_names());
        let squares = join_with_and(&lines.variant.move_names(grid.moves(&opened)));
        Some(Finding {
            kind: Kind::Wall,
            fault: format!("breaks through {name}'s wall, opening {squares} to {name}"),
            merit: format!("keeps more of {name}'s wall standing than {worse}"),
            places: grid.moves(&opened),
            line: lines.worse.first(1),
        })
    }

    /// The first turn at which a side has clearly more of some `moves` in the line that suits it. `is_clear` also
    /// gets the other line, and the number of plies so far.
    fn first_contrast(
        &self,
        (kind, noun): (Kind, &str),
        moves: impl Fn(&Game) -> Squares,
        is_clear: impl Fn([usize; 2], &Line, usize) -> bool,
    ) -> Option<Finding> {
        let Self { lines, grid, plies } = *self;
        (1..=plies).find_map(|ply| {
            let side = lines.worse.after(ply).mover();
            let [more, fewer] = lines.preferred_by(side).map(|line| moves(line.after(ply)));
            let counts = [more.len(), fewer.len()];
            is_clear(counts, lines.preferred_by(side)[1], ply).then(|| Finding {
                places: grid.moves(more.difference(&fewer)),
                line: lines.worse.first(ply),
                ..lines.contrast(kind, side, noun, counts, (ply - 1) / 2)
            })
        })
    }

    /// A side is left with hardly any safe move, and makes an unsafe one then or on its next turn.
    fn safe_moves(&self) -> Option<Finding> {
        let is_unsafe = |line: &Line, ply: usize| {
            let square = line.moves.get(ply).and_then(|&mv| self.grid.square(mv));
            square.is_some_and(|square| !self.grid.safe_moves(line.after(ply)).contains(&square))
        };
        let runs_out = |[more, fewer]: [usize; 2], line: &Line, ply| {
            fewer <= 1 && more >= 2 * fewer + 2 && (is_unsafe(line, ply) || is_unsafe(line, ply + 2))
        };
        self.first_contrast((Kind::SafeMoves, "safe move"), |game| self.grid.safe_moves(game), runs_out)
    }

    fn mobility(&self) -> Option<Finding> {
        let is_clear = |[more, fewer]: [usize; 2], _: &Line, _| more >= fewer + 3 && 5 * more >= 7 * fewer;
        self.first_contrast((Kind::Mobility, "move"), |game| self.grid.legal(game), is_clear)
    }

    /// A side must pass in one line, and never in the other.
    fn pass(&self) -> Option<Finding> {
        let lines = self.lines;
        let first_pass = |line: &Line, side, plies| line.moves_of(side, plies).find(|&(_, mv)| mv == Move::PASS);
        [lines.mover, lines.opponent()].into_iter().find_map(|side| {
            let [other_line, line] = lines.preferred_by(side);
            let (ply, _) = first_pass(line, side, PLIES_TO_A_PASS.min(lines.end))?;
            let (name, when, [worse, better]) =
                (lines.side_name(side), later((ply.max(1) - 1) / 2), lines.move_names());
            let forces = format!("makes {name} pass{when}");
            let spares = |other_move| format!("spares {name} the pass that {other_move} forces{when}");
            let (fault, merit) = if side == lines.mover { (forces, spares(worse)) } else { (spares(better), forces) };
            let found = Finding { kind: Kind::Pass, fault, merit, places: Vec::new(), line: line.first(ply + 1) };
            first_pass(other_line, side, usize::MAX).is_none().then_some(found)
        })
    }

    /// The move is loud: it leaves the mover many more discs beside empty squares.
    fn frontier(&self) -> Option<Finding> {
        let Self { lines, grid, .. } = *self;
        let [quiet, loud] = [&lines.better, &lines.worse].map(|line| grid.board(line.after(1)).frontier(lines.mover));
        (loud.len() >= quiet.len() + 3).then(|| Finding {
            places: grid.moves(loud.difference(&quiet)),
            line: lines.worse.first(1),
            ..lines.contrast(Kind::Frontier, lines.mover, "frontier disc", [quiet.len(), loud.len()], 0)
        })
    }

    /// The opponent answers on the very square of the better move, and the two are not just traded.
    fn key_square(&self) -> Option<Finding> {
        let lines = self.lines;
        let (played, key) = (lines.worse.moves[0], lines.better.moves[0]);
        let is_exchange = lines.better.moves.get(1) == Some(&played);
        let (opponent, [_, name]) = (lines.side_name(lines.opponent()), lines.move_names());
        (lines.worse.moves.get(1) == Some(&key) && !is_exchange).then(|| Finding {
            kind: Kind::KeySquare,
            fault: format!("lets {opponent} play {name} first"),
            merit: format!("takes the square that {opponent} wants"),
            places: vec![key],
            line: lines.worse.first(2),
        })
    }
}
