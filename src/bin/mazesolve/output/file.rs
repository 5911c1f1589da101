//! Opens and replaces the file of `-o`.
//!
//! Any path that a shell's `>` can write is accepted. A regular file is replaced atomically if its
//! directory allows that, and is overwritten in place otherwise.

use crate::cli::exit::IMMEDIATE_SIGNAL_EXIT;
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use signal_hook::{consts, flag, low_level};
use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The maximum length of a symlink chain, as in Linux. It also ends a cycle of symlinks.
const MAX_SYMLINK_DEPTH: usize = 40;

/// Opens `path` for appending if it is a device, a pipe or an alias of an open file descriptor.
///
/// Returns `None` for a regular or nonexistent file, which needs a [`ReplacementFile`].
pub fn open_stream(path: &Path) -> Option<io::Result<File>> {
    // `/dev/stdout` may resolve to a regular file that the shell has open. It must not be replaced.
    let is_descriptor = follow_symlinks(path)
        .filter_map(|link| link.parent()?.canonicalize().ok())
        .any(|parent| parent == *"/dev/fd" || parent.starts_with("/proc"));
    let is_stream = is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file());
    is_stream.then(|| File::options().append(true).open(path))
}

/// Yields `path` and then the target of each symlink in turn. The last path need not exist.
fn follow_symlinks(path: &Path) -> impl Iterator<Item = PathBuf> {
    let read_target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), read_target).take(MAX_SYMLINK_DEPTH)
}

/// New contents for a regular file. Before the commit, no temporary file has a directory entry, so
/// a signal or a crash leaves none behind.
pub struct ReplacementFile {
    /// The file that receives the writes.
    file: File,
    /// The path to replace, with symlinks resolved.
    target: PathBuf,
    strategy: CommitStrategy,
}

/// How the data written to [`ReplacementFile::file`] reaches the target.
enum CommitStrategy {
    /// `file` was opened with `O_TMPFILE`, and [`ReplacementFile::commit`] links it to the target
    /// path.
    Link(AtomicWriteFile),
    /// `file` is an unlinked temporary file, and [`ReplacementFile::commit`] copies its contents to
    /// the target path.
    Copy,
    /// `file` is the target. It keeps its old contents until the first write or the commit.
    InPlace { is_truncated: bool },
}

impl ReplacementFile {
    /// Prepares to replace the file at `path`, without changing its contents.
    ///
    /// # Errors
    ///
    /// Fails if `path` names a directory or is not writable.
    pub fn open(path: &Path) -> io::Result<Self> {
        let target = follow_symlinks(path).last().unwrap_or_default();
        if matches!(target.as_os_str().as_encoded_bytes(), [.., b'/'] | [.., b'/', b'.']) {
            return Err(ErrorKind::IsADirectory.into());
        }
        // A rename needs no write permission on the old file, so that is checked here.
        if let Err(error) = File::options().write(true).open(path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(error);
        }
        let (file, strategy) = match open_temporary_file(&target) {
            Ok(temporary) => {
                let file = temporary.try_clone()?;
                // Dropping `temporary` unlinks it.
                let strategy = if is_unnamed(&file)? {
                    CommitStrategy::Link(temporary)
                } else {
                    CommitStrategy::Copy
                };
                (file, strategy)
            }
            Err(error) if is_replacement_denied(&error) => (
                File::options().write(true).create(true).truncate(false).open(path)?,
                CommitStrategy::InPlace { is_truncated: false },
            ),
            Err(error) => return Err(error),
        };
        Ok(Self { file, target, strategy })
    }

    /// Makes the written data the contents of the target.
    ///
    /// # Errors
    ///
    /// Fails if the target can be neither replaced nor overwritten.
    pub fn commit(mut self) -> io::Result<()> {
        let temporary = match self.strategy {
            CommitStrategy::InPlace { .. } => return self.truncate_once(),
            CommitStrategy::Link(temporary) => Some(temporary),
            CommitStrategy::Copy => None,
        };
        let copy_into = |mut destination: &File| {
            (&self.file).rewind()?;
            io::copy(&mut &self.file, &mut destination).map(drop)
        };
        defer_signals(|| {
            let result = match temporary {
                Some(temporary) => temporary.commit(),
                None => open_temporary_file(&self.target)
                    .and_then(|temporary| copy_into(&temporary).and_then(|()| temporary.commit())),
            };
            match result {
                Err(error) if is_replacement_denied(&error) => {
                    // The error may come from syncing the directory, after a successful rename.
                    let source = Handle::from_file(self.file.try_clone()?)?;
                    if Handle::from_path(&self.target).is_ok_and(|target| target == source) {
                        return Ok(());
                    }
                    copy_into(&File::create(&self.target)?)
                }
                result => result,
            }
        })
    }

    /// Truncates a target that is written in place, unless that has already been done.
    fn truncate_once(&mut self) -> io::Result<()> {
        if let CommitStrategy::InPlace { is_truncated: is_truncated @ false } = &mut self.strategy {
            self.file.set_len(0)?;
            *is_truncated = true;
        }
        Ok(())
    }
}

impl Write for ReplacementFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.truncate_once()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Returns true if `error` prevents a temporary file or a rename, but not a write in place.
///
/// A full or failing disk is excluded, because there a write in place would lose the old contents.
fn is_replacement_denied(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::Unsupported
            // The target is a mount point.
            | ErrorKind::ResourceBusy
            | ErrorKind::CrossesDevices
            // `/proc` is not mounted.
            | ErrorKind::NotFound
            // The temporary name is too long.
            | ErrorKind::InvalidFilename
            // The owner is not mapped in this user namespace.
            | ErrorKind::InvalidInput
    )
}

/// Opens a readable temporary file with the owner and the mode of `target`, if `target` exists.
fn open_temporary_file(target: &Path) -> io::Result<AtomicWriteFile> {
    let mut options = AtomicWriteFile::options();
    // The crate leaks a named temporary file if it fails to copy the owner or the mode itself.
    #[cfg(unix)]
    {
        use atomic_write_file::unix::OpenOptionsExt;
        options.preserve_mode(false).preserve_owner(false);
    }
    let temporary = options.read(true).open(target)?;
    #[cfg(unix)]
    if let Ok(target_metadata) = target.metadata() {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(temporary.as_file(), Some(target_metadata.uid()), Some(target_metadata.gid()))?;
        temporary.set_permissions(target_metadata.permissions())?;
    }
    Ok(temporary)
}

/// Returns true if `file` has no directory entry.
#[cfg(unix)]
fn is_unnamed(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0)
}

#[cfg(not(unix))]
fn is_unnamed(_: &File) -> io::Result<bool> {
    Ok(false)
}

/// Runs `action`, and delays a termination signal until `action` has returned.
fn defer_signals(action: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let pending_signal = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    let signals = consts::TERM_SIGNALS.iter().chain(&[consts::SIGHUP]);
    #[cfg(not(unix))]
    let signals = consts::TERM_SIGNALS;
    for &signal in signals {
        flag::register_conditional_default(signal, IMMEDIATE_SIGNAL_EXIT.clone())?;
        flag::register_usize(signal, pending_signal.clone(), signal as usize)?;
    }
    IMMEDIATE_SIGNAL_EXIT.store(false, Ordering::SeqCst);
    let result = action();
    IMMEDIATE_SIGNAL_EXIT.store(true, Ordering::SeqCst);
    match pending_signal.load(Ordering::SeqCst) {
        0 => result,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}
