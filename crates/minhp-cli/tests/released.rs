//! The one public function of release 0.1.0. The repository's `tests/released` pins the command.
//!
//! NEVER EDIT THIS FILE. It stands for users' programs, so a change that fails here breaks a promise.

use std::ffi::OsString;

#[test]
fn the_command_as_a_function() {
    let arguments = ["minhp", "solve", "[[-5]]", "--health", "5"];
    assert_eq!(minhp_cli::run(arguments), 1_u8);
    assert_eq!(minhp_cli::run(Vec::from(arguments.map(OsString::from))), 1);
}
