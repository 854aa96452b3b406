//! The feature `draw`.

use minhp::draw::{Language, Scene};
use minhp::{Error, Level, Solution, Solver};

use crate::{Test, classic, is_data, is_key};

#[test]
fn traits() {
    is_data::<Scene>();
    is_data::<Language>();
    is_key::<Language>();
}

#[test]
fn languages() {
    assert_eq!("en".parse(), Ok::<_, Error>(Language::English));
    assert_eq!("zh".parse(), Ok(Language::Chinese));
    assert_eq!(Language::default(), Language::English);
}

#[test]
fn a_scene() -> Test {
    let _: fn(&Level<'_>, &Solver) -> Result<Scene, Error> = Scene::new;
    let scene = Scene::new(&classic(), &Solver::new().health(9))?.title("crypt");
    let solution: &Solution = scene.solution();
    assert_eq!(solution.margin(), Some(2));
    assert!(solution.route().is_some());

    let text: String = scene.text(80_usize);
    let ansi: String = scene.ansi(80_usize);
    let svg: String = scene.svg();
    let png: Vec<u8> = scene.png();
    assert!(text.contains("crypt") && !text.contains('\u{1b}'));
    assert!(ansi.contains("crypt") && ansi.contains('\u{1b}'));
    assert!(svg.contains("crypt") && svg.starts_with("<svg"));
    assert!(png.starts_with(b"\x89PNG"));
    assert_ne!(scene.language(Language::Chinese).text(80), text);
    Ok(())
}
