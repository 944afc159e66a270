//! Which of a record's moves are in which file. `record::saving` uses this to refuse a save that would lose data.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Record;
use super::format::Format;
use super::tree::{NodeId, ROOT};

/// How much of a record is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// Only the line that leads to the current node.
    Line,
    /// The whole tree. It is an error if the record has variations and the format cannot hold them.
    Tree,
    /// As much as the format holds.
    AsMuchAsFits,
}

/// A file's path, and a hash of its contents when it was last read or written.
#[derive(Clone, PartialEq)]
pub struct Fingerprint {
    pub path: PathBuf,
    pub hash: [u8; 32],
}

/// A file that the record was loaded from or saved to.
#[derive(Clone)]
pub struct SavedFile {
    pub fingerprint: Fingerprint,
    /// The nodes whose moves are in the file.
    pub nodes: HashSet<NodeId>,
    /// In words, what the file holds that is not in the record, such as other games.
    pub not_in_record: Vec<String>,
    /// In words, what the file holds that the format of its extension cannot, as when a PGN file is named `game.txt`.
    pub not_in_format: Vec<String>,
}

impl Record {
    pub fn saved_file(&self, path: &Path) -> Option<&SavedFile> {
        self.files.iter().find(|file| file.fingerprint.path == path)
    }

    /// Notes that the record has just been saved.
    pub fn saved_to(&mut self, fingerprint: Fingerprint, format: Format, extent: Extent) {
        let nodes = self.nodes_written(format, extent);
        if extent != Extent::Line && format.holds_variations() {
            self.tree.keep_all();
        }
        self.files.retain(|file| file.fingerprint.path != fingerprint.path);
        self.files.push(SavedFile { fingerprint, nodes, not_in_record: Vec::new(), not_in_format: Vec::new() });
    }

    /// Forgets all other files. A game has one file, and a second one while it is being saved after every move.
    pub fn keep_only_files(&mut self, paths: &[PathBuf]) {
        self.files.retain(|file| paths.contains(&file.fingerprint.path));
    }

    pub fn nodes_written(&self, format: Format, extent: Extent) -> HashSet<NodeId> {
        match extent {
            Extent::Line => self.tree.ancestors(self.current, ROOT).chain([ROOT]).collect(),
            _ if format.holds_variations() => self.tree.preorder(ROOT).collect(),
            _ => self.line_from(ROOT).collect(),
        }
    }

    /// Allows the next save to drop the moves that are being taken back: those after `top`, down to `last`.
    ///
    /// This applies only in an unfinished game, and only to moves without a comment that were played on this board and
    /// saved as a single line. Dropping any other move counts as a loss of data.
    pub(super) fn allow_dropping(&mut self, top: NodeId, last: NodeId) {
        if self.files.is_empty() || self.is_finished() {
            return;
        }
        for node in self.tree.ancestors(last, top) {
            if !self.tree.is_kept(node) && self.tree.notes(node).comment.is_none() {
                for file in &mut self.files {
                    file.nodes.remove(&node);
                }
            }
        }
    }
}
