//! Where a project's lock, journal and waiting changes are kept: in the user's state folder, out of
//! reach of whatever can write to the project.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{env, io};

use trefoil_core::{Diagnostic, content_hash};

use crate::code;
use crate::folder::Folder;

/// One project's part of the state folder.
#[derive(Clone, Debug)]
pub struct Home {
    project: PathBuf,
    dir: PathBuf,
}

/// The right to own a project. The system takes it back however the process ends.
pub struct Ownership {
    home: Home,
    _lock: File,
}

impl Home {
    /// The home of the project in `dir`, under `TREFOIL_STATE` or the system's usual place.
    pub fn of(dir: &Path) -> Result<Home, Diagnostic> {
        let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("trefoil"));
        let named = env::var_os("TREFOIL_STATE").filter(|it| !it.is_empty()).map(PathBuf::from);
        let state =
            named.or_else(usual).ok_or_else(|| unusable("This user has no home folder."))?;
        Home::under(&state, dir)
    }

    /// The home of the project in `dir`, under the state folder `state`.
    pub fn under(state: &Path, dir: &Path) -> Result<Home, Diagnostic> {
        let project = Folder::project(dir)?.root().to_owned();
        let name = project.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        let key = content_hash(project.as_os_str().as_encoded_bytes());
        Ok(Home { dir: state.join(format!("{name}-{key:016x}")), project })
    }

    /// The project's folder, with all links resolved.
    pub fn project(&self) -> &Path {
        &self.project
    }

    /// Tells this project from every other on the machine, and does not give its path away.
    pub fn key(&self) -> String {
        format!("{:016x}", content_hash(self.project.as_os_str().as_encoded_bytes()))
    }

    /// The file in which the owner says where other processes find it.
    pub fn address_file(&self) -> PathBuf {
        self.dir.join("owner.json")
    }

    /// Takes the project, unless another process has it.
    pub fn claim(&self) -> Result<Option<Ownership>, Diagnostic> {
        let lock = File::create(self.folder("")?.join("owner.lock"));
        let lock = lock.map_err(|error| self.failed(&error))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Ownership { home: self.clone(), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(self.failed(&error)),
        }
    }

    /// Forgets an earlier project that was at the same path.
    pub fn clear(&self) {
        for name in ["journal", "review"] {
            _ = fs::remove_dir_all(self.dir.join(name));
        }
    }

    /// A folder in the home, which only this user can read.
    pub fn folder(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let (dir, mut builder) = (self.dir.join(name), DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&dir).map(|()| dir).map_err(|error| self.failed(&error))
    }

    fn failed(&self, error: &io::Error) -> Diagnostic {
        unusable(&format!("The state folder {} cannot be used: {error}.", self.dir.display()))
    }
}

impl Ownership {
    /// Whose it is.
    pub fn home(&self) -> &Home {
        &self.home
    }
}

fn unusable(cause: &str) -> Diagnostic {
    let remedy = "Set TREFOIL_STATE to a folder outside the project that you can write to.";
    Diagnostic::error(code::NO_STATE, cause, remedy)
}
