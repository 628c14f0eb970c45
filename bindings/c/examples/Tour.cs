using System;
using System.Linq;
using Levelsmith;

/// <summary>Makes a dungeon, checks it, solves a puzzle and has guards hunt.</summary>
static class Tour
{
    internal static void Main()
    {
        var parameters = new Settings { ["size"] = "3x2", ["areas"] = 4, ["theme"] = "castle" };
        using (Level dungeon = Level.Generate("dungeon", 7, parameters))
        {
            Console.WriteLine($"{dungeon.Shape.Width}x{dungeon.Shape.Height}, {dungeon.Check().Verdict}");
            foreach (Door door in dungeon.Entities.OfType<Door>())
            {
                foreach (Need need in door.Needs) Console.WriteLine($"{door.At.X},{door.At.Y} needs {need.Item}");
            }
        }

        using (Level puzzle = Level.Generate("puzzle", "any text", new Settings { ["preset"] = "beginner" }))
        {
            Console.WriteLine(puzzle.Run(puzzle.Solve().Program).Message);
        }

        using (Level cave = Level.Generate("cave", 3, new Settings { ["size"] = 20 }))
        using (var guards = new Guards(cave, 7, new Settings { ["guards"] = 2 }))
        {
            Place player = cave.Entities.OfType<Start>().First().At;
            guards.Report(player.X, player.Y); // An alarm goes off.
            while (guards.Captor(player.X, player.Y) == null)
            {
                guards.Tick(50);
                if (guards.Witness(player.X, player.Y) != null) guards.Report(player.X, player.Y);
                // Draw each guard at guards[number].X and .Y.
            }
            Console.WriteLine($"caught after {guards.Now} ms");
        }
    }
}
