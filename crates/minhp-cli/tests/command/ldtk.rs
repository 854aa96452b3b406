//! How the command names and picks the grids of an LDtk project.

use crate::Folder;

const TOWER: &str = include_str!("../../../../examples/levels/tower.ldtk");
const RULES: &str = include_str!("../../../../examples/levels/tower.toml");
/// A start and an exit that suit both levels.
const APART: &str = "tower.ldtk --others floor --start 3,1 --exit 1,1";

fn folder() -> Folder {
    Folder::with(&[("tower.ldtk", TOWER), ("tower.toml", RULES)])
}

#[test]
fn results_say_which_level_they_are_about() {
    let apart = format!("solve {APART}");
    let folder = folder();
    assert_eq!(folder.run(&apart).out, "Hall: 1\nVault: 11\n");
    assert_eq!(folder.run(&format!("{apart} --level Vault")).out, "11\n");
    let results = folder.run(&format!("{apart} --json")).json();
    assert_eq!(results[1]["level"], "Vault");
    assert!(
        folder.run("solve [[1]] --json").json()[0]
            .get("level")
            .is_none()
    );
}

#[test]
fn show_says_which_level_it_draws() {
    let run = folder().run(&format!("show {APART}"));
    assert!(
        run.err
            .contains(r#"only "Hall" is used, unless --level NAME"#),
        "{run:?}"
    );
}

#[test]
fn a_world_is_one_grid() {
    let run = folder().pipe(
        TOWER,
        "solve --rules tower.toml --world --format ldtk --strict",
    );
    assert_eq!((&*run.out, &*run.err), ("19\n", ""));
}
