//! The command line's grammar.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use sotto_i18n::Text;

use crate::{output, strings};

pub fn help(text: fn() -> Text) -> String {
    text().into()
}

#[derive(Parser)]
#[command(name = "sotto", version, about = help(strings::about), disable_help_subcommand = true)]
pub struct Cli {
    #[arg(help = help(strings::help_prompt))]
    pub prompt: Vec<String>,
    // It takes the words itself, so that one such as "usage" is not read as a command.
    #[arg(short, long, value_name = "PROMPT", num_args = 0.., help = help(strings::help_print))]
    pub print: Option<Vec<String>>,
    #[arg(long, conflicts_with = "print", help = help(strings::help_plain))]
    pub plain: bool,
    #[command(flatten)]
    pub session: SessionChoice,
    #[arg(long, global = true, help = help(strings::help_json))]
    pub json: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args)]
pub struct SessionChoice {
    #[arg(short = 'c', long = "continue", global = true, conflicts_with = "resume", help = help(strings::help_continue))]
    pub last: bool,
    #[arg(short, long, global = true, value_name = "ID", help = help(strings::help_resume))]
    pub resume: Option<Option<String>>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = help(strings::help_rewrite))]
    Rewrite,
    #[command(about = help(strings::help_btw))]
    Btw {
        #[arg(required = true)]
        question: Vec<String>,
    },
    Clarify(crate::clarify::Arguments),
    Branches(crate::branches::Arguments),
    Review(crate::review::Arguments),
    Explain(crate::explain::Arguments),
    Web(crate::web::Arguments),
    Plugin(crate::plugin::Arguments),
    #[command(about = help(strings::help_sessions))]
    Sessions {
        query: Vec<String>,
    },
    #[command(about = help(strings::help_usage))]
    Usage,
    #[command(about = help(strings::help_config), override_usage = "sotto config [get | set] [KEY] [VALUE]")]
    Config {
        #[arg(hide = true, allow_negative_numbers = true)]
        words: Vec<String>,
    },
    #[command(about = help(strings::help_host))]
    Host {
        #[command(subcommand)]
        command: HostCommand,
    },
    #[command(about = help(strings::help_doctor))]
    Doctor,
    #[command(about = help(strings::help_completions))]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Writes the man pages for the release archive.
    #[command(hide = true)]
    Manpages {
        folder: PathBuf,
    },
    /// Started by the plugin, which it talks to on its standard streams.
    #[command(hide = true)]
    Engine,
}

#[derive(Subcommand)]
pub enum HostCommand {
    #[command(about = help(strings::help_install))]
    Install {
        #[arg(long, value_name = "WHEEL", help = help(strings::help_from))]
        from: Option<PathBuf>,
    },
    #[command(about = help(strings::help_start))]
    Start,
    #[command(about = help(strings::help_status))]
    Status,
    #[command(about = help(strings::help_stop))]
    Stop,
    #[command(about = help(strings::help_logs))]
    Logs,
}

/// For mistakes that the grammar cannot express. The exit code is the one that clap uses.
pub fn wrong_usage(why: &Text) -> ExitCode {
    output::progress(why);
    ExitCode::from(2)
}
