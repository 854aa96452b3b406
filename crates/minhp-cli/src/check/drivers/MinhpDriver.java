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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
                drive(findEntry());
            } else {
                Method main = find("main", String[].class);
                if (main == null) {
                    throw new NoSuchMethodException("main(String[])");
                }
                main.invoke(null, (Object) new String[0]);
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

    /** The method takes the grid alone, or with the numbers of rows and columns after or before it. */
    static Method findEntry() throws Exception {
        for (String name : new String[] {"calculateMinimumHP", "minPoints"}) {
            for (int form = 0; form < 3; form++) {
                for (Class<?> grid : new Class<?>[] {int[][].class, ArrayList.class, List.class}) {
                    Class<?>[][] forms = {{grid}, {grid, int.class, int.class}, {int.class, int.class, grid}};
                    Method method = find(name, forms[form]);
                    if (method != null) {
                        return method;
                    }
                }
            }
        }
        throw new NoSuchMethodException("calculateMinimumHP(int[][])");
    }

    /** Looks through the compiled classes, since people rename Solution to keep many in one folder. */
    static Method find(String name, Class<?>... parameters) throws Exception {
        TreeMap<String, Method> found = new TreeMap<>();
        for (String file : new File(".").list()) {
            if (!file.endsWith(".class") || file.startsWith("Minhp")) {
                continue;
            }
            Class<?> type = Class.forName(file.replace(".class", ""), false, MinhpDriver.class.getClassLoader());
            try {
                Method method = type.getDeclaredMethod(name, parameters);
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
        if (found.size() > 1) {
            throw new Exception("minhp-several-classes " + String.join(" ", found.keySet()));
        }
        return found.isEmpty() ? null : found.firstEntry().getValue();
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
            answers.print(solve.invoke(owner, arguments(solve.getParameterTypes(), grid)) + "\n");
        }
    }

    static Object[] arguments(Class<?>[] types, int[][] grid) {
        Object[] arguments = new Object[types.length];
        int[] sides = {grid.length, grid[0].length};
        for (int at = 0, side = 0; at < types.length; at++) {
            if (types[at] == int.class) {
                arguments[at] = sides[side++];
            } else {
                arguments[at] = types[at].isArray() ? grid : asLists(grid);
            }
        }
        return arguments;
    }

    static List<List<Integer>> asLists(int[][] grid) {
        List<List<Integer>> lists = new ArrayList<>();
        for (int[] row : grid) {
            List<Integer> list = new ArrayList<>();
            Arrays.stream(row).forEach(list::add);
            lists.add(list);
        }
        return lists;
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
