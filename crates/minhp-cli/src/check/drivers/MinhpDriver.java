// Usage: java MinhpDriver driven|program NAME
// A class that is imported by name wins over one of the solution's, so even java.lang's are imported.
import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StreamTokenizer;
import java.lang.String;
import java.lang.Thread;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.TreeMap;

public class MinhpDriver {
    static final long STACK_BYTES = 64 << 20;
    static final int MAX_FRAMES_SHOWN = 6;

    public static void main(String[] arguments) {
        boolean isDriven = arguments[0].equals("driven");
        String fileName = arguments[1];
        new Thread(null, () -> run(isDriven, fileName), "solution", STACK_BYTES).start();
    }

    static void run(boolean isDriven, String fileName) {
        try {
            if (isDriven) {
                drive(find("calculateMinimumHP", int[][].class));
            } else {
                find("main", String[].class).invoke(null, (Object) new String[0]);
            }
        } catch (Throwable wrapped) {
            report(wrapped.getCause() == null ? wrapped : wrapped.getCause(), fileName);
            System.exit(1);
        }
    }

    /** Prints the error, with the solution's own frames. */
    static void report(Throwable error, String fileName) {
        System.err.println(error);
        Arrays.stream(error.getStackTrace())
            .limit(MAX_FRAMES_SHOWN)
            .filter(frame -> frame.getClassName().matches("(?!jdk|java|sun|Minhp).*"))
            .map(frame -> "  at " + frame.getMethodName() + " (" + fileName + ":" + frame.getLineNumber() + ")")
            .forEach(System.err::println);
    }

    /** Looks through the compiled classes, since people rename Solution to keep many in one folder. */
    static Method find(String name, Class<?> parameter) throws Exception {
        TreeMap<String, Method> found = new TreeMap<>();
        for (String file : new File(".").list()) {
            if (!file.endsWith(".class") || file.startsWith("Minhp")) {
                continue;
            }
            Class<?> type = Class.forName(file.replace(".class", ""), false, MinhpDriver.class.getClassLoader());
            try {
                Method method = type.getDeclaredMethod(name, parameter);
                method.setAccessible(true);
                if (!Modifier.isAbstract(method.getModifiers())) {
                    found.put(type.getSimpleName(), method);
                }
            } catch (NoSuchMethodException absent) {
                // It may be in another class.
            }
        }
        for (String usual : new String[] {"Solution", "Main"}) {
            if (found.containsKey(usual)) {
                return found.get(usual);
            }
        }
        if (found.isEmpty()) {
            throw new NoSuchMethodException(name + "(" + parameter.getSimpleName() + ")");
        }
        if (found.size() > 1) {
            throw new Exception(found.keySet() + " all have " + name + "; name the one to check Solution");
        }
        return found.firstEntry().getValue();
    }

    static Object create(Class<?> type) throws Exception {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                constructor.setAccessible(true);
                return constructor.newInstance();
            }
        }
        // An inner class takes an instance of the class around it.
        Constructor<?> constructor = type.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return constructor.newInstance(create(type.getEnclosingClass()));
    }

    static void drive(Method solve) throws Exception {
        StreamTokenizer cases = new StreamTokenizer(new BufferedReader(new FileReader("cases")));
        PrintStream answers = new PrintStream(new FileOutputStream("answers", true), true);
        System.setOut(new PrintStream(new Discard()));
        answers.print("ready\n");
        for (int count = next(cases); count > 0; count--) {
            int rows = next(cases);
            int cols = next(cases);
            int[][] grid = new int[rows][cols];
            for (int[] row : grid) {
                for (int col = 0; col < cols; col++) {
                    row[col] = next(cases);
                }
            }
            Object owner = create(solve.getDeclaringClass());
            answers.print(solve.invoke(owner, (Object) grid) + "\n");
        }
    }

    static int next(StreamTokenizer cases) throws IOException {
        cases.nextToken();
        return (int) cases.nval;
    }

    /** Debug prints then cost little time. */
    static class Discard extends OutputStream {
        public void write(int value) {}

        public void write(byte[] values, int start, int count) {}
    }
}
