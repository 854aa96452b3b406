//! The solution under test, ready to be given grids.

use std::ffi::OsString;
use std::time::Duration;

use minhp_check::rooms::Rooms;
use minhp_check::{Reply, Runner};

use super::driven::Driver;
use super::launcher::Launcher;
use super::program::{self, InputFormat, Program};
use crate::outcome::{Failure, Outcome};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    /// Our driver calls it.
    Function,
    /// It reads this from standard input, and prints the answers.
    Program(InputFormat),
}

pub struct Runnable {
    launcher: Launcher,
    command: Vec<OsString>,
    /// A driver that forks a whole program for each grid, which is faster than starting it afresh.
    forking_driver: Option<Vec<OsString>>,
    pub interface: Interface,
}

impl Runnable {
    pub fn function(launcher: Launcher, command: Vec<OsString>) -> Self {
        Self {
            launcher,
            command,
            forking_driver: None,
            interface: Interface::Function,
        }
    }

    /// Finds by trial which input the program takes.
    pub fn program(
        launcher: Launcher,
        command: Vec<OsString>,
        forking_driver: Option<Vec<OsString>>,
        limit: Duration,
    ) -> Outcome<Self> {
        let program = Program {
            launcher: &launcher,
            command: &command,
            limit,
        };
        let input = program.find_input()?;
        let forking_driver = forking_driver.filter(|_| input != InputFormat::Cases);
        Ok(Self {
            forking_driver: forking_driver
                .map(|words| [words, vec![input.count().into()]].concat()),
            interface: Interface::Program(input),
            launcher,
            command,
        })
    }
}

impl Runner for Runnable {
    type Error = Failure;

    fn run(
        &self,
        grids: &[&Rooms],
        limit: Duration,
        take: &mut dyn FnMut(usize, Reply) -> bool,
    ) -> Outcome<()> {
        let launcher = &self.launcher;
        let driver = |command, parse| Driver {
            launcher,
            command,
            parse,
        };
        match (self.interface, &self.forking_driver) {
            (Interface::Function, _) => driver(&self.command, Reply::parse).run(grids, limit, take),
            (_, Some(command)) => driver(command, program::last_word).run(grids, limit, take),
            (Interface::Program(input), None) => {
                let program = Program {
                    launcher,
                    command: &self.command,
                    limit,
                };
                program.run(input, grids, take)
            }
        }
    }

    fn takes_many_grids(&self) -> bool {
        matches!(
            self.interface,
            Interface::Function | Interface::Program(InputFormat::Cases)
        )
    }

    fn ignores_input(&self) -> bool {
        self.interface == Interface::Program(InputFormat::Nothing)
    }
}
