//! What the name of a file or folder says about it.

use std::path::Path;

/// What tools leave in a folder, apart from hidden files.
const LEFTOVERS: &str = "__MACOSX __pycache__ node_modules obj target venv Thumbs.db desktop.ini";
/// The stems of files that describe a folder, in lower case.
const DESCRIPTIONS: &str = "readme license licence copying";
const TEST_FOLDERS: &str = "test tests __tests__ spec";
/// Names of folders that belong to a project, and are not students' names.
const PROJECT_FOLDERS: &str = "src source include lib bin build out dist cmd pkg gradle docs";
const PROJECT_FILES: &str = "__init__.py Makefile makefile CMakeLists.txt Cargo.toml Cargo.lock go.mod \
    go.sum package.json package-lock.json tsconfig.json pom.xml build.gradle settings.gradle gradlew \
    gradlew.bat pyproject.toml requirements.txt";
const PROJECT_EXTENSIONS: &str = "class csproj iml o sln";
/// Moodle writes `NAME_ID_assignsubmission_file_`, for a folder or before a file's own name.
const MOODLE_MARK: &str = "_assignsubmission_";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|other| other == name)
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

pub fn of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

pub fn is_leftover(name: &str) -> bool {
    name.starts_with('.') || is_in(LEFTOVERS, name)
}

/// A README or a licence.
pub fn is_description(name: &str) -> bool {
    let name = name.to_lowercase();
    let has_code = name
        .rsplit_once('.')
        .is_some_and(|(_, extension)| !is_in("md markdown txt rst html pdf", extension));
    !has_code
        && is_in(
            DESCRIPTIONS,
            name.split(['.', '-', '_']).next().unwrap_or_default(),
        )
}

pub fn is_test(path: &Path) -> bool {
    let name = of(path);
    let stem = stem(&name);
    let mut folders = path.ancestors().skip(1);
    folders.any(|folder| is_in(TEST_FOLDERS, &of(folder).to_lowercase()))
        || is_in("test tests conftest", stem)
        || stem.starts_with("test_")
        || stem
            .strip_prefix("Test")
            .is_some_and(|rest| rest.starts_with(char::is_uppercase))
        || ["_test", "_tests", "Test", "Tests"]
            .iter()
            .any(|ending| stem.ends_with(ending))
        || name.contains(".test.")
        || name.contains(".spec.")
}

pub fn is_project_folder(name: &str) -> bool {
    is_in(PROJECT_FOLDERS, name) || is_in(TEST_FOLDERS, name)
}

pub fn is_project_file(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    is_in(PROJECT_FILES, name)
        || extension.is_some_and(|extension| is_in(PROJECT_EXTENSIONS, extension))
}

/// For a file that Canvas or Moodle has renamed: the prefix that identifies the student, and the
/// file's own name.
pub fn split_prefix(name: &str) -> Option<(&str, String)> {
    if let Some((student, rest)) = name.split_once(MOODLE_MARK) {
        let own = rest.split_once('_').map_or(rest, |(_, own)| own);
        return Some((student, own.to_owned()));
    }
    // Canvas writes `NAME_[LATE_]USER_UPLOAD_FILE`, and `-1` before the extension of a second
    // upload.
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (student, rest) = name.split_once('_')?;
    let rest = rest
        .strip_prefix("LATE_")
        .or(rest.strip_prefix("late_"))
        .unwrap_or(rest);
    let (user, after_user) = rest.split_once('_')?;
    let (upload, own) = after_user.split_once('_')?;
    if student.contains(char::is_numeric) || !is_number(user) || !is_number(upload) {
        return None;
    }
    let own = match stem(own).rsplit_once('-') {
        Some((first, count)) if is_number(count) => format!("{first}{}", &own[stem(own).len()..]),
        _ => own.to_owned(),
    };
    Some((&name[..name.len() - after_user.len() - 1], own))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_is_split_from_a_file_name() {
        for (name, student, own) in [
            ("leeann_101_5001_my_util-2.py", "leeann_101", "my_util.py"),
            ("leeann_LATE_101_5002_A.java", "leeann_LATE_101", "A.java"),
            (
                "Ann Lee_7_assignsubmission_file_a_b.c",
                "Ann Lee_7",
                "a_b.c",
            ),
        ] {
            assert_eq!(split_prefix(name), Some((student, own.to_owned())));
        }
        for name in [
            "ann_lee.py",
            "hw3_2024_17_ann.py",
            "ann_174_dungeon_game.py",
        ] {
            assert_eq!(split_prefix(name), None);
        }
    }
}
