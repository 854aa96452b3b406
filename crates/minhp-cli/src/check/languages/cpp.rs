use super::{Language, Protocol, Recipe, Source, c_family, includes, tool};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    entry: "calculateMinimumHP",
    signs_of_main: &[&["main"]],
    comment: "//",
    install: "g++ or clang++",
    environment: &[],
    recipe,
};

const HEADERS: &str = "algorithm array bitset cassert climits cmath cstdint cstdio cstdlib cstring deque functional iomanip \
    iostream limits list map memory numeric queue set sstream stack string tuple unordered_map unordered_set utility vector";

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
    // On the heap, since a solution may hold large arrays.
    let owner = if source.has(&["Solution"]) { "std::unique_ptr<Solution>(new Solution())->" } else { "" };
    let main = format!(
        "signed main() {{ return minhp_drive<std::vector<std::vector<int>>>([](auto& minhp_grid) {{ return {owner}calculateMinimumHP(minhp_grid); }}); }}"
    );
    // A whole program that compiles without these might clash with them.
    let is_complete = protocol == Protocol::OneGrid && source.has(&["include"]);
    let headers =
        if is_complete { String::new() } else { includes(HEADERS) + DRIVER + "using namespace std;\n" };
    let compiler = tool("CXX", "c++", &["-std=gnu++20", "-D_GLIBCXX_ASSERTIONS"]);
    c_family(source, "solution.cpp", compiler, &headers, (protocol == Protocol::Driven).then_some(&main))
}
