//! Whatever the bytes, reading gives levels or an error, and those levels can be solved and drawn.

use minhp::draw::Scene;
use minhp::read::{Format, Input, Reader, RulesDraft, read_rules};
use minhp::{Clauses, Error, Meaning, Moves, Rules, Solver};

const MAX_SOLVED_ROOMS: usize = 64;

/// Reads with no flags, and then as each of `formats`, under a legend.
pub fn read(bytes: &[u8], formats: &[Format]) {
    let input = Input::from_bytes("fuzz", bytes);
    let clauses = |text: &str| text.parse::<Clauses>().expect("a meaning");
    let rules = Rules::new()
        .legend("M", -10)
        .legend("P", 7)
        .legend("X", Meaning::Wall)
        .legend("k", clauses("+key"))
        .legend("D", clauses("-key"))
        .legend("T", clauses("to T"))
        .legend("Key", clauses("+key, covers"))
        .legend("Door[lock=gold]", clauses("needs all key"))
        .legend("Portal", clauses("to [target]"))
        .others(Meaning::Repeat(-1));
    let forced = formats.iter().map(|&format| {
        let rules = rules.clone().blank(Meaning::Floor).moves(Moves::Four);
        Reader::new().format(format).rules(rules)
    });
    let joined = formats
        .contains(&Format::Ldtk)
        .then(|| Reader::new().rules(rules.clone()).world(true));
    for reader in forced.chain(joined).chain([Reader::new()]) {
        let mut draft = RulesDraft::default();
        if draft.add(&input, &reader).is_ok() {
            read_rules(&Input::from_bytes("draft", draft.to_string())).expect("a rules file");
        }
        let Ok(reading) = reader.threads(1).read(&input) else {
            continue;
        };
        let level = &reading.levels()[0];
        if level.rows() * level.cols() <= MAX_SOLVED_ROOMS {
            let scene = Scene::new(level, &Solver::new().budget(2000).health(9));
            // Jumps are resolved only when solving.
            if !matches!(scene, Err(Error::NoLanding { .. })) {
                scene.expect("what was read can be solved").text(80);
            }
        }
    }
}
