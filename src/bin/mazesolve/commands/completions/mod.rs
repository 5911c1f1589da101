//! `mazesolve completions`: prints a completion script for a shell.
//!
//! The scripts of `clap_complete` cannot tell a file name from a subcommand. Those for bash, zsh
//! and fish therefore come from templates, which treat only the first argument as a subcommand.

use super::manual::print_stdout;
use crate::cli::Cli;
use crate::cli::exit::ExitStatus;
use crate::cli::message::Result;
use clap::{Arg, ArgAction, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

/// Prints the completion script for `shell`.
///
/// # Errors
///
/// Fails if stdout cannot be written.
pub fn run(shell: Shell) -> Result<ExitStatus> {
    let mut root = Cli::command();
    let (template, format_rules): (_, fn(&Command) -> String) = match shell {
        Shell::Bash => (include_str!("template.bash"), format_bash_rules),
        Shell::Zsh => (include_str!("template.zsh"), format_zsh_rules),
        Shell::Fish => (include_str!("template.fish"), format_fish_rules),
        _ => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut root, "mazesolve", &mut script);
            return print_stdout(&script);
        }
    };
    root.build();
    let rules: String = root.get_subcommands().map(format_rules).collect();
    let script =
        template.replace("@SUBCOMMANDS@", &join_subcommands(&root)).replace("@RULES@\n", &rules);
    print_stdout(script.as_bytes())
}

/// The shell completions for the value of a flag, or for a positional argument.
enum Candidates {
    Files,
    /// Words that are separated by spaces. A value such as a number has no completions, so the
    /// string is empty.
    Words(String),
}

impl Candidates {
    fn from_arg(arg: &Arg) -> Self {
        if arg.get_value_hint() == ValueHint::AnyPath {
            return Self::Files;
        }
        let values = arg.get_possible_values();
        let names =
            values.iter().filter(|value| !value.is_hide_set()).map(|value| value.get_name());
        Self::Words(names.collect::<Vec<_>>().join(" "))
    }

    /// Returns the candidates for the positional arguments of `command`.
    fn from_positionals(command: &Command) -> Self {
        command
            .get_positionals()
            .next()
            .map_or_else(|| Self::Words(join_subcommands(command)), Self::from_arg)
    }
}

fn join_subcommands(command: &Command) -> String {
    command.get_subcommands().map(Command::get_name).collect::<Vec<_>>().join(" ")
}

/// Yields each flag of `command`, with the candidates for its value if it takes one.
fn iter_flags(command: &Command) -> impl Iterator<Item = (&Arg, Option<Candidates>)> {
    let flags = command.get_arguments().filter(|arg| !arg.is_positional());
    flags.map(|flag| (flag, flag.get_action().takes_values().then(|| Candidates::from_arg(flag))))
}

/// Returns the short name, the long name and the aliases of `flag`, with their hyphens.
fn list_names(flag: &Arg) -> Vec<String> {
    let long_names = flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default());
    let short_name = flag.get_short().map(|name| format!("-{name}"));
    short_name.into_iter().chain(long_names.map(|name| format!("--{name}"))).collect()
}

/// Returns the summary of `flag`, without the characters that are special in a quoted string of a
/// completion script.
fn format_description(flag: &Arg) -> String {
    flag.get_help().unwrap_or_default().to_string().replace(['\'', '\\', '[', ']'], "")
}

/// Returns the arms of a `case` on `SUBCOMMAND:FLAG`, where `FLAG` is the previous word.
fn format_bash_rules(command: &Command) -> String {
    let name = command.get_name();
    let format_action = |candidates| match candidates {
        Candidates::Files => "accepts_files=1".into(),
        Candidates::Words(words) => format!("words='{words}'"),
    };
    let mut rules = String::new();
    let mut flag_names = Vec::new();
    for (flag, candidates) in iter_flags(command) {
        flag_names.extend(list_names(flag));
        if let Some(action) = candidates.map(format_action) {
            let pattern = list_names(flag).join(&format!("|{name}:"));
            rules += &format!("        {name}:{pattern}) {action} ;;\n");
        }
    }
    let action = format_action(Candidates::from_positionals(command));
    rules + &format!("        {name}:*) {action} flags='{}' ;;\n", flag_names.join(" "))
}

/// Returns the arm of a `case` on the subcommand, which lists the specifications of `_arguments`.
fn format_zsh_rules(command: &Command) -> String {
    let format_action = |candidates| match candidates {
        Candidates::Files => "file:_files".into(),
        Candidates::Words(words) => format!("value:({words})"),
    };
    let mut rules = format!("        {}) specs=(\n", command.get_name());
    for (flag, candidates) in iter_flags(command) {
        let repetition = if matches!(flag.get_action(), ArgAction::Append) { "*" } else { "" };
        let (description, action) = (format_description(flag), candidates.map(format_action));
        for name in list_names(flag) {
            let suffix = match &action {
                Some(action) if name.starts_with("--") => format!("=[{description}]:{action}"),
                Some(action) => format!("+[{description}]:{action}"),
                None => format!("[{description}]"),
            };
            rules += &format!("            '{repetition}{name}{suffix}'\n");
        }
    }
    let action = format_action(Candidates::from_positionals(command));
    rules + &format!("            '*:{action}'\n        ) ;;\n")
}

/// Returns the `complete` commands for the name, the arguments and the flags of `command`.
fn format_fish_rules(command: &Command) -> String {
    let name = command.get_name();
    let about = command.get_about().unwrap_or_default().to_string().replace('\'', r"\'");
    let mut rules =
        format!("complete -c mazesolve -n __mazesolve_is_first_argument -a {name} -d '{about}'\n");
    let prefix = format!("complete -c mazesolve -n '__mazesolve_has_subcommand {name}'");
    let format_action = |candidates| match candidates {
        Candidates::Files => "-F".into(),
        Candidates::Words(words) => format!("-f -a '{words}'"),
    };
    if let candidates @ Candidates::Words(_) = Candidates::from_positionals(command) {
        rules += &format!("{prefix} {}\n", format_action(candidates));
    }
    for (flag, candidates) in iter_flags(command) {
        rules += &prefix;
        for name in list_names(flag) {
            let option = if name.starts_with("--") { "-l" } else { "-s" };
            rules += &format!(" {option} {}", name.trim_start_matches('-'));
        }
        if let Some(action) = candidates.map(format_action) {
            rules += &format!(" -r {action}");
        }
        rules += &format!(" -d '{}'\n", format_description(flag));
    }
    rules
}
