//! `minhp completions` and `minhp man`, made from the same definitions as `--help`.

use std::fmt::Display;
use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::Cli;
use crate::outcome::{Exit, Outcome};

pub fn completions(shell: Shell) -> Outcome {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "minhp", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// One page, with a section for each command.
pub fn man() -> Outcome {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let mut page = head(&cli)?;
    for command in cli.get_subcommands_mut() {
        page += &section(command)?;
    }
    if let Some(codes) = cli.get_after_help() {
        page += ".SH \"EXIT STATUS\"\n";
        page += &verbatim(codes);
    }
    io::stdout().write_all(page.as_bytes())?;
    Ok(Exit::Success)
}

fn head(cli: &Command) -> io::Result<String> {
    let man = Man::new(cli.clone());
    let mut head = Vec::new();
    man.render_title(&mut head)?;
    man.render_name_section(&mut head)?;
    man.render_synopsis_section(&mut head)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}

fn section(command: &mut Command) -> io::Result<String> {
    let mut options = Vec::new();
    Man::new(command.clone()).render_options_section(&mut options)?;
    let name = command.get_name().to_uppercase();
    let about = command.get_about().cloned().unwrap_or_default();

    let mut section = format!(".SH \"MINHP {name}\"\n{about}.\n");
    section += &verbatim(command.render_usage());
    section.extend(command.get_before_help().map(verbatim));
    // The options' own headings go one level down.
    section += &String::from_utf8_lossy(&options).replace(".SH ", ".SS ");
    Ok(section)
}

/// A paragraph that roff prints as it is, without filling it or reading requests in it.
fn verbatim(text: impl Display) -> String {
    let escaped = |line: &str| format!("\\&{}", line.replace('\\', r"\e").replace('-', r"\-"));
    let lines: Vec<String> = text.to_string().lines().map(escaped).collect();
    format!(".PP\n.nf\n{}\n.fi\n", lines.join("\n"))
}
