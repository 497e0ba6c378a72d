//! Writes a file whole or not at all, and never over one that holds something else.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::identity::resolved;

/// Whether `path` stands for a file that the caller holds open, and would not find under a new name.
pub fn names_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it))
}

/// What a file holds.
#[derive(Clone, Copy)]
pub struct Kind {
    /// With its article, for a message.
    pub name: &'static str,
    pub is_held_by: fn(File) -> bool,
}

/// A path that has been found fit to take a file of some kind. Nothing is there until `replace`.
pub struct Target {
    /// With its links followed, so that they stay links.
    path: PathBuf,
    kind: Kind,
    /// Open if it cannot be replaced by renaming: a pipe, a device, or a file in a closed folder.
    in_place: Option<File>,
}

impl Target {
    pub fn new(path: &Path, kind: Kind) -> io::Result<Target> {
        // Opening it shows that it may be written, which renaming would not ask.
        let existing = match File::options().write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        check_kind(path, kind)?;
        if existing.is_some() && (names_descriptor(path) || !path.is_file()) {
            return Ok(Target { path: path.into(), kind, in_place: existing });
        }
        let path = resolved(path)?;
        let in_place = match tempfile::tempfile_in(folder(&path)) {
            Ok(_) => None,
            Err(error) => Some(existing.ok_or(error)?),
        };
        Ok(Target { path, kind, in_place })
    }

    /// Whether there is something to lose.
    pub fn is_occupied(&self) -> bool {
        is_occupied(&self.path)
    }

    /// A file to gather the contents in. It has no name, so nothing is left if the process is killed.
    pub fn scratch(&self) -> io::Result<File> {
        match self.in_place {
            Some(_) => tempfile::tempfile(),
            None => tempfile::tempfile_in(folder(&self.path)),
        }
    }

    pub fn replace(self, mut contents: impl Read) -> io::Result<()> {
        // It may have been written since it was first looked at.
        check_kind(&self.path, self.kind)?;
        if let Some(mut file) = self.in_place {
            if is_occupied(&self.path) {
                file.set_len(0)?;
            }
            return io::copy(&mut contents, &mut file).map(drop);
        }
        // Opened here, a new file gets the usual permissions and not those of a private one.
        let create = |path: &Path| File::create_new(path);
        let mut beside = tempfile::Builder::new().make_in(folder(&self.path), create)?;
        if let Ok(old) = self.path.metadata() {
            // Some file systems have no permissions.
            beside.as_file().set_permissions(old.permissions()).ok();
        }
        io::copy(&mut contents, beside.as_file_mut())?;
        beside.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }
}

fn folder(resolved: &Path) -> &Path {
    resolved.parent().unwrap_or(resolved)
}

fn is_occupied(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn check_kind(path: &Path, kind: Kind) -> io::Result<()> {
    if is_occupied(path) && !(kind.is_held_by)(File::open(path)?) {
        let cause = format!("it is not {}, so it is left as it is", kind.name);
        return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
    }
    Ok(())
}
