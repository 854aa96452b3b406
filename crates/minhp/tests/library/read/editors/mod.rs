//! What the tiles and objects of an editor's map mean, and which rooms they lie in.

mod meanings;
mod shapes;

use minhp::read::{Input, Reader, Reading};
use minhp::{Clauses, Rules, Solver};

/// A Tiled map with rooms of 10 pixels, and no floor yet.
fn bare_map(rows: usize, cols: usize, inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{cols}" height="{rows}" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="9">
        <tile id="1" type="wall"/><tile id="2" type="orc"/></tileset>{inside}</map>"#
    )
}

fn map(rows: usize, cols: usize, inside: &str) -> String {
    let floor = layer("floor", &"1,".repeat(rows * cols));
    bare_map(rows, cols, &(floor + inside))
}

fn layer(name: &str, tiles: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#)
}

fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="things">{objects}</objectgroup>"#)
}

fn legend(entries: &[(&str, &str)]) -> Rules {
    let add = |rules: Rules, &(symbol, meaning): &(&str, &str)| {
        rules.legend(symbol, meaning.parse::<Clauses>().unwrap())
    };
    entries.iter().fold(Rules::new(), add)
}

fn read(text: &str, rules: Rules) -> Result<Reading, String> {
    let reader = Reader::new().rules(rules).check_places(false);
    let reading = reader.read(&Input::from_bytes("in", text));
    reading.map_err(|error| error.to_string())
}

/// Each room as `#`, `.` or the damage that it does, with a space after each row but the last.
fn rooms(text: &str) -> String {
    let reading = read(text, legend(&[("orc", "-1"), ("lava", "-2:repeat")])).unwrap();
    let level = &reading.levels()[0];
    let room = |row, col| {
        let only_here = Rules::new().start((row, col)).exit((row, col));
        match Solver::new().solve(&level.with_rules(&only_here).unwrap()) {
            Err(_) => '#',
            Ok(solution) => b".123456789"[solution.min_health().unwrap() as usize - 1].into(),
        }
    };
    let row = |row| (0..level.cols()).map(|col| room(row, col)).collect();
    let rows: Vec<String> = (0..level.rows()).map(row).collect();
    rows.join(" ")
}
