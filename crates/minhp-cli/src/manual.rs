//! `minhp completions` and `minhp man`, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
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
    let (mut cli, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    cli.build();
    let top = Man::new(cli.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    let mut page = String::from_utf8_lossy(&page).into_owned();

    let verbatim = |text: &dyn std::fmt::Display| {
        let lines: Vec<String> = text
            .to_string()
            .lines()
            .map(|line| format!("\\&{}", line.replace('\\', r"\e").replace('-', r"\-")))
            .collect();
        format!(".PP\n.nf\n{}\n.fi\n", lines.join("\n"))
    };
    for command in cli.get_subcommands_mut() {
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        page += &format!(
            ".SH \"MINHP {}\"\n{}.\n",
            command.get_name().to_uppercase(),
            command.get_about().cloned().unwrap_or_default()
        );
        page += &verbatim(&command.render_usage());
        page.extend(command.get_before_help().map(|examples| verbatim(examples)));
        page += &String::from_utf8_lossy(&options).replace(".SH ", ".SS ");
    }
    page.extend(
        cli.get_after_help()
            .map(|codes| ".SH \"EXIT STATUS\"\n".to_owned() + &verbatim(codes)),
    );
    io::stdout().write_all(page.as_bytes())?;
    Ok(Exit::Success)
}
