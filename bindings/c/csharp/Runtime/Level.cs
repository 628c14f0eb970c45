using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using static Levelsmith.Native;

namespace Levelsmith
{
    /// <summary>What a tile does.</summary>
    public enum Ground : byte
    {
        /// <summary>It bars the way.</summary>
        Wall = (byte)LsTile.Wall,
        /// <summary>It can be walked.</summary>
        Floor = (byte)LsTile.Floor,
        /// <summary>It bars the way, but not sight.</summary>
        Water = (byte)LsTile.Water,
        /// <summary>It can be walked, slowly.</summary>
        Slow = (byte)LsTile.Slow,
    }

    /// <summary>A level. It never changes, so threads may share it.</summary>
    public sealed class Level : IDisposable
    {
        internal readonly LsLevel Handle;
        byte[] tiles;
        IReadOnlyList<Entity> entities;

        internal Level(LsLevel handle)
        {
            Handle = handle;
            Must(ls_level_shape(handle, out LsShape shape));
            Shape = new Shape(shape);
        }

        /// <summary>Makes one level. For many, keep a <see cref="Plan"/>.</summary>
        public static Level Generate(string generator, Seed seed, Settings parameters = null)
        {
            using (var plan = new Plan(generator, parameters)) return plan.Generate(seed);
        }

        /// <summary>A map of one floor, from a <see cref="Ground"/> for each cell, row by row.</summary>
        public static Level FromTiles(int width, int height, byte[] tiles, int[] heights = null)
        {
            Must(ls_level_from_tiles(Unsigned(width, nameof(width)), Unsigned(height, nameof(height)),
                tiles, Length(tiles, nameof(tiles)), heights, (UIntPtr)(heights?.Length ?? 0), out LsLevel level));
            return new Level(level);
        }

        /// <summary>The one level in a file that names no others. Its content tells the format.</summary>
        public static Level Import(byte[] file)
        {
            Must(ls_import(file, Length(file, nameof(file)), out LsLevel level));
            return new Level(level);
        }

        /// <summary>All levels in a file. Those that it names are <paramref name="beside"/> it, by path.</summary>
        public static IReadOnlyList<Level> ImportAll(byte[] file, IDictionary<string, byte[]> beside = null, Action<string> note = null)
        {
            using (LsFiles files = Files.Of(beside))
            {
                Must(ls_import_all(file, Length(file, nameof(file)), files, out UIntPtr count, out LsLevels all));
                using (all)
                {
                    foreach (string remark in Files.Notes(files)) note?.Invoke(remark);
                    return Enumerable.Range(0, Count(count)).Select(index =>
                    {
                        Must(ls_levels_get(all, (UIntPtr)index, out LsLevel level));
                        return new Level(level);
                    }).ToList();
                }
            }
        }

        /// <summary>Its width, height and floors.</summary>
        public Shape Shape { get; }

        /// <summary>What a tile does.</summary>
        public Ground this[int x, int y, int floor = 0] => (Ground)(tiles ?? (tiles = GetTiles()))[Shape.Cell(x, y, floor)];

        /// <summary>A <see cref="Ground"/> for each cell, in a new array.</summary>
        public byte[] GetTiles()
        {
            var cells = new byte[Shape.Cells];
            Must(ls_level_tiles(Handle, cells, (UIntPtr)cells.Length));
            return cells;
        }

        /// <summary>The height of each cell, in a new array.</summary>
        public int[] GetHeights()
        {
            var cells = new int[Shape.Cells];
            Must(ls_level_heights(Handle, cells, (UIntPtr)cells.Length));
            return cells;
        }

        /// <summary>All that stands on its tiles.</summary>
        public IReadOnlyList<Entity> Entities
        {
            get
            {
                if (entities != null) return entities;
                Must(ls_level_entities(Handle, out IntPtr json));
                return entities = TakeJson(json).Items.Select(Entity.Of).ToList().AsReadOnly();
            }
        }

        /// <summary>The hash of all that matters to play.</summary>
        public string Fingerprint
        {
            get
            {
                var digits = new byte[LsFingerprintLength];
                Must(ls_level_fingerprint(Handle, digits, (UIntPtr)digits.Length));
                return Encoding.ASCII.GetString(digits, 0, digits.Length - 1);
            }
        }

        /// <summary>Its <c>kind</c>, its <c>recipe</c> and the further <c>blocks</c> of its level file.</summary>
        public JsonValue GetDetails()
        {
            Must(ls_level_details(Handle, out IntPtr json));
            return TakeJson(json);
        }

        /// <summary>The same tiles with other entities: each an entity's <c>Fields</c>, or <see cref="Settings"/>.</summary>
        public Level WithEntities(IEnumerable entities)
        {
            string json = JsonWriter.Write(Given(entities, nameof(entities)));
            Must(ls_level_with_entities(Handle, Utf8(json, nameof(entities)), out LsLevel level));
            return new Level(level);
        }

        /// <summary>Proves it playable, or shows why it is not.</summary>
        public Report Check()
        {
            Must(ls_check(Handle, out bool _, out IntPtr json));
            return new Report(TakeJson(json));
        }

        /// <summary>A report on the room graph in a file, or on each of its levels.</summary>
        public static IReadOnlyList<Report> CheckFile(byte[] file, IDictionary<string, byte[]> beside = null)
        {
            using (LsFiles files = Files.Of(beside))
            {
                Must(ls_check_file(file, Length(file, nameof(file)), files, out IntPtr json));
                return TakeJson(json).Items.Select(report => new Report(report)).ToList();
            }
        }

        /// <summary>A puzzle's shortest program, and a hint on an unfinished <paramref name="attempt"/>.</summary>
        public Solution Solve(Settings settings = null, string attempt = "")
        {
            Must(ls_solve(Handle, Utf8(attempt, nameof(attempt)), Utf8(settings), out IntPtr json));
            return new Solution(TakeJson(json));
        }

        /// <summary>Plays a program on a puzzle.</summary>
        public Run Run(string program, Settings settings = null)
        {
            Must(ls_run(Handle, Utf8(program, nameof(program)), Utf8(settings), out IntPtr json));
            return new Run(TakeJson(json));
        }

        /// <summary>Plays games of guards against an intruder.</summary>
        public Summary Simulate(Seed seed, Settings settings = null)
        {
            Must(ls_simulate(Handle, Utf8(settings), seed.Number, out IntPtr json));
            return new Summary(TakeJson(json));
        }

        /// <summary>It in a format, such as "json", "tmx" or "png", in built-in tiles or your own.</summary>
        public Export Export(string format, Settings settings = null, Tileset tileset = null)
        {
            LsFiles files;
            Must(tileset == null
                ? ls_export(Handle, Utf8(format, nameof(format)), Utf8(settings), out files)
                : ls_export_tiled(Handle, Utf8(format, nameof(format)), Utf8(settings), tileset.Handle, out files));
            using (files) return new Export(files);
        }

        /// <summary>Frees it now. The garbage collector does not know how large it is.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
