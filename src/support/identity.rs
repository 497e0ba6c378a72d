//! Whether two names stand for one file.

use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The absolute path, free of links, of a file that need not exist yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let path = std::path::absolute(path)?;
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder)
            else {
                return Err(error);
            };
            match path.read_link() {
                Ok(link) => resolved(&folder.join(link)),
                Err(_) => Ok(folder.canonicalize()?.join(name)),
            }
        }
        found => found,
    }
}

/// A file that writing can damage. Two are equal if they are one file, by whatever names.
/// Terminals and devices such as `/dev/null` have no identity, since they can be shared.
#[derive(Debug, PartialEq, Eq)]
pub enum Identity {
    Existing(Handle),
    /// A file that is yet to be made, or that cannot be read.
    Named(PathBuf),
}

impl Identity {
    pub fn of_path(path: &Path) -> Option<Identity> {
        // Opening a pipe would wait for its other end.
        if path.exists() && !path.is_file() {
            return None;
        }
        let existing = Handle::from_path(path).map(Identity::Existing);
        existing.or_else(|_| resolved(path).map(Identity::Named)).ok()
    }

    /// The file at `path`, or the standard input for `-`.
    pub fn of_input(path: &Path) -> Option<Identity> {
        if path == "-" {
            Identity::of_stream(Handle::stdin().ok()?)
        } else {
            Identity::of_path(path)
        }
    }

    /// The file at `path`, or else the standard output.
    pub fn of_output(path: Option<&Path>) -> Option<Identity> {
        path.map_or_else(|| Identity::of_stream(Handle::stdout().ok()?), Identity::of_path)
    }

    fn of_stream(stream: Handle) -> Option<Identity> {
        stream.as_file().metadata().ok()?.is_file().then_some(Identity::Existing(stream))
    }
}
