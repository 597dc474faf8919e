//! A throwaway user: an empty home, a workspace, a scripted model and the real host.

mod process;
mod run;
mod stock;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs, thread};

use tempfile::TempDir;

pub(crate) use process::signal;
pub use process::{Process, Role};
pub use run::{Output, Running};

use crate::{Model, Options, Signal, Terminal, wait};

/// Dropping it stops the host, kills whatever else is left and removes its files.
pub struct World {
    pub model: Model,
    sotto: PathBuf,
    host: PathBuf,
    env: BTreeMap<OsString, OsString>,
    root: PathBuf,
    _files: TempDir,
}

impl World {
    /// The key in the environment of this world's commands.
    pub const KEY: &str = "sk-scripted-model";

    pub fn new(sotto: impl AsRef<Path>) -> Self {
        Self::new_in(sotto, env::temp_dir())
    }

    /// A world under `parent`. The host's sandbox hides `/tmp`, so what a command can see is tried elsewhere.
    pub fn new_in(sotto: impl AsRef<Path>, parent: impl AsRef<Path>) -> Self {
        let files = TempDir::with_prefix_in("sotto-", parent).expect("a temporary folder can be made");
        let mut world = Self {
            model: Model::start(),
            sotto: sotto.as_ref().to_owned(),
            host: host_executable(sotto.as_ref()).to_owned(),
            env: BTreeMap::new(),
            root: files.path().canonicalize().expect("the temporary folder exists"),
            _files: files,
        };
        for folder in [world.user_home(), world.home(), world.workspace()] {
            fs::create_dir(folder).expect("the temporary folder is writable");
        }
        fs::write(world.home().join("cordis.patch.yml"), include_str!("offline.patch.yml"))
            .expect("the temporary folder is writable");
        world.set_env("PATH", "/usr/local/bin:/usr/bin:/bin");
        world.set_env("HOME", world.user_home());
        world.set_env("DSH_HOME", world.home());
        world.set_env("SOTTO_DSH", world.host.clone());
        world.set_env("DEEPSEEK_BASE_URL", world.model.url());
        world.set_env("DEEPSEEK_API_KEY", Self::KEY);
        world.set_env("LANG", "en_US.UTF-8");
        world.set_env("TERM", "xterm-256color");
        world.set_env("COLORTERM", "truecolor");
        world
    }

    /// The folder that holds everything else.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `DSH_HOME`.
    pub fn home(&self) -> PathBuf {
        self.root.join("dsh")
    }

    /// `HOME`.
    pub fn user_home(&self) -> PathBuf {
        self.root.join("home")
    }

    /// Where commands start. Its name has a space and Chinese in it, as users' folders do.
    pub fn workspace(&self) -> PathBuf {
        self.root.join("my 项目")
    }

    /// Writes a file in the workspace, making its folders.
    #[track_caller]
    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.workspace().join(path);
        if let Err(error) = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, content)) {
            panic!("cannot write {}: {error}", path.display());
        }
    }

    /// Adds rows to the patch that every profile of the home gets.
    pub fn patch(&self, rows: &str) {
        let patch = fs::File::options().append(true).open(self.home().join("cordis.patch.yml"));
        patch.and_then(|mut patch| writeln!(patch, "\n{rows}")).expect("the home is writable");
    }

    pub fn set_env(&mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) {
        self.env.insert(name.as_ref().to_owned(), value.as_ref().to_owned());
    }

    pub fn unset_env(&mut self, name: impl AsRef<OsStr>) {
        self.env.remove(name.as_ref());
    }

    /// `sotto` in the workspace, with this world's environment and nothing else.
    pub fn command(&self, args: &[&str]) -> Command {
        self.program(&self.sotto, args)
    }

    /// Runs `sotto` to its end.
    #[track_caller]
    pub fn run(&self, args: &[&str], stdin: &str) -> Output {
        Output::of(self.command(args), stdin)
    }

    /// Starts `sotto` in the background.
    #[track_caller]
    pub fn start(&self, args: &[&str], stdin: &str) -> Running {
        Running::start(self.command(args), stdin)
    }

    /// The host's executable.
    pub fn host(&self) -> &Path {
        &self.host
    }

    /// Runs the stock host on the same home to its end.
    #[track_caller]
    pub fn dsh(&self, args: &[&str]) -> Output {
        Output::of(self.program(&self.host, args), "")
    }

    /// Switches the page on, with arguments such as `-r ID`, and gives its address.
    pub fn web(&self, args: &[&str]) -> String {
        self.run(&[&["web", "--no-open"], args].concat(), "").success().trim().to_owned()
    }

    /// Starts `sotto` in a terminal of 120 columns and 40 rows.
    #[track_caller]
    pub fn terminal(&self, args: &[&str]) -> Terminal {
        self.terminal_with(args, Options::default())
    }

    #[track_caller]
    pub fn terminal_with(&self, args: &[&str], options: Options) -> Terminal {
        Terminal::spawn_with(self.command(args), options)
    }

    /// The live processes whose `HOME` or `DSH_HOME` is in this world. It reads `/proc`, so it needs Linux.
    pub fn processes(&self) -> Vec<Process> {
        process::under(&self.root)
    }

    /// The one process in this role.
    #[track_caller]
    pub fn process(&self, role: Role) -> Process {
        let all = self.processes();
        match all.iter().filter(|process| process.role == role).collect::<Vec<_>>()[..] {
            [only] => only.clone(),
            _ => panic!("expected one {role:?} among {all:#?}"),
        }
    }

    /// Any program in the workspace, with this world's environment and nothing else.
    pub fn program(&self, program: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).env_clear().envs(&self.env).current_dir(self.workspace());
        command
    }
}

impl Drop for World {
    fn drop(&mut self) {
        if thread::panicking() {
            let log = fs::read(self.home().join("sotto/host.log")).unwrap_or_default();
            eprintln!("--- host log ---\n{}", String::from_utf8_lossy(&log));
            eprintln!("--- model requests ---\n{:#?}", self.model.requests());
        }
        if let Err(problem) = Running::try_start(self.command(&["host", "stop"]), "").and_then(Running::try_wait) {
            eprintln!("{problem}");
        }
        wait::poll(|| {
            let left = self.processes();
            left.iter().for_each(|process| process.signal(Signal::KILL));
            left.is_empty().then_some(())
        });
    }
}

/// Fetched with the real environment, so that the user's cache, mirrors and proxies apply.
fn host_executable(sotto: &Path) -> &'static Path {
    static HOST: OnceLock<PathBuf> = OnceLock::new();
    HOST.get_or_init(|| {
        if let Some(path) = env::var_os("SOTTO_DSH") {
            return path.into();
        }
        let output = Command::new(sotto).args(["host", "install"]).stderr(Stdio::inherit()).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", sotto.display()));
        assert!(output.status.success(), "`sotto host install` failed; set SOTTO_DSH to use a host that you have");
        String::from_utf8_lossy(&output.stdout).trim_end().into()
    })
}
