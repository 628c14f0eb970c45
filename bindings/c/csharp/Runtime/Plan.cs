using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Levelsmith.Native;

namespace Levelsmith
{
    /// <summary>The checked parameters of a generator, ready to make levels on any threads.</summary>
    public sealed class Plan : IDisposable
    {
        // The longest array, and a batch in which one more level would be felt.
        const int MaxLength = 0x7FEFFFFF, Few = 64;

        readonly LsPlan handle;

        /// <summary>Among the parameters may be a <c>preset</c>.</summary>
        public Plan(string generator, Settings parameters = null)
        {
            Must(ls_plan_new(Utf8(generator, nameof(generator)), Utf8(parameters), out handle));
        }

        Plan(LsPlan handle) { this.handle = handle; }

        /// <summary>The plan and the seed of a TOML recipe, or of the one that a level file carries.</summary>
        public static Plan Read(byte[] recipe, out Seed? seed)
        {
            Must(ls_plan_read(recipe, Length(recipe, nameof(recipe)), out bool hasSeed, out ulong number, out LsPlan plan));
            seed = hasSeed ? (Seed)number : default(Seed?);
            return new Plan(plan);
        }

        /// <summary>The value that a file gives a parameter, such as a cave's <c>mask</c>.</summary>
        public static JsonValue Content(string generator, string param, byte[] file, IDictionary<string, byte[]> beside = null)
        {
            using (LsFiles files = Files.Of(beside))
            {
                Must(ls_content(Utf8(generator, nameof(generator)), Utf8(param, nameof(param)),
                    file, Length(file, nameof(file)), files, out IntPtr json));
                return TakeJson(json);
            }
        }

        /// <summary>The level of a seed.</summary>
        public Level Generate(Seed seed)
        {
            Must(ls_generate(handle, seed.Number, out LsLevel level));
            return new Level(level);
        }

        /// <summary>The tiles of <paramref name="count"/> levels from a seed on, made on all threads.</summary>
        public Batch Batch(Seed seed, int count, bool withHeights = false)
        {
            IntPtr tiles, heights = IntPtr.Zero;
            LsShape shape;
            uint levels = Unsigned(count, nameof(count));
            if (count > Few)
            {
                // Before the work, which for so many tiles takes minutes.
                int most = MaxLength / Batch(seed, 0).Shape.Cells;
                if (count > most) throw new ArgumentOutOfRangeException(nameof(count), count, $"an array holds at most {most} such levels");
            }
            Must(withHeights
                ? ls_batch_with_heights(handle, seed.Number, levels, out shape, out tiles, out heights)
                : ls_batch(handle, seed.Number, levels, out shape, out tiles));
            try
            {
                int length = checked(count * Count(shape.Cells));
                var batch = new Batch { Shape = new Shape(shape), Tiles = Copy(tiles, length) };
                if (withHeights) Marshal.Copy(heights, batch.Heights = new int[length], 0, length);
                return batch;
            }
            finally
            {
                ls_free(tiles);
                ls_free(heights);
            }
        }

        /// <summary>Frees it now. Its levels live on.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>Many levels, one after another.</summary>
    public sealed class Batch
    {
        /// <summary>That of each level. A smaller one has wall to its east and south.</summary>
        public Shape Shape { get; internal set; }

        /// <summary>A <see cref="Ground"/> for each cell.</summary>
        public byte[] Tiles { get; internal set; }

        /// <summary>The height of each cell, if they were asked for.</summary>
        public int[] Heights { get; internal set; }
    }

    /// <summary>The extent of a level's arrays. x runs east and y south.</summary>
    public struct Shape
    {
        /// <summary>The tiles from west to east.</summary>
        public int Width { get; }

        /// <summary>The tiles from north to south.</summary>
        public int Height { get; }

        /// <summary>The number of floors.</summary>
        public int Floors { get; }

        /// <summary>The length of the arrays.</summary>
        public int Cells => checked(Width * Height * Floors);

        internal Shape(LsShape shape)
        {
            Width = (int)shape.Width;
            Height = (int)shape.Height;
            Floors = (int)shape.Floors;
        }

        /// <summary>The place of a tile in the arrays.</summary>
        public int Cell(int x, int y, int floor = 0)
        {
            if (x < 0 || x >= Width) throw new ArgumentOutOfRangeException(nameof(x));
            if (y < 0 || y >= Height) throw new ArgumentOutOfRangeException(nameof(y));
            if (floor < 0 || floor >= Floors) throw new ArgumentOutOfRangeException(nameof(floor));
            return (floor * Height + y) * Width + x;
        }
    }
}
