// Usage: java MinhpDriver driven|program FUNCTION FILE NAME
// FILE is what the solution was compiled as, and NAME is what its author calls it.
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
        new Thread(null, () -> run(isDriven, arguments[1], arguments[2], arguments[3]), "solution", STACK_BYTES)
            .start();
    }

    static void run(boolean isDriven, String function, String file, String name) {
        try {
            if (isDriven) {
                drive(findEntry(function));
            } else {
                Method main = find("main", String[].class);
                if (main == null) {
                    throw new NoSuchMethodException("main(String[])");
                }
                main.invoke(null, (Object) new String[0]);
            }
        } catch (Throwable wrapped) {
            report(wrapped.getCause() == null ? wrapped : wrapped.getCause(), file, name);
            System.exit(1);
        }
    }

    /** Prints the error, with the solution's own frames. */
    static void report(Throwable error, String file, String name) {
        System.err.println(error);
        Arrays.stream(error.getStackTrace())
            .limit(MAX_FRAMES_SHOWN)
            .filter(frame -> frame.getClassName().matches("(?!jdk|java|sun|Minhp).*"))
            .map(frame -> "  at " + frame.getMethodName() + " (" + place(frame, file, name) + ")")
            .forEach(System.err::println);
    }

    static String place(StackTraceElement frame, String file, String name) {
        return (file.equals(frame.getFileName()) ? name : frame.getFileName()) + ":" + frame.getLineNumber();
    }

    /** The method takes the grid alone, or with the numbers of rows and columns after or before it. */
    static Method findEntry(String name) throws Exception {
        for (int form = 0; form < 3; form++) {
            for (Class<?> grid : new Class<?>[] {int[][].class, ArrayList.class, List.class}) {
                Class<?>[][] forms = {{grid}, {grid, int.class, int.class}, {int.class, int.class, grid}};
                Method method = find(name, forms[form]);
                if (method != null) {
                    return method;
                }
            }
        }
        throw new NoSuchMethodException("minhp-no-class");
    }

    /** The classes that were compiled into a folder, which stands for the package `prefix`. */
    static List<String> classesIn(File folder, String prefix) {
        List<String> names = new ArrayList<>();
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                names.addAll(classesIn(file, name + "."));
            } else if (name.endsWith(".class") && !name.startsWith("Minhp")) {
                names.add(name.substring(0, name.lastIndexOf('.')));
            }
        }
        return names;
    }

    /** Looks through the compiled classes, since people rename Solution to keep many in one folder. */
    static Method find(String name, Class<?>... parameters) throws Exception {
        TreeMap<String, Method> found = new TreeMap<>();
        for (String className : classesIn(new File(System.getProperty("java.class.path")), "")) {
            Class<?> type = Class.forName(className, false, MinhpDriver.class.getClassLoader());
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
