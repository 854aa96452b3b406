//! One level that the user has opened, with the rules and edits made on the page.

use minhp::draw::{Scene, SvgParts};
use minhp::read::{Input, Reader};
use minhp::words::Message;
use minhp::{Error, Event, Level, Meaning, Place, Route, Rules, Solver};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use crate::folder::Folder;
use crate::reading::Settings;
use crate::words::{Words, values};

const MAX_ROOMS: usize = 1_000_000;
const RULES_NAME: &str = "rules.toml";
const TEXT_WIDTH: usize = 120;

#[wasm_bindgen]
extern "C" {
    /// Receives the progress of the advice.
    pub type Progress;

    #[wasm_bindgen(method)]
    fn report(this: &Progress, done: usize, total: usize);
}

#[derive(Deserialize)]
struct Job {
    path: String,
    rules: String,
    settings: Settings,
    /// Which of the input's levels.
    index: usize,
    edits: Vec<PageEdit>,
    health: Option<i64>,
    finish: bool,
    budget: Option<u64>,
    language: String,
    /// The width of the key and the chart, in pixels.
    width: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum PageEdit {
    /// A room, and the symbol or the meaning that it gets.
    Paint((usize, usize), String),
    /// A room, and the symbol of the thing to remove from it.
    Remove((usize, usize), String),
    /// A symbol, and its new number.
    Renumber(String, i32),
}

impl PageEdit {
    fn apply(&self, level: Level<'static>) -> Result<Level<'static>, Error> {
        match self {
            Self::Paint(place, brush) => level.with_symbol(*place, brush),
            Self::Remove(place, symbol) => level.without_thing(*place, symbol),
            Self::Renumber(symbol, number) => level.with_number(symbol, *number),
        }
    }
}

#[wasm_bindgen]
pub struct Workbench {
    job: Job,
    words: Words,
    level: Level<'static>,
    /// The name of each of the input's levels, if it has one.
    names: Vec<Option<String>>,
    notes: Vec<Message>,
}

#[wasm_bindgen]
impl Workbench {
    /// If `is_preview`, what has no meaning yet is floor, so that the level can be drawn.
    #[wasm_bindgen(constructor)]
    pub fn new(folder: Folder, job: &str, is_preview: bool) -> Result<Workbench, JsValue> {
        let job: Job = serde_json::from_str(job).map_err(JsError::from)?;
        let words = Words::new(&job.language);
        let refuse = |error| words.refuse_level(error);
        let refuse_input = |error| words.refuse_input(error);

        let rules = Input::from_bytes(RULES_NAME, job.rules.as_str());
        let mut rules = Reader::new().read_rules(&rules).map_err(refuse_input)?;
        if is_preview {
            let lenient = Rules::new().others(Meaning::Floor).blank(Meaning::Floor);
            rules = rules.strict(false).or(&lenient);
        }
        // A start or an exit may yet be painted. Solving checks the places.
        let reader = job
            .settings
            .reader(rules)
            .map_err(refuse)?
            .check_places(false);
        let input = folder.into_input(&job.path);
        let reading = reader.read(&input).map_err(refuse_input)?;
        let levels = reading.levels();
        let level = levels.get(job.index).or(levels.first());
        let level = level.ok_or(Error::Empty).map_err(refuse)?;
        if level.rows() * level.cols() > MAX_ROOMS {
            return Err(words.refuse(&Message::new("page.tooManyRooms").with("most", MAX_ROOMS)));
        }
        let level = (job.edits.iter()).try_fold(level.clone(), |level, edit| edit.apply(level));
        Ok(Self {
            level: level.map_err(refuse)?,
            names: Vec::from_iter(levels.iter().map(|it| it.name().map(str::to_owned))),
            notes: reading.notes().to_vec(),
            job,
            words,
        })
    }

    /// All that is known before solving.
    pub fn sketch(&self) -> Result<String, JsValue> {
        let level = &self.level;
        let parts = SvgParts::unsolved(level, self.words.language, self.job.width);
        let row = |row| Vec::from_iter((0..level.cols()).map(|col| level.symbol((row, col))));
        let sketch = json!({
            "picture": picture(&parts.map_err(|error| self.words.refuse_level(error))?),
            "symbols": Vec::from_iter((0..level.rows()).map(row)),
            "start": level.start().ok().map(pair),
            "text": level.to_text(),
            "names": self.names,
            "notes": self.words.say_each(&self.notes),
        });
        Ok(sketch.to_string())
    }

    pub fn solve(&self) -> Result<String, JsValue> {
        let refuse = |error| self.words.refuse_level(error);
        let solver = self.solver().route(true).finish(self.job.finish);
        let solution = solver.solve(&self.level).map_err(refuse)?;
        let (language, width) = (self.words.language, self.job.width);
        let parts = SvgParts::solved(&self.level, &solution, &solver, language, width);
        let parts = parts.map_err(refuse)?;
        let answer = json!({
            "status": solution.status().to_string(),
            "minHealth": solution.min_health(),
            "bounds": solution.bounds(),
            "survives": solution.survives(),
            "route": solution.route().filter(|_| parts.chart.is_some()).map(route),
            "picture": picture(&parts),
            "chart": parts.chart,
            "verdict": parts.verdict,
            "notes": parts.notes,
            "story": parts.story,
        });
        Ok(answer.to_string())
    }

    /// The lines of the report after its verdict, each with its subject.
    pub fn advise(&self, progress: &Progress) -> Result<String, JsValue> {
        let report = |done, total| progress.report(done, total);
        let advice = self.solver().advise_with_progress(&self.level, report);
        let advice = advice.map_err(|error| self.words.refuse_level(error))?;
        let line = |line: &Message| {
            let text = self.words.say(line);
            json!({"kind": line.kind(), "text": text, "values": values(line.values())})
        };
        let lines = advice.report(Message::new("advice.name.none"));
        Ok(Json::from_iter(lines.iter().skip(1).map(line)).to_string())
    }

    /// What `minhp show` writes: `svg`, `png`, or else text.
    pub fn picture(&self, format: &str) -> Result<Vec<u8>, JsValue> {
        let scene = Scene::new(&self.level, &self.solver().finish(self.job.finish));
        let scene = scene.map_err(|error| self.words.refuse_level(error))?;
        let name = self.job.path.rsplit('/').next().unwrap_or_default();
        let scene = scene.title(name).language(self.words.language);
        Ok(match format {
            "svg" => scene.svg().into_bytes(),
            "png" => scene.png(),
            _ => scene.text(TEXT_WIDTH).into_bytes(),
        })
    }

    fn solver(&self) -> Solver {
        let solver = Solver::new().health(self.job.health);
        self.job.budget.into_iter().fold(solver, Solver::budget)
    }
}

fn picture(parts: &SvgParts) -> Json {
    json!({
        "map": parts.map,
        "key": parts.key,
        "size": parts.size,
        "corner": parts.corner,
        "room": parts.room,
    })
}

fn route(route: &Route) -> Json {
    let event = |event: &Event| {
        json!({
            "step": event.step(),
            "kind": event.kind().to_string(),
            "item": event.item(),
            "count": event.count(),
        })
    };
    json!({
        "places": Vec::from_iter(route.places().iter().copied().map(pair)),
        "startHealth": route.start_health(),
        "healthAfter": route.health_after(),
        "events": Vec::from_iter(route.events().iter().map(event)),
    })
}

fn pair(place: Place) -> [usize; 2] {
    [place.row, place.col]
}
