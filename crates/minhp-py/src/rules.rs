//! Keywords, as the library's rules.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use minhp::read::{Encoding, Input, Reader};
use minhp::{Clauses, Place, Rules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyMapping, PyString, PyTuple};

use crate::numbers::{items, setting, type_error};
use crate::value_error;
use crate::words::read_error;

/// The keywords that a call gave. They are few, so a list is quicker to search than a dict.
pub struct Keywords<'py>(Vec<(PyBackedStr, Bound<'py, PyAny>)>);

impl<'py> FromPyObject<'_, 'py> for Keywords<'py> {
    type Error = PyErr;

    /// From a dict, in which `None` stands for a keyword that was not given.
    fn extract(dict: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let given = dict
            .cast::<PyDict>()?
            .iter()
            .filter(|(_, value)| !value.is_none());
        let named = given.map(|(name, value)| Ok((name.extract()?, value)));
        named.collect::<PyResult<_>>().map(Self)
    }
}

impl<'py> Keywords<'py> {
    /// For a function that takes `**keywords`, of which only these are known.
    pub fn among(
        py: Python<'py>,
        known: &[&str],
        keywords: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        let keywords = keywords.unwrap_or_else(|| PyDict::new(py));
        for name in keywords.keys() {
            if !known.contains(&name.extract::<String>()?.as_str()) {
                return Err(PyTypeError::new_err(format!(
                    "unexpected keyword {name:?}; the keywords are {}",
                    known.join(", ")
                )));
            }
        }
        keywords.extract()
    }

    pub fn get(&self, name: &str) -> Option<Bound<'py, PyAny>> {
        let (_, value) = self.0.iter().find(|(given, _)| **given == *name)?;
        Some(value.clone())
    }

    pub fn number<T: TryFrom<i128>>(&self, name: &str) -> PyResult<Option<T>> {
        self.get(name)
            .map(|value| setting(name, &value))
            .transpose()
    }

    pub fn flag(&self, name: &str) -> PyResult<Option<bool>> {
        self.get(name)
            .map(|value| {
                value
                    .extract()
                    .map_err(|_| type_error(name, "True or False", &value))
            })
            .transpose()
    }

    /// A string that names a part of a file. `wanted` says so in an error.
    pub fn name(&self, keyword: &str, wanted: &str) -> PyResult<Option<String>> {
        self.get(keyword)
            .map(|value| {
                value
                    .extract()
                    .map_err(|_| type_error(keyword, wanted, &value))
            })
            .transpose()
    }

    /// What the command takes as a word, such as `4`, `"wall"` or `"-2:repeat"`.
    pub fn word<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.get(name).map(|value| word(name, &value)).transpose()
    }

    /// The keywords win over the rules file.
    pub fn rules(&self) -> PyResult<Rules> {
        fn set<T>(rules: Rules, value: Option<T>, setter: fn(Rules, T) -> Rules) -> Rules {
            value.into_iter().fold(rules, setter)
        }
        let mut rules = set(Rules::new(), self.word("moves")?, Rules::moves);
        rules = set(rules, self.word("rooms")?, Rules::rooms);
        rules = set(rules, self.word::<Clauses>("others")?, Rules::others);
        rules = set(rules, self.word::<Clauses>("blank")?, Rules::blank);
        rules = set(rules, self.flag("strict")?, Rules::strict);
        rules = set(rules, self.number("cap")?, Rules::cap);
        rules = set(rules, self.number("step_cost")?, Rules::step_cost);
        rules = set(
            rules,
            self.get("start")
                .map(|start| place("start", &start))
                .transpose()?,
            Rules::start,
        );
        if let Some(exits) = self.get("exits") {
            if is_one_array_an_axis(&exits) {
                return Err(value_error(
                    "exits is a tuple of rows and columns, as numpy.where gives; give numpy.argwhere(mask), or a list of (row, col)",
                ));
            }
            let exits = items(&exits)?
                .ok_or_else(|| type_error("exits", "a list of (row, col)", &exits))?;
            if exits.is_empty() {
                return Err(value_error(
                    "exits is empty; give at least one, or None for the default",
                ));
            }
            rules = exits.iter().try_fold(rules, |rules, exit| {
                PyResult::Ok(rules.exit(place("each exit", &exit)?))
            })?;
        }
        if let Some(legend) = self.get("legend") {
            let entries = legend
                .cast::<PyMapping>()
                .map_err(|_| type_error("legend", "a dict", &legend))?;
            for entry in entries.items()? {
                let (symbol, meaning) = entry.extract()?;
                let symbol: String = word("a symbol of the legend", &symbol)?;
                let meaning: Clauses = word(format_args!("legend[{symbol:?}]"), &meaning)?;
                rules = rules.legend(symbol, meaning);
            }
        }
        let Some(path) = self.get("rules") else {
            return Ok(rules);
        };
        let path: PathBuf = path
            .extract()
            .map_err(|_| type_error("rules", "the path of a rules file", &path))?;
        let reader = Reader::new().encoding(self.word::<Encoding>("encoding")?);
        Ok(rules.or(&Input::open(path)
            .and_then(|input| reader.read_rules(&input))
            .map_err(read_error)?))
    }
}

/// Two places in this form would pass for two others.
fn is_one_array_an_axis(exits: &Bound<'_, PyAny>) -> bool {
    let is_array = |item: Bound<'_, PyAny>| item.hasattr("__array__").unwrap_or(false);
    exits
        .cast::<PyTuple>()
        .is_ok_and(|axes| axes.len() == 2 && axes.iter().all(is_array))
}

pub fn word<T: FromStr<Err: Display>>(
    name: impl Display + Copy,
    value: &Bound<'_, PyAny>,
) -> PyResult<T> {
    let text = match value.cast::<PyString>() {
        Ok(text) => text.to_cow()?.into_owned(),
        Err(_) => setting::<i128>(name, value)
            .map_err(|error| {
                if error.is_instance_of::<PyTypeError>(value.py()) {
                    type_error(name, "a string or a whole number", value)
                } else {
                    error
                }
            })?
            .to_string(),
    };
    text.parse()
        .map_err(|error| value_error(format!("{name}: {error}")))
}

pub fn place(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Place> {
    let pair = items(value)?.ok_or_else(|| type_error(name, "(row, col)", value))?;
    if pair.len() != 2 {
        return Err(value_error(format!(
            "{name} must be (row, col), but has {} values",
            pair.len()
        )));
    }
    let [row, col] = [(0, "row"), (1, "column")]
        .map(|(at, axis)| setting(format_args!("the {axis} of {name}"), &pair.get_item(at)?));
    Ok(Place::new(row?, col?))
}
