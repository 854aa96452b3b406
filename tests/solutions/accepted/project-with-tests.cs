using System;
using LeetCode.Common;
using Xunit;
using static System.Math;

namespace LeetCode.Hard
{
    internal class DungeonGame
    {
        public static int CalculateMinimumHP(int[,] dungeon)
        {
            int m = dungeon.GetLength(0), n = dungeon.GetLength(1);
            var need = Enumerable.Repeat(int.MaxValue, n + 1).ToList();
            need[n - 1] = 1;
            for (int i = m - 1; i >= 0; i--)
                for (int j = n - 1; j >= 0; j--)
                    need[j] = Max(1, Min(need[j], need[j + 1]) - dungeon[i, j]);
            Console.WriteLine(need[0]);
            return need[0];
        }

        [Fact]
        public void OneRoom()
        {
            Assert.Equal(1, CalculateMinimumHP(new[,] { { 0 } }));
        }

        static void Main(string[] args)
        {
            Console.ReadKey();
        }
    }
}
