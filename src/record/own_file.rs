//! The file that a record was loaded from or last saved to, and what writing over it would lose.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::tree::{NodeId, ROOT};
use super::{Assumed, Format, Reader, Record};

/// How much of a record is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// The line that leads to the board's position.
    Line,
    /// All of it. A format without variations refuses a record that has any.
    Tree,
    /// As much as the format holds.
    AsMuchAsFits,
}

/// Which file it is, and a hash of what it held.
#[derive(Clone, PartialEq)]
pub struct Fingerprint {
    pub path: PathBuf,
    pub hash: [u8; 32],
}

#[derive(Clone)]
pub struct OwnFile {
    pub fingerprint: Fingerprint,
    /// The moves that it holds.
    pub(super) nodes: HashSet<NodeId>,
    /// What it holds and the record does not, such as other games.
    beside_record: Vec<String>,
    /// What it holds though the format of its name does not, as when PGN is called `game.txt`.
    beyond_format: Vec<String>,
}

impl Record {
    pub fn own_file(&self, path: &Path) -> Option<&OwnFile> {
        self.files.iter().find(|file| file.fingerprint.path == path)
    }

    /// Notes that the record has just been read from a file, which also holds what is `beside` it.
    pub fn loaded_from(&mut self, fingerprint: Fingerprint, format: Format, beside: Option<&str>) {
        let nodes = self.tree.preorder(ROOT).collect();
        let beside_record = beside.iter().chain(&self.details.unread).map(|&part| part.to_owned()).collect();
        self.files = vec![OwnFile { fingerprint, nodes, beside_record, beyond_format: format.left_out(self) }];
    }

    /// Notes that the record has just been saved.
    pub fn saved_to(&mut self, fingerprint: Fingerprint, format: Format, extent: Extent) {
        let nodes = self.nodes_written(format, extent);
        if extent != Extent::Line && format.holds_variations() {
            self.tree.keep_all();
        }
        self.files.retain(|file| file.fingerprint.path != fingerprint.path);
        self.files.push(OwnFile { fingerprint, nodes, beside_record: Vec::new(), beyond_format: Vec::new() });
    }

    /// A game has one file of its own, and a second while it is also being saved after every move.
    pub fn keep_only_files(&mut self, paths: &[PathBuf]) {
        self.files.retain(|file| paths.contains(&file.fingerprint.path));
    }

    fn nodes_written(&self, format: Format, extent: Extent) -> HashSet<NodeId> {
        match extent {
            Extent::Line => self.tree.ancestors(self.here, ROOT).chain([ROOT]).collect(),
            _ if format.holds_variations() => self.tree.preorder(ROOT).collect(),
            _ => self.line_from(ROOT).collect(),
        }
    }

    /// Lets a save drop the moves after `top`, down to `last`, that are being taken back. That is an edit only for
    /// moves that were played here, in a game that is unfinished, and saved as a bare line.
    pub(super) fn release_from_files(&mut self, top: NodeId, last: NodeId) {
        if self.files.is_empty() || self.is_finished() {
            return;
        }
        for node in self.tree.ancestors(last, top) {
            if !self.tree.is_kept(node) && self.tree.notes(node).comment.is_none() {
                self.files.iter_mut().for_each(|file| _ = file.nodes.remove(&node));
            }
        }
    }

    /// What `file` holds and would not hold after a save. What the user has deleted is no longer in the tree.
    pub fn losses_to(&self, file: &OwnFile, format: Format, extent: Extent) -> Vec<String> {
        let written = self.nodes_written(format, extent);
        let main_line: HashSet<NodeId> = self.line_from(ROOT).collect();
        let held = || self.tree.preorder(ROOT).filter(|node| file.nodes.contains(node));
        let dropped = || held().filter(|node| !written.contains(node));
        let is_decided = |node| self.tree.notes(node).decision.is_some();
        let parts = [
            ("moves", dropped().any(|node| main_line.contains(&node))),
            ("variations", dropped().any(|node| !main_line.contains(&node))),
            ("a result", extent == Extent::Line && held().any(|node| is_decided(node) && node != self.here)),
        ];
        let mut losses = file.beside_record.clone();
        losses.extend(parts.into_iter().filter(|&(_, is_lost)| is_lost).map(|(part, _)| part.to_owned()));
        for part in format.left_out(self) {
            if file.beyond_format.contains(&part) && !losses.contains(&part) {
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
        let part = if extent == Extent::Line { Cow::Owned(self.line_to(self.here)) } else { Cow::Borrowed(self) };
        let mut text = String::new();
        format.write(&part, 0, &mut text)?;
        Ok((text, format.left_out(&part)))
    }

    /// Refuses a text from [`Record::export`] that would not be read back with all of its moves.
    pub fn check_readable(&self, text: &str, format: Format, extent: Extent) -> Result<()> {
        let read = Reader::of_text("the new file", text, Assumed::Given(self.variant()))?.game(1, |_| {})?;
        let is_whole = read.tree.preorder(ROOT).count() == self.nodes_written(format, extent).len();
        ensure!(is_whole, "some of its moves would be missing");
        Ok(())
    }
}
