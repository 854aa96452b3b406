using System;

class Program {
    static int[] Numbers() => Array.ConvertAll(Console.ReadLine().Split(), int.Parse);

    static void Main() {
        var size = Numbers();
        var best = Enumerable.Repeat(int.MinValue / 2, size[1] + 1).ToArray();
        best[1] = 0;
        for (int i = 0; i < size[0]; i++) {
            var row = Numbers();
            for (int j = 1; j <= size[1]; j++) best[j] = Math.Max(best[j], best[j - 1]) + row[j - 1];
        }
        Console.WriteLine(Math.Max(1, 1 - best[size[1]]));
    }
}
