//! WTHOR, the French federation's binary database. The games are in a `.wtb` file, the players' names in a `.JOU` file,
//! and the tournaments' names in a `.TRN` file.

use std::io::{BufReader, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::WINDOWS_1252;

use crate::engine::Variant;
use crate::record::notation::moves::{Family, ParsedMove, square};
use crate::record::notation::result_text::StatedResult;
use crate::record::parsing::error::{Notice, ReadError};
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::text::{Input, UNNAMED, located};
use crate::rules::Side;

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;

/// A header begins with the century, year, month and day on which the file was made. It has zero bytes, unlike text.
fn is_header(head: &[u8]) -> bool {
    matches!(head, [0 | 19..=21, 0..=99, 0..=12, 0..=31, _, _, _, 0, _, _, _, _, _, _, _, _])
}

/// Bytes 4 to 7 of a header count the games, and bytes 8 and 9 count the names.
pub fn holds_names(head: &[u8]) -> bool {
    is_header(head) && head[4..8] == [0; 4] && head[8..10] != [0; 2]
}

pub fn holds_games(head: &[u8]) -> bool {
    is_header(head) && head[8..10] == [0; 2] && head != [0; HEADER_BYTES]
}

struct Names {
    names: Vec<String>,
    /// What to tell the user when a name is not there.
    notice: String,
}

impl Names {
    /// Reads a file of names that take `width` bytes each. A missing file gives no names.
    fn read<R: Read>(open: impl Fn(&str) -> Option<R>, extension: &str, width: usize, if_missing: &str) -> Self {
        let read = |source: R| {
            let mut bytes = Vec::new();
            source.take((HEADER_BYTES + (width << 16)) as u64).read_to_end(&mut bytes).ok()?;
            let name = |field: &[u8]| {
                let bytes = field.split(|&byte| byte == 0).next().unwrap_or_default();
                WINDOWS_1252.decode_without_bom_handling(bytes).0.trim().to_owned()
            };
            Some(bytes.get(HEADER_BYTES..)?.chunks_exact(width).map(name).collect())
        };
        let names: Vec<String> = open(extension).and_then(read).unwrap_or_default();
        let state = if names.is_empty() { if_missing } else { "lacks some names" };
        Self { names, notice: format!("WTHOR.{extension} {state}, so numbers stand for the names") }
    }

    fn get(&self, number: u16, notices: &mut Vec<Notice>) -> String {
        self.names.get(usize::from(number)).cloned().unwrap_or_else(|| {
            notices.push(Notice::OncePerFile(self.notice.clone()));
            format!("#{number}")
        })
    }
}

pub struct Database<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    year: u16,
    /// How many more games the header promises.
    promised: u32,
    players: Names,
    events: Names,
}

impl<'a> Database<'a> {
    pub fn new<R: Read>(input: Input<'a>, open_names: impl Fn(&str) -> Option<R>) -> Result<Self> {
        let (mut source, mut head) = (BufReader::new(input.bytes), [0; HEADER_BYTES]);
        source.read_exact(&mut head)?;
        let (name, size) = (&input.name, head[12]);
        ensure!(matches!(size, 0 | 8), located(name, &format!("WTHOR games on a board of size {size} are not read")));
        ensure!(head[13] != 1, located(name, "WTHOR's puzzles are not read, only its games"));
        let if_missing = if name == UNNAMED { "has not been opened" } else { "is not beside it" };
        Ok(Self {
            source,
            year: u16::from_le_bytes([head[10], head[11]]),
            promised: u32::from_le_bytes([head[4], head[5], head[6], head[7]]),
            players: Names::read(&open_names, "JOU", 20, if_missing),
            events: Names::read(&open_names, "TRN", 26, if_missing),
        })
    }

    /// The next game's bytes. After an error there are no more.
    pub fn next_game(&mut self) -> Result<Option<[u8; GAME_BYTES]>> {
        let mut bytes = Vec::with_capacity(GAME_BYTES);
        self.source.by_ref().take(GAME_BYTES as u64).read_to_end(&mut bytes).context("cannot read on")?;
        match (bytes.len(), self.promised) {
            (GAME_BYTES, promised) => self.promised = promised.saturating_sub(1),
            (0, 0) => {}
            (left, 0) => bail!("{left} bytes follow the last game"),
            (_, promised) => bail!("the file is cut short: its header promises {promised} more games"),
        }
        Ok(bytes.try_into().ok())
    }

    pub fn parse(
        &self,
        bytes: &[u8; GAME_BYTES],
        notices: &mut Vec<Notice>,
    ) -> Result<ParsedGame<'static>, ReadError<'static>> {
        let number = |index: usize| u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        let mut parsed = ParsedGame { stated_variant: Some(Variant::standard()), ..ParsedGame::new(Family::Othello) };
        parsed.details.event = Some(self.events.get(number(0), notices));
        parsed.details.players = [1, 2].map(|index| self.players.get(number(index), notices));
        parsed.details.date = (self.year > 0).then(|| self.year.to_string());
        // Byte 6 is Black's number of discs, which includes the empty squares if Black has won.
        parsed.result = (bytes[6] <= 64).then(|| StatedResult::won_by(Side::leading([bytes[6], 64 - bytes[6]])));
        // Each move is 10 times its row plus its column, both counted from 1. Zeros pad the list.
        for &code in bytes[8..].iter().filter(|&&code| code != 0) {
            let [row, column] = [code / 10, code % 10].map(|digit| usize::from(digit.wrapping_sub(1)));
            let Some(name) = square(row, column).filter(|_| row < 8 && column < 8) else {
                let error = anyhow!("{code} is not a square");
                return Err(ReadError { error, at: None, move_number: Some(parsed.moves.len() + 1) });
            };
            parsed.moves.push(ParsedMove { side: None, name, at: None });
        }
        Ok(parsed)
    }
}
