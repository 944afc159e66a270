//! Writing files, so that no command destroys other data and no crash leaves half a file.
//!
//! A path that a user names is a [`Target`], which gives way only to the writer's own kind of file.

pub mod book;
pub mod games;
pub mod page;
pub mod tablebase;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::support::text::printable;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn unwritable(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// Whether a file of any kind may be written over.
#[derive(Clone, Copy)]
pub enum Force {
    Given,
    /// With the words that would give it.
    Withheld(&'static str),
}

impl Force {
    pub fn by(words: &'static str, is_given: bool) -> Self {
        if is_given { Self::Given } else { Self::Withheld(words) }
    }

    pub fn by_flag(is_given: bool) -> Self {
        Self::by("--force", is_given)
    }
}

/// Why a file must stay, as in "is not a page"; `None` if it may be replaced.
pub type Objection<Words = &'static str> = Option<Words>;

/// A file that a user has asked to have written.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub path: &'a Path,
    pub force: Force,
}

impl Target<'_> {
    /// Refuses a file to which `judge` objects. `deed` begins the message: "the page would replace".
    pub fn check<Words: Display>(self, deed: &str, judge: impl FnOnce(File) -> Result<Objection<Words>>) -> Result<()> {
        let objection = || match (existing(self.path)?, self.force) {
            (Some(old), Force::Withheld(words)) if old.len() > 0 => {
                Ok(judge(File::open(self.path)?)?.map(|objection| (objection, words)))
            }
            _ => anyhow::Ok(None),
        };
        match objection().with_context(|| unwritable(self.path))? {
            Some((objection, words)) => bail!("{deed} {}, which {objection}; {words} allows it", shown(self.path)),
            None => Ok(()),
        }
    }
}

/// To a reader `-` is stdin, so a file of that name is never what was meant.
pub fn refuse_dash(path: &Path) -> Result<()> {
    ensure!(path != "-", "only input can be '-'; name a file, or ./- for one of that name");
    Ok(())
}

/// The file at a path that is to be written, if there is one.
fn existing(path: &Path) -> Result<Option<fs::Metadata>> {
    refuse_dash(path)?;
    let old = fs::metadata(path).ok();
    // Renaming would put a file in a device's place.
    ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not an ordinary file");
    Ok(old)
}

/// Writes beside the file and renames, whatever it held. A link is followed, and the file's access is kept.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let old = existing(path)?;
        // Renaming would go through where writing would not.
        ensure!(old.as_ref().is_none_or(|old| !old.permissions().readonly()), "it is read-only");
        let target = behind_links(path)?;
        // The library's own way to make the file would keep it private, whatever the umask.
        let mut draft =
            tempfile::Builder::new().suffix(".partial").make_in(folder_of(&target), |path| File::create_new(path))?;
        let file = draft.as_file_mut();
        old.iter().try_for_each(|old| give_access_of(old, file))?;
        file.write_all(contents)?;
        file.sync_all()?;
        put_in_place(draft.path(), &target)?;
        draft.disable_cleanup(true);
        Ok(())
    };
    write().with_context(|| unwritable(path))
}

/// Gives a new file the owner, the group and the permissions of the one that it replaces, as far as we may.
#[cfg(unix)]
fn give_access_of(old: &fs::Metadata, new: &File) -> std::io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let keeps_group = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
    // What the old group was allowed must not go to another one, which gets what everybody has.
    let mode = if keeps_group.is_ok() { old.mode() } else { old.mode() & !0o070 | (old.mode() & 0o007) << 3 };
    new.set_permissions(fs::Permissions::from_mode(mode))
}

#[cfg(not(unix))]
fn give_access_of(old: &fs::Metadata, new: &File) -> std::io::Result<()> {
    new.set_permissions(old.permissions())
}

/// Where a path leads, even if nothing is there yet.
fn behind_links(path: &Path) -> Result<PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let last = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last();
    last.filter(|last| !last.is_symlink()).context("its links go in a circle")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives a finished file its name, though others may be reading the file that has it now.
fn put_in_place(draft: &Path, place: &Path) -> Result<()> {
    super::os::rename_over(draft, place)?;
    // This makes the renaming outlast a power cut. Not every system can, and the file is in place either way.
    let _ = File::open(folder_of(place)).and_then(|folder| folder.sync_all());
    Ok(())
}

pub fn is_stdout(path: &Path) -> bool {
    use same_file::Handle;
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
}
