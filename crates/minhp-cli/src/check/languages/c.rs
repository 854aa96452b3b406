use super::{Language, Protocol, Recipe, Source, c_family, includes, tool};

pub const C: Language = Language {
    extensions: &["c"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["main"]),
    comment: "//",
    install: "gcc or clang",
    environment: &[],
    recipe,
};

const HEADERS: &str = "assert.h limits.h math.h stdbool.h stdint.h stdio.h stdlib.h string.h";

/// Before the solution, so that none of its macros reach in. Nothing is freed: a solution may do that.
const DRIVER: &str = r#"
static int minhp_drive(long long (*solve)(int**, int, int*)) {
    FILE *cases = fopen("cases", "r"), *answers = fopen("answers", "a");
    int count, rows, cols;
    fscanf(cases, "%d", &count);
    fprintf(answers, "ready\n");
    while (fflush(answers) == 0 && count-- > 0) {
        fscanf(cases, "%d %d", &rows, &cols);
        int **grid = malloc(rows * sizeof *grid), *sizes = malloc(rows * sizeof *sizes);
        for (int row = 0; row < rows; row++) {
            grid[row] = malloc((sizes[row] = cols) * sizeof **grid);
            for (int col = 0; col < cols; col++) fscanf(cases, "%d", &grid[row][col]);
        }
        fprintf(answers, "%lld\n", solve(grid, rows, sizes));
    }
    return 0;
}
"#;

const MAIN: &str = "
static long long minhp_solve(signed** minhp_grid, signed minhp_rows, signed* minhp_sizes) {
    // The judge once passed the columns as one number.
    typedef signed (*minhp_old)(signed**, signed, signed);
    return calculateMinimumHP(minhp_grid, minhp_rows, _Generic(&calculateMinimumHP, minhp_old: *minhp_sizes, default: minhp_sizes));
}
signed main() { return minhp_drive(minhp_solve); }
";

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    let headers = includes(HEADERS) + DRIVER;
    // The older rule gives a plain `inline` helper a body to link to.
    let compiler = tool("CC", "cc", &["-std=gnu17", "-fgnu89-inline"]);
    c_family(
        source,
        "solution.c",
        compiler,
        &headers,
        (protocol == Protocol::Driven).then_some(MAIN),
    )
}
