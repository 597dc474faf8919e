//! What is made from the command line's grammar: shell completions, man pages and the table in the docs.

use std::io;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use sotto_protocol::Result;

use crate::cli::Cli;
use crate::context::failed;
use crate::output::Output;
use crate::strings;

pub fn completions(output: Output, shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sotto", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.result(&script, &script)
}

pub fn man_pages(folder: &Path) -> Result<()> {
    clap_mangen::generate_to(Cli::command(), folder).map_err(|error: io::Error| failed(strings::cannot_write(error)))
}

#[cfg(test)]
mod tests {
    use clap::{Arg, Command};
    use sotto_testkit::Manual;

    use super::*;

    #[test]
    fn the_manual_lists_every_command_and_option() {
        let mut root = Cli::command().disable_help_flag(true).disable_version_flag(true);
        root.build();
        let (mut commands, mut options) = (Vec::new(), Vec::new());
        list(&root, None, "sotto", &mut commands, &mut options);
        Manual::page("command-line")
            .table(["Command", "Does"], commands)
            .table(["Of", "Option", "Means"], options)
            .keep();
    }

    fn list(
        command: &Command,
        parent: Option<&Command>,
        name: &str,
        commands: &mut Vec<[String; 2]>,
        options: &mut Vec<[String; 3]>,
    ) {
        let words: String = command.get_positionals().map(|word| format!(" {word}")).collect();
        if !command.is_subcommand_required_set() {
            commands.push([format!("`{name}{words}`"), command.get_about().unwrap_or_default().to_string()]);
        }
        let inherited: Vec<_> =
            parent.into_iter().flat_map(Command::get_arguments).filter(|arg| arg.is_global_set()).collect();
        let is_own =
            |option: &&Arg| !option.is_positional() && inherited.iter().all(|arg| arg.get_id() != option.get_id());
        for option in command.get_arguments().filter(is_own) {
            let of = if option.is_global_set() && parent.is_none() { "All".into() } else { format!("`{name}`") };
            let short = option.get_short().map(|short| format!("`-{short}`, ")).unwrap_or_default();
            options.push([of, format!("{short}`{option}`"), option.get_help().unwrap_or_default().to_string()]);
        }
        for inner in command.get_subcommands().filter(|inner| !inner.is_hide_set()) {
            list(inner, Some(command), &format!("{name} {}", inner.get_name()), commands, options);
        }
    }
}
