use std::sync::LazyLock;

use super::c_family::{self, Dialect};
use super::recipe::{ProgrammingLanguage, Recipe};
use super::toolchain::Toolchain;
use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub const C: ProgrammingLanguage = ProgrammingLanguage {
    extensions: &["c"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "check.install.c",
    environment: c_family::ENVIRONMENT,
    recipe,
};

const DRIVER: &str = include_str!("../drivers/driver.c");
const MAIN: &str = include_str!("../drivers/main.c");

static TOOLCHAIN: LazyLock<Toolchain> =
    LazyLock::new(|| Toolchain::find("CC", "cc", "probe.c", &["-std=gnu17"]));

fn recipe(submission: &Submission, protocol: Protocol) -> Recipe {
    let dialect = Dialect {
        extension: "c",
        toolchain: &TOOLCHAIN,
        // The older rule gives a plain `inline` helper a body to link to.
        flags: &["-fgnu89-inline"],
        prelude: DRIVER,
    };
    let entry = submission.entry(C.entry).unwrap_or(C.entry);
    let main = (protocol == Protocol::Driven).then(|| MAIN.replace(C.entry, entry));
    c_family::recipe(submission, &dialect, main.as_deref())
}
