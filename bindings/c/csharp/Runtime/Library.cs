using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using static Levelsmith.Native;

namespace Levelsmith
{
    /// <summary>What the library can do, and its threads.</summary>
    public static class Library
    {
        /// <summary>Its version.</summary>
        public static string Version => Read(ls_version());

        /// <summary>The names of the generators.</summary>
        public static IReadOnlyList<string> Generators =>
            Describe()["generators"].Items.Select(generator => (string)generator["name"]).ToList();

        /// <summary>All generators, presets, parameters, formats and settings.</summary>
        public static JsonValue Describe()
        {
            Must(ls_describe(out IntPtr json));
            return TakeJson(json);
        }

        /// <summary>Has this many threads do all long work, in place of one for each core.</summary>
        public static void StartThreads(int count) => Must(ls_threads_start(Unsigned(count, nameof(count))));

        /// <summary>Ends those threads, once they have done their work.</summary>
        public static void StopThreads() => ls_threads_stop();
    }

    /// <summary>A number from 0, or any text, which is hashed to one.</summary>
    public struct Seed
    {
        /// <summary>The number.</summary>
        public ulong Number { get; private set; }

        /// <summary>That number.</summary>
        public static implicit operator Seed(ulong number) => new Seed { Number = number };

        /// <summary>That number, which must not be negative.</summary>
        public static implicit operator Seed(long number) =>
            number >= 0 ? (ulong)number : throw new ArgumentOutOfRangeException("seed", number, "it cannot be negative");

        /// <summary>The same.</summary>
        public static implicit operator Seed(int number) => (long)number;

        /// <summary>That number.</summary>
        public static implicit operator Seed(uint number) => (ulong)number;

        /// <summary>The number that the text spells or hashes to.</summary>
        public static implicit operator Seed(string text)
        {
            Must(ls_seed(Utf8(text, "seed"), out ulong number));
            return number;
        }

        /// <summary>Its digits.</summary>
        public override string ToString() => Number.ToString(CultureInfo.InvariantCulture);
    }
}
