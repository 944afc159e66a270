//! Files on disk: games, books, tablebases and HTML pages.
//!
//! This file has the two rules for writing them. A command overwrites only a file of the kind that it writes, unless
//! the user forces it. And a file is replaced atomically, so that a crash never leaves half of it.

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

/// The longest chain of symbolic links that is followed. Linux has the same limit.
const MAX_SYMLINKS: usize = 40;

/// A path for a message, with control characters escaped.
pub fn display_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The context for an error in writing `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", display_path(path))
}

/// Whether the user has allowed a file of any kind to be overwritten.
#[derive(Clone, Copy)]
pub enum Force {
    On,
    /// Holds a hint for the error message: what the user could type to allow it, such as `--force`.
    Off(&'static str),
}

impl Force {
    pub fn new(hint: &'static str, is_forced: bool) -> Self {
        if is_forced { Self::On } else { Self::Off(hint) }
    }

    /// For a subcommand with a `--force` flag.
    pub fn from_flag(is_forced: bool) -> Self {
        Self::new("--force", is_forced)
    }
}

/// Why an existing file must not be overwritten, as in "is not a page", or `None` if it may be.
pub type ReasonToKeep<Text = &'static str> = Option<Text>;

/// A path that a user has named for output.
#[derive(Clone, Copy)]
pub struct OutputPath<'a> {
    pub path: &'a Path,
    pub force: Force,
}

impl OutputPath<'_> {
    /// Fails if a file is there and `inspect` finds a reason to keep it. An empty file may always be overwritten.
    /// `action` begins the error message, as in "the page would replace".
    pub fn check_overwrite<Text: Display>(
        self,
        action: &str,
        inspect: impl FnOnce(File) -> Result<ReasonToKeep<Text>>,
    ) -> Result<()> {
        let context = || cannot_write(self.path);
        let has_contents = existing_file(self.path).with_context(context)?.is_some_and(|old| old.len() > 0);
        if let Force::Off(hint) = self.force
            && has_contents
        {
            let file = File::open(self.path).with_context(context)?;
            if let Some(reason) = inspect(file).with_context(context)? {
                bail!("{action} {}, which {reason}; {hint} allows it", display_path(self.path));
            }
        }
        Ok(())
    }
}

/// As an input, `-` means stdin. A user who gives it as an output hardly wants a file of that name.
pub fn refuse_dash(path: &Path) -> Result<()> {
    ensure!(path != "-", "only input can be '-'; name a file, or ./- for one of that name");
    Ok(())
}

/// The metadata of the file at an output path, if there is one. Fails if the path is no place for an ordinary file.
fn existing_file(path: &Path) -> Result<Option<fs::Metadata>> {
    refuse_dash(path)?;
    let old = fs::metadata(path).ok();
    // A rename onto a device such as /dev/null would replace the device.
    ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not an ordinary file");
    Ok(old)
}

/// Writes a temporary file beside `path`, and renames it to `path`, whatever was there. A symbolic link is followed,
/// and the old file's owner and permissions are kept.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let old = existing_file(path)?;
        // A rename would succeed even on a read-only file, so this needs a check of its own.
        ensure!(old.as_ref().is_none_or(|old| !old.permissions().readonly()), "it is read-only");
        let destination = resolve_symlinks(path)?;
        // By default `tempfile` makes a file that only its owner can read. `create_new` respects the umask.
        let mut temporary = tempfile::Builder::new()
            .suffix(".partial")
            .make_in(folder_of(&destination), |path| File::create_new(path))?;
        let file = temporary.as_file_mut();
        if let Some(old) = &old {
            copy_permissions(old, file)?;
        }
        file.write_all(contents)?;
        file.sync_all()?;
        rename_durably(temporary.path(), &destination)?;
        temporary.disable_cleanup(true);
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// Gives a new file the owner, the group and the permissions of the one that it replaces, as far as we may.
#[cfg(unix)]
fn copy_permissions(old: &fs::Metadata, new: &File) -> std::io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    const GROUP_BITS: u32 = 0o070;
    const OTHER_BITS: u32 = 0o007;

    let keeps_group =
        fchown(new, Some(old.uid()), Some(old.gid())).is_ok() || fchown(new, None, Some(old.gid())).is_ok();
    let mut mode = old.mode();
    if !keeps_group {
        // The old group's rights must not pass to a different group, which gets only the rights that everyone has.
        mode = (mode & !GROUP_BITS) | ((mode & OTHER_BITS) << 3);
    }
    new.set_permissions(fs::Permissions::from_mode(mode))
}

#[cfg(not(unix))]
fn copy_permissions(old: &fs::Metadata, new: &File) -> std::io::Result<()> {
    new.set_permissions(old.permissions())
}

/// Follows symbolic links to the final path. Unlike `canonicalize`, this works when no file is there yet.
fn resolve_symlinks(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 1..MAX_SYMLINKS {
        let Ok(link_target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(link_target);
    }
    ensure!(!path.is_symlink(), "its links go in a circle");
    Ok(path)
}

/// The folder that holds `path`. For a bare file name, that is `.`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Renames a finished file to `destination`, even while other programs are reading the file that is there.
fn rename_durably(source: &Path, destination: &Path) -> Result<()> {
    super::os::rename_over(source, destination)?;
    // Syncing the folder makes the rename survive a power cut. Not every system can, so a failure is ignored.
    let _ = File::open(folder_of(destination)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Fails if stdout has been redirected to the input file `path`. The output would be read back as more input, until
/// the disk is full.
pub fn ensure_not_stdout(path: &Path) -> Result<()> {
    use same_file::Handle;
    let is_stdout =
        path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file));
    ensure!(!is_stdout, "{} is both read and written; send the output to another file", display_path(path));
    Ok(())
}
