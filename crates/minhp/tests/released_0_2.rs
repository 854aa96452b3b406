//! What release 0.2.0 added to the library.
//!
//! NEVER EDIT THIS FILE. It stands for users' programs, so a change that fails here breaks a
//! promise. Only promises are pinned: words and pictures may change.

#![cfg(all(feature = "read", feature = "draw"))]
// Later releases and later lints must not force an edit.
#![allow(deprecated, clippy::all)]

use minhp::draw::Scene;
use minhp::read::{Encoding, Format, Input, Reader};
use minhp::words::{Language, Message, Setting, Value};
use minhp::{
    Advice, Clauses, Error, Event, EventKind, Grid, Level, Meaning, Place, Removal, Rules,
    ShutLock, Solver, Stack, Status, Thing, Trap,
};

type Test<T = ()> = Result<T, Box<dyn std::error::Error>>;

const RULES: &str = "[legend]\nk = '+key'\nD = '-key'\nN = 'needs key'\nT = 'to T'\nM = -10";

fn map(text: &'static str) -> Test<Level<'static>> {
    let rules = Reader::new().read_rules(&Input::from_bytes("rules", RULES))?;
    let reader = Reader::new().rules(rules);
    Ok(reader.read(&Input::from_bytes("map", text))?.levels()[0].clone())
}

fn at(col: usize) -> Place {
    Place::new(0, col)
}

#[test]
fn a_level_can_be_inspected_and_changed() -> Test {
    let level = map("kMSDE#")?;
    assert_eq!((level.start()?, level.exits()?), (at(2), vec![at(4)]));
    assert_eq!(level.symbol((0, 1)).as_deref(), Some("M"));
    assert!(level.is_wall((0, 5)) && level.name().is_none() && level.doubts().is_empty());
    let things: Vec<Thing> = level.things()?;
    assert_eq!((things[1].place(), things[1].symbol()), (at(1), "M"));
    assert_eq!(things[1].places(), [at(1)]);

    let gentler = level.with_room((0, 1), "-3".parse::<Clauses>()?)?;
    assert_eq!(Solver::new().solve(&gentler)?.min_health(), Some(4));
    Ok(())
}

#[test]
fn a_route_has_events() -> Test {
    use EventKind::{Gives, Jumps, Needs, Takes};
    let solution = Solver::new().route(true).solve(&map("SkNDT#TE")?)?;
    let events: &[Event] = solution.route().ok_or("no route")?.events();
    let kinds = Vec::from_iter(events.iter().map(Event::kind));
    assert_eq!(kinds, [Gives, Needs, Takes, Jumps]);
    let key = &events[0];
    assert_eq!((key.step(), key.place(), key.symbol()), (1, at(1), "k"));
    assert_eq!((key.item(), key.count()), (Some("key"), Some(1)));
    assert_eq!(key.kind().to_string(), "gives");
    Ok(())
}

#[test]
fn advice() -> Test {
    let level = map("SkDDE")?;
    let advice: Advice = Solver::new().advise(&level)?;
    assert_eq!(advice.solution().status(), Status::WalledOff);
    assert_eq!((advice.trap(), advice.least_cap()), (Trap::Found, None));
    assert_eq!(advice.trap_route(), Some(&[at(0)][..]));
    assert!(advice.walls_in_the_way().is_empty());
    let door: &Removal = &advice.things()[1];
    assert_eq!(door.thing().place(), at(2));
    assert_eq!(
        (door.status(), door.min_health()),
        (Status::Solved, Some(1))
    );
    let lock: &ShutLock = &advice.locks_in_the_way()[0];
    assert_eq!((lock.place(), lock.symbol()), (at(3), "D"));
    assert_eq!((lock.item(), lock.lacking()), ("key", 1));
    let traps = [Trap::Found, Trap::None, Trap::Undecided];
    assert_eq!(
        traps.map(|trap| trap.to_string()),
        ["found", "none", "undecided"]
    );

    let solved = Scene::from_solution(&level, advice.solution(), &Solver::new())?;
    for scene in [solved, Scene::from_advice(&level, &advice)?] {
        assert!(scene.svg().starts_with("<svg"));
    }
    Ok(())
}

#[test]
fn stacks_and_columns() -> Test {
    let rooms = [-1, -2, -3, -4];
    for stack in [
        Stack::view([2, 1, 2], &rooms)?,
        Stack::strided([2, 1, 2], [2, 2], &rooms)?,
    ] {
        assert_eq!(Solver::new().min_health_many(&stack)?, [4, 8]);
    }
    assert_eq!(Grid::view(1, 4, &rooms)?.transposed().rows(), 4);
    Ok(())
}

#[test]
fn errors_are_data() -> Test {
    let input = Input::from_bytes("in", "1,2\n,4");
    let error = Reader::new().read(&input).err().ok_or("no error")?;
    let message: &Message = error.message();
    assert_eq!((message.kind(), message.is_doubt()), ("empty-cell", false));
    assert!(matches!(message.place(), Some(Value::Message(_))));
    let remedy: &Setting = message.remedies()[0];
    assert_eq!(remedy.name(), "blank");
    let _: Option<&Value> = remedy.value();
    assert_ne!(error.report().text(Language::Chinese), error.to_string());

    let blank = Rules::new().blank(Meaning::Wall);
    assert!(Reader::new().rules(blank).read(&input).is_ok());

    let ragged = minhp::min_health(&[vec![1, 2], vec![3]]).err();
    let message = ragged.as_ref().map(Error::message).ok_or("no error")?;
    assert_eq!(message.value("expected"), Some(&Value::Number(2)));
    assert!(message.values().any(|(name, _)| name == "expected"));
    Ok(())
}

#[test]
fn doubts_and_strict_rules() -> Test {
    let input = Input::from_bytes("in", "..#\n...\n");
    let reading = Reader::new().read(&input)?;
    let kinds = Vec::from_iter(reading.doubts().map(Message::kind));
    assert_eq!(kinds.first(), Some(&"corners"));
    assert_eq!(reading.note_messages().len(), reading.notes().len());

    let strict = Rules::new().strict(true);
    assert!(strict.is_strict());
    let refusal = Reader::new().rules(strict).read(&input).err();
    assert_eq!(refusal.ok_or("no error")?.doubts()[0].kind(), "corners");
    Ok(())
}

#[test]
fn the_readers_settings() -> Test {
    let latin1 = Reader::new().encoding("latin1".parse::<Encoding>()?);
    let rules = Rules::new().legend("é", -4);
    let input = Input::from_bytes("in", &b"S\xe9E"[..]);
    let reading = latin1.rules(rules).read(&input)?;
    assert_eq!(
        Solver::new().solve(&reading.levels()[0])?.min_health(),
        Some(5)
    );
    let ldtk = Reader::new().format(Format::Ldtk).level("A").world(true);
    assert!(ldtk.read(&input).is_err());
    Ok(())
}
