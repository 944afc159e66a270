//! The file that a record was loaded from or last saved to, and what writing over it would lose.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Record;
use super::format::Format;
use super::tree::{NodeId, ROOT};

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
    pub nodes: HashSet<NodeId>,
    /// What it holds and the record does not, such as other games.
    pub beside_record: Vec<String>,
    /// What it holds though the format of its name does not, as when PGN is called `game.txt`.
    pub beyond_format: Vec<String>,
}

impl Record {
    pub fn own_file(&self, path: &Path) -> Option<&OwnFile> {
        self.files.iter().find(|file| file.fingerprint.path == path)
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

    pub fn nodes_written(&self, format: Format, extent: Extent) -> HashSet<NodeId> {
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
}
