using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using Levelsmith;

// Tries the wrapper, and through it the C library. Then it prints the fingerprint for each line of
// generator, parameters and seed on stdin.
static class Tests
{
    static readonly Settings Small = new Settings { ["size"] = new[] { 24, 16 }, ["fill"] = 0.42 };

    static void Main()
    {
        // Numbers as no JSON has them.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NegativeSign = "~";
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = culture;

        ParametersCrossUnchanged();
        BatchesHoldTheSameLevels();
        EntitiesAreTyped();
        FilesComeBack();
        PuzzlesAreSolved();
        GuardsHunt();
        SlipsAreExceptions();
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split('\t');
            var parameters = new Settings();
            foreach (var field in JsonReader.Read(words[1]).Fields) parameters[field.Key] = field.Value;
            using (var level = Level.Generate(words[0], words[2], parameters)) Console.WriteLine(level.Fingerprint);
        }
    }

    static void Expect(bool holds)
    {
        if (!holds) throw new Exception("an expectation failed");
    }

    static T Throws<T>(Action slip, string words = "") where T : Exception
    {
        try { slip(); }
        catch (T exception) when (exception.Message.Contains(words)) { return exception; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text);

    static void ParametersCrossUnchanged()
    {
        Expect(Library.Generators.Contains("city") && Library.Version == (string)Library.Describe()["version"]);
        Level level = Level.Generate("cave", ulong.MaxValue, Small);
        Expect((double)level.GetDetails()["recipe"]["params"]["fill"] == 0.42);
        var single = new Settings { ["size"] = "24x16", ["fill"] = 0.42f };
        Expect(Level.Generate("cave", "18446744073709551615", single).Export("json").Bytes.SequenceEqual(level.Export("json").Bytes));
        Expect(Plan.Read(level.Export("recipe").Bytes, out Seed? seed).Generate(seed.Value).Fingerprint == level.Fingerprint);
        Plan.Read(Bytes("generator = 'cave'"), out seed);
        Expect(seed == null);
        var chunk = new Settings { ["size"] = 32, ["chunk"] = new[] { -3, 2 } };
        Expect((string)Level.Generate("cave", 1, chunk).GetDetails()["recipe"]["params"]["chunk"] == "-3,2");
        Expect((string)Plan.Content("cave", "mask", Bytes("#?.\r\n##?\r\n"))[1] == "##?");
    }

    static void BatchesHoldTheSameLevels()
    {
        var plan = new Plan("cave", Small);
        byte[] each = Enumerable.Range(5, 8).AsParallel().AsOrdered().SelectMany(seed => plan.Generate(seed).GetTiles()).ToArray();
        Expect(plan.Batch(5, 8).Tiles.SequenceEqual(each) && plan.Batch(5, 0).Tiles.Length == 0);
        Library.StartThreads(3);
        Parallel.For(0, 4, _ => Expect(plan.Batch(5, 8).Tiles.SequenceEqual(each)));
        Library.StopThreads();

        var cities = new Plan("city", new Settings { ["size"] = 32 });
        Batch batch = cities.Batch(1, 2, withHeights: true);
        Expect(batch.Heights.Max() > 0 && batch.Heights.Skip(batch.Shape.Cells).SequenceEqual(cities.Generate(2).GetHeights()));
    }

    static void EntitiesAreTyped()
    {
        const string odd = "k\"e\\y\n\u0001 é 🗝";
        Level row = Level.FromTiles(5, 2, new byte[] { 1, 1, 3, 1, 1, 0, 2, 0, 0, 0 });
        Expect(row[2, 0] == Ground.Slow && row[1, 1] == Ground.Water && row[0, 1] == Ground.Wall);
        var need = new Settings { ["item"] = odd, ["spends"] = true };
        Level locked = row.WithEntities(new[]
        {
            new Settings { ["type"] = "start", ["x"] = 0, ["y"] = 0, ["facing"] = "east" },
            new Settings { ["type"] = "item", ["x"] = 1, ["y"] = 0, ["item"] = odd },
            new Settings { ["type"] = "door", ["x"] = 2, ["y"] = 0, ["needs"] = new[] { need } },
            new Settings { ["type"] = "goal", ["x"] = 4, ["y"] = 0 },
        });
        var door = (Door)locked.Entities[2];
        Expect(((Start)locked.Entities[0]).Facing == Direction.East && ((Item)locked.Entities[1]).Name == odd);
        Expect(door.At.X == 2 && door.Width == 1 && door.Only == null && door.Needs.Single().Spends);
        Expect(locked.Check().IsProved);
        var keyless = locked.Entities.Where(entity => !(entity is Item)).Select(entity => entity.Fields);
        Expect(locked.WithEntities(keyless).Check().Verdict == "unbeatable");
    }

    static void FilesComeBack()
    {
        Level level = Level.Generate("cave", 1, Small);
        Expect(Level.Import(level.Export("json").Bytes).Fingerprint == level.Fingerprint);
        Expect(level.Export("csv").Omissions.Single().Contains("entities"));
        Export map = level.Export("tmx");
        Expect(map.Companions.ContainsKey("levelsmith-cave.png"));
        Expect(Level.ImportAll(map.Bytes, map.Companions).Single().Fingerprint == level.Fingerprint);
        byte[] line = level.Export("jsonl").Bytes;
        Expect(Level.ImportAll(line.Concat(line).ToArray()).Count == 2);
        Expect(Level.CheckFile(File.ReadAllBytes("examples/trap.dot")).Single().Verdict == "softlock");

        byte[] islands = File.ReadAllBytes("examples/tilesets/islands.tsx");
        var beside = new Dictionary<string, byte[]>();
        Throws<BadInputException>(() => new Tileset(islands, beside), "islands.png");
        beside["islands.png"] = File.ReadAllBytes("examples/tilesets/islands.png");
        var tileset = new Tileset(islands, beside, new Settings { ["wall"] = "Sea" });
        Expect(Encoding.UTF8.GetString(level.Export("tscn", null, tileset).Bytes).Contains("islands.png"));
    }

    static void PuzzlesAreSolved()
    {
        Level puzzle = Level.Generate("puzzle", 1, new Settings { ["preset"] = "beginner" });
        Solution solution = puzzle.Solve(attempt: "L");
        Expect(solution.IsOptimal && solution.Par == (int)puzzle.GetDetails()["blocks"]["puzzle"]["par"]);
        Expect(!solution.Fields["hint"].IsNull && puzzle.Run(solution.Program).Won && !puzzle.Run("L").Won);
    }

    static void GuardsHunt()
    {
        Level level = Level.Generate("cave", 1, Small);
        var guards = new Guards(level, 1, new Settings { ["guards"] = 2 });
        Expect(level.Simulate(1, new Settings { ["games"] = 2, ["guards"] = 2, ["seconds"] = 2 }).Games == 2);
        Place at = level.Entities[0].At;
        var sight = new byte[level.Shape.Cells];
        guards.GetSight(sight);
        Expect(sight[level.Shape.Cell((int)guards[1].X, (int)guards[1].Y)] == 1);
        level.Dispose();
        Expect(guards.Count == 2 && !guards.IsAlarmed && guards[0].Duty == Duty.Patrol);
        guards.Report(at.X, at.Y);
        guards.Tick(50);
        Expect(guards.IsAlarmed && guards.Now == 50 && guards[0].Duty == Duty.Chase);
        Throws<ArgumentException>(() => guards.GetField(new float[3]), "needs 384");
        Throws<BadInputException>(() => guards.Witness(-1, 0), "outside");
        Throws<ArgumentOutOfRangeException>(() => guards.Tick(-1));
        Throws<ObjectDisposedException>(() => level.Check());
    }

    static void SlipsAreExceptions()
    {
        var loop = new List<object>();
        loop.Add(loop);
        foreach (object value in new object[] { new object(), double.NaN, DayOfWeek.Monday, loop })
        {
            Expect(Throws<ArgumentException>(() => new Plan("cave", new Settings { ["fill"] = value })).ParamName == "fill");
        }
        Expect(Throws<BadInputException>(() => new Plan("cave", new Settings { ["fill"] = true })).Param == "fill");
        Expect(Throws<BadInputException>(() => new Plan("cave", new Settings { ["fil"] = 1 }), "`fil`").Help.Contains("`fill`"));
        Throws<BudgetException>(() => Level.Generate("cave", 1, new Settings { ["size"] = 12, ["loops"] = 30 }));
        Throws<ArgumentNullException>(() => new Plan(null));
        Throws<ArgumentNullException>(() => Level.Import(null));
        Throws<ArgumentNullException>(() => Level.Generate("cave", (string)null));
        Throws<ArgumentNullException>(() => new Guards(null, 1));
        Throws<ArgumentException>(() => new Plan("cave\0s"));
        Throws<ArgumentException>(() => new Plan("\ud800"));
        Throws<ArgumentOutOfRangeException>(() => Level.Generate("cave", -1));
        Throws<ArgumentOutOfRangeException>(() => Level.Generate("cave", long.MinValue));
        Expect(new Seed[] { 7, 7u, 7L, 7ul, "7" }.All(seed => seed.Number == 7));
        Throws<ArgumentOutOfRangeException>(() => new Plan("cave", Small).Batch(0, 6000000), "at most");
        Throws<BadInputException>(() => Level.Import(new byte[0]));
    }
}
