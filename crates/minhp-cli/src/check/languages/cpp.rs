use super::{Language, Protocol, Recipe, Source, c_family, includes, tool};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "g++ or clang++",
    environment: &[],
    recipe,
};

pub const HEADERS: &str = "algorithm array bitset cassert climits cmath cstdint cstdio cstdlib cstring deque functional iomanip \
    iostream limits list map memory numeric optional queue set sstream stack string tuple unordered_map unordered_set utility vector";

/// Slow to compile, so each is included only for the name that needs it.
const RARE_HEADERS: [(&str, &str); 3] =
    [("views", "ranges"), ("span", "span"), ("mt19937", "random")];

/// Before the solution, so that none of its macros reach in.
const DRIVER: &str = r#"
template <class Grid, class Solve> int minhp_drive(Solve solve) {
    FILE *cases = fopen("cases", "r"), *answers = fopen("answers", "a");
    int count, rows, cols, room;
    std::cout.setstate(std::ios::failbit);
    fscanf(cases, "%d", &count);
    fprintf(answers, "ready\n");
    while (fflush(answers) == 0 && count-- > 0) {
        fscanf(cases, "%d %d", &rows, &cols);
        Grid grid(rows, typename Grid::value_type(cols));
        for (auto& row : grid) for (auto& value : row) fscanf(cases, "%d", &room), value = room;
        fprintf(answers, "%lld\n", (long long)solve(grid));
    }
    return 0;
}
"#;

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let classes = source.named_by(&["class", "struct"]);
    let class = classes
        .iter()
        .rfind(|name| name.to_lowercase().contains("solution") || name.contains("Dungeon"));
    let class = classes.iter().find(|&&name| name == "Solution").or(class);
    // On the heap, since a solution may hold large arrays.
    let owner = class.map_or(String::new(), |class| {
        format!("std::unique_ptr<{class}>(new {class}())->")
    });
    let spaces = source.named_by(&["namespace"]).into_iter().filter(|name| {
        !source.has(&["using", "namespace", name])
            && source.code.contains(&format!("namespace {name}"))
    });
    let main = spaces
        .flat_map(|name| ["using namespace ", name, ";\n"])
        .collect::<String>()
        + &format!(
            "signed main() {{ return minhp_drive<std::vector<std::vector<int>>>([](auto& minhp_grid) {{ return {owner}calculateMinimumHP(minhp_grid); }}); }}"
        );
    let rare = RARE_HEADERS
        .into_iter()
        .filter(|(name, _)| source.has(&[name]))
        .map(|(_, header)| includes(header));
    let headers = includes(HEADERS) + &rare.collect::<String>() + DRIVER + "using namespace std;\n";
    let compiler = tool("CXX", "c++", &["-std=gnu++20", "-D_GLIBCXX_ASSERTIONS"]);
    c_family(
        source,
        "solution.cpp",
        compiler,
        &headers,
        (protocol == Protocol::Driven).then_some(&main),
    )
}
