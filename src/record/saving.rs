//! Saving a record, and finding out first what writing over a file would lose.

use std::borrow::Cow;
use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::model::{Extent, Fingerprint, Format, NodeId, ROOT, Record, SavedFile};
use super::parsing::parsed_game::VariantHint;
use super::reader::Reader;

impl Record {
    /// Notes that the record has just been read from a file. `beside` says what else the file holds, such as other
    /// games.
    pub fn loaded_from(&mut self, fingerprint: Fingerprint, format: Format, beside: Option<&str>) {
        let nodes = self.tree.preorder(ROOT).collect();
        let not_in_record = beside.iter().chain(&self.details.unread).map(|&part| part.to_owned()).collect();
        self.files = vec![SavedFile { fingerprint, nodes, not_in_record, not_in_format: format.left_out(self) }];
    }

    /// In words, what a save would remove from `file`. Moves that the user has deleted from the tree do not count.
    pub fn losses_to(&self, file: &SavedFile, format: Format, extent: Extent) -> Vec<String> {
        let written = self.nodes_written(format, extent);
        let main_line: HashSet<NodeId> = self.line_from(ROOT).collect();
        let in_file = || self.tree.preorder(ROOT).filter(|node| file.nodes.contains(node));
        let dropped = || in_file().filter(|node| !written.contains(node));
        let is_decided = |node| self.tree.notes(node).decision.is_some();
        let parts = [
            ("moves", dropped().any(|node| main_line.contains(&node))),
            ("variations", dropped().any(|node| !main_line.contains(&node))),
            ("a result", extent == Extent::Line && in_file().any(|node| is_decided(node) && node != self.current)),
        ];
        let mut losses = file.not_in_record.clone();
        losses.extend(parts.into_iter().filter(|&(_, is_lost)| is_lost).map(|(part, _)| part.to_owned()));
        for part in format.left_out(self) {
            if file.not_in_format.contains(&part) && !losses.contains(&part) {
                losses.push(part);
            }
        }
        losses
    }

    /// The record as text, and what the format has left out of it.
    pub fn export(&self, format: Format, extent: Extent) -> Result<(String, Vec<String>)> {
        if extent == Extent::Tree && !format.holds_variations() && self.has_variations() {
            bail!("{} holds no variations; write jsonl, sgf, pgn or ogn, or leave out 'tree'", format.name());
        }
        let part = if extent == Extent::Line { Cow::Owned(self.line_to(self.current)) } else { Cow::Borrowed(self) };
        let mut text = String::new();
        format.write(&part, 0, &mut text)?;
        Ok((text, format.left_out(&part)))
    }

    /// Checks that a text from [`Record::export`] can be read back with all of its moves.
    pub fn check_readable(&self, text: &str, format: Format, extent: Extent) -> Result<()> {
        let read = Reader::of_text("the new file", text, VariantHint::Given(self.variant()))?.game(1, |_| {})?;
        let is_whole = read.tree.preorder(ROOT).count() == self.nodes_written(format, extent).len();
        ensure!(is_whole, "some of its moves would be missing");
        Ok(())
    }
}
