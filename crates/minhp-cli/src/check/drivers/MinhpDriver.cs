// It keeps to C# 7, which is all that Mono's compiler knows.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using System.Threading;

// .NET calls this before any Main.
static class StartupHook { public static void Initialize() => MinhpDriver.Main(); }

static class MinhpDriver {
    const string Entry = "CalculateMinimumHP";
    const int StackBytes = 16 << 20;
    const int MaxFramesShown = 6;
    const BindingFlags AnyMethod = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static |
                                   BindingFlags.Public | BindingFlags.NonPublic;

    public static void Main() {
        var thread = new Thread(Run, StackBytes);
        thread.Start();
        thread.Join();
    }

    static void Run() {
        try {
            Drive(Find());
            Environment.Exit(0);
        } catch (Exception error) {
            Report(error.GetBaseException());
            Environment.Exit(1);
        }
    }

    // Prints the error, with the solution's own frames. The last argument is what its author calls the file.
    static void Report(Exception error) {
        Console.Error.WriteLine($"{error.GetType().Name}: {error.Message}");
        string fileName = Environment.GetCommandLineArgs().Last();
        var frames = Regex.Matches(error.StackTrace ?? "", @"([\w.]+) ?\(.*solution\.cs:\D*(\d+)");
        foreach (Match frame in frames.Cast<Match>().Take(MaxFramesShown)) {
            Console.Error.WriteLine($"  at {frame.Groups[1]} ({fileName}:{frame.Groups[2]})");
        }
    }

    // Looks through every class, since people rename Solution to keep many in one project.
    static MethodInfo Find() {
        var found = typeof(MinhpDriver).Assembly.GetTypes().SelectMany(type => type.GetMethods(AnyMethod));
        var entries = found.Where(IsEntry).ToList();
        if (entries.Count == 0) {
            throw new MissingMethodException("minhp-no-class");
        }
        var usual = entries.Find(method => method.DeclaringType.Name == "Solution");
        if (usual == null && entries.Count > 1) {
            string names = string.Join(" ", entries.Select(method => method.DeclaringType.Name));
            throw new AmbiguousMatchException($"minhp-several-classes {names}");
        }
        return usual ?? entries[0];
    }

    static bool IsEntry(MethodInfo method) {
        return method.Name == Entry && !method.IsAbstract && method.GetParameters().Length == 1 &&
               (GridType(method).IsAssignableFrom(typeof(int[][])) || GridType(method) == typeof(int[,]));
    }

    static Type GridType(MethodInfo method) => method.GetParameters()[0].ParameterType;

    static void Drive(MethodInfo solve) {
        var cases = new StreamReader("cases");
        var file = new FileStream("answers", FileMode.Append, FileAccess.Write, FileShare.ReadWrite);
        var answers = new StreamWriter(file) { AutoFlush = true };
        Console.SetOut(TextWriter.Null);
        answers.Write("ready\n");
        for (int count = NextNumbers(cases)[0]; count > 0; count--) {
            int[][] rows = Enumerable.Range(0, NextNumbers(cases)[0])
                               .Select(
                                   _ => NextNumbers(cases))
                               .ToArray();
            object grid = GridType(solve) == typeof(int[,]) ? Rectangular(rows) : (object)rows;
            object owner = solve.IsStatic ? null : Activator.CreateInstance(solve.DeclaringType, true);
            answers.Write(FormattableString.Invariant($"{solve.Invoke(owner, new[] { grid })}\n"));
        }
    }

    static int[] NextNumbers(StreamReader cases) => Array.ConvertAll(cases.ReadLine().Split(' '), int.Parse);

    // The judge once passed the grid in this form.
    static int[,] Rectangular(int[][] rows) {
        var grid = new int[rows.Length, rows[0].Length];
        for (int row = 0; row < rows.Length; row++) {
            for (int col = 0; col < rows[0].Length; col++) {
                grid[row, col] = rows[row][col];
            }
        }
        return grid;
    }
}
