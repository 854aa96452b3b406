use super::{Language, Protocol, Recipe, Source, command};

pub const JAVA: Language = Language {
    extensions: &["java"],
    entry: "calculateMinimumHP",
    sign_of_main: Some(&["void", "main"]),
    comment: "//",
    install: "a JDK, such as OpenJDK 17",
    environment: &[],
    recipe,
};

/// On the solution's first line, so that no line moves.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; import java.io.*; ";

/// It looks through the compiled classes, since people rename `Solution` to keep many in one folder.
const DRIVER: &str = r#"
public class MinhpDriver {
    public static void main(java.lang.String[] mode) {
        new java.lang.Thread(null, () -> {
            try {
                if (mode[0].equals("main")) find("main", java.lang.String[].class).invoke(null, (Object) new java.lang.String[0]);
                else drive(find("calculateMinimumHP", int[][].class));
            } catch (Throwable wrapped) {
                Throwable error = wrapped.getCause() == null ? wrapped : wrapped.getCause();
                System.err.println(error);
                java.util.Arrays.stream(error.getStackTrace()).limit(6).filter(frame -> frame.getClassName().matches("(?!jdk|java|sun|Minhp).*"))
                    .forEach(frame -> System.err.println("  at " + frame.getMethodName() + " (" + mode[1] + ":" + frame.getLineNumber() + ")"));
                System.exit(1);
            }
        }, "solution", 64 << 20).start();
    }

    static java.lang.reflect.Method find(java.lang.String name, Class<?> parameter) throws Exception {
        java.util.TreeMap<java.lang.String, java.lang.reflect.Method> found = new java.util.TreeMap<>();
        for (java.lang.String file : new java.io.File(".").list()) {
            if (!file.endsWith(".class") || file.startsWith("Minhp")) continue;
            try {
                Class<?> type = Class.forName(file.replace(".class", ""), false, MinhpDriver.class.getClassLoader());
                java.lang.reflect.Method method = type.getDeclaredMethod(name, parameter);
                method.setAccessible(true);
                if (!java.lang.reflect.Modifier.isAbstract(method.getModifiers())) found.put(type.getSimpleName(), method);
            } catch (NoSuchMethodException elsewhere) {}
        }
        for (java.lang.String usual : new java.lang.String[] {"Solution", "Main"}) if (found.containsKey(usual)) return found.get(usual);
        if (found.isEmpty()) throw new NoSuchMethodException(name + "(" + parameter.getSimpleName() + ")");
        if (found.size() > 1) throw new Exception(found.keySet() + " all have " + name + "; name the one to check Solution");
        return found.firstEntry().getValue();
    }

    static Object create(Class<?> type) throws Exception {
        java.lang.reflect.Constructor<?> constructor = type.getDeclaredConstructors()[0];
        for (java.lang.reflect.Constructor<?> other : type.getDeclaredConstructors()) if (other.getParameterCount() == 0) constructor = other;
        constructor.setAccessible(true);
        return constructor.getParameterCount() == 0 ? constructor.newInstance() : constructor.newInstance(create(type.getEnclosingClass()));
    }

    static void drive(java.lang.reflect.Method solve) throws Exception {
        java.io.StreamTokenizer cases = new java.io.StreamTokenizer(new java.io.BufferedReader(new java.io.FileReader("cases")));
        java.util.concurrent.Callable<Integer> next = () -> { cases.nextToken(); return (int) cases.nval; };
        java.io.PrintStream answers = new java.io.PrintStream(new java.io.FileOutputStream("answers", true), true);
        System.setOut(new java.io.PrintStream(new java.io.OutputStream() { public void write(int b) {} public void write(byte[] b, int at, int count) {} }));
        answers.print("ready\n");
        for (int count = next.call(); count > 0; count--) {
            int[][] grid = new int[next.call()][next.call()];
            for (int[] row : grid) for (int col = 0; col < row.length; col++) row[col] = next.call();
            answers.print(solve.invoke(create(solve.getDeclaringClass()), (Object) grid) + "\n");
        }
    }
}
"#;

fn recipe(source: &Source, protocol: Protocol) -> Recipe {
    // A public class must be in a file of its own name.
    let words: Vec<&str> = source
        .words()
        .filter(|word| !matches!(*word, "final" | "abstract"))
        .collect();
    let file = format!(
        "{}.java",
        words
            .windows(3)
            .find(|words| matches!(words, ["public", "class" | "interface", _]))
            .map_or("Solution", |words| words[2])
    );
    let without_tests =
        source.without_blocks(&["@Test", "@ParameterizedTest", "@Before", "@After"]);
    let Source { text, .. } =
        without_tests.map_lines(|line| match line.trim_start().split_once(' ') {
            Some(("package", rest)) => rest.split_once(';').map_or(line, |(_, rest)| rest),
            Some(("import", rest))
                if !rest
                    .trim_start_matches("static ")
                    .trim_start()
                    .starts_with("java") =>
            {
                ""
            }
            _ => line,
        });
    let mode = if protocol == Protocol::Driven {
        "driven"
    } else {
        "main"
    };
    Recipe {
        build: command(&[
            "javac",
            "-J-XX:TieredStopAtLevel=1",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
            "-cp",
            ".",
            &file,
            "MinhpDriver.java",
        ]),
        run: command(&[
            "java",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xmx768m",
            "-cp",
            ".",
            "MinhpDriver",
            mode,
            &source.name,
        ]),
        renames: vec![
            (format!("{file}:"), format!("{}:", source.name)),
            (IMPORTS.into(), String::new()),
        ],
        files: vec![
            (file, format!("{IMPORTS}{text}")),
            ("MinhpDriver.java".into(), DRIVER.into()),
        ],
    }
}
