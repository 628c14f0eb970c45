using System;
using static Levelsmith.Native;

namespace Levelsmith
{
    /// <summary>What a guard is doing.</summary>
    public enum Duty
    {
        /// <summary>It walks its round.</summary>
        Patrol = (int)LsDuty.Patrol,
        /// <summary>It runs to the last sighting.</summary>
        Chase = (int)LsDuty.Chase,
        /// <summary>It runs to close a way out.</summary>
        Encircle = (int)LsDuty.Encircle,
        /// <summary>It looks for the intruder.</summary>
        Search = (int)LsDuty.Search,
        /// <summary>It goes to a district of its own.</summary>
        Disperse = (int)LsDuty.Disperse,
        /// <summary>It goes back to its round.</summary>
        Return = (int)LsDuty.Return,
    }

    /// <summary>One guard, as a game draws it.</summary>
    public struct Stance
    {
        readonly LsStance stance;

        internal Stance(LsStance stance) { this.stance = stance; }

        /// <summary>Tiles from the west, and between two while it moves. The middle of the first column is 0.</summary>
        public float X => stance.X;

        /// <summary>The same from the north.</summary>
        public float Y => stance.Y;

        /// <summary>The height of its feet.</summary>
        public float Z => stance.Z;

        /// <summary>The way that it looks.</summary>
        public Direction Facing => (Direction)stance.Facing;

        /// <summary>What it is doing.</summary>
        public Duty Duty => (Duty)stance.Duty;
    }

    /// <summary>
    /// The guards of a level. They patrol, and hunt the intruder once it is reported. A place is the top of
    /// a column, or with a <c>z</c> a wall beside it. Calls from several threads take turns, and none makes garbage.
    /// </summary>
    public sealed class Guards : IDisposable
    {
        readonly LsGuards handle;
        readonly LsStance[] stances;

        /// <summary>All at the start of their rounds. A level that has none gets some.</summary>
        public Guards(Level level, Seed seed, Settings settings = null)
        {
            Must(ls_guards_new(Given(level, nameof(level)).Handle, Utf8(settings), seed.Number, out handle));
            stances = new LsStance[Watch().Count];
            Must(ls_guards_stances(handle, stances, (UIntPtr)Count));
        }

        /// <summary>Their number.</summary>
        public int Count => stances.Length;

        /// <summary>One of them.</summary>
        public Stance this[int guard]
        {
            get { lock (handle) return new Stance(stances[guard]); }
        }

        /// <summary>Whether there was a report, and they have not given up on it.</summary>
        public bool IsAlarmed => Watch().IsAlarmed != 0;

        /// <summary>The milliseconds since the patrols began.</summary>
        public long Now => (long)Watch().Now;

        /// <summary>Lets time pass: guards move and look, and one of them thinks.</summary>
        public void Tick(int milliseconds)
        {
            lock (handle)
            {
                Must(ls_guards_tick(handle, Unsigned(milliseconds, nameof(milliseconds))));
                Must(ls_guards_stances(handle, stances, (UIntPtr)Count));
            }
        }

        /// <summary>The number of the first guard who sees a place, if one does.</summary>
        public int? Witness(int x, int y, int z = LsTop)
        {
            int guard;
            lock (handle) Must(ls_guards_witness(handle, x, y, z, out guard));
            return guard == LsNobody ? (int?)null : guard;
        }

        /// <summary>Tells them that the intruder is at a place now. They know nothing else of it.</summary>
        public void Report(int x, int y, int z = LsTop)
        {
            lock (handle) Must(ls_guards_report(handle, x, y, z));
        }

        /// <summary>The number of a guard who is at a place or beside it, if one is.</summary>
        public int? Captor(int x, int y, int z = LsTop)
        {
            int guard;
            lock (handle) Must(ls_guards_captor(handle, x, y, z, out guard));
            return guard == LsNobody ? (int?)null : guard;
        }

        /// <summary>Writes, for each column, 1 if a guard sees its top and else 0.</summary>
        public void GetSight(byte[] sight)
        {
            lock (handle) Must(ls_guards_sight(handle, sight, Length(sight, nameof(sight))));
        }

        /// <summary>The same with the seconds for which the intruder could have been there unseen, or else -1.</summary>
        public void GetField(float[] field)
        {
            lock (handle) Must(ls_guards_field(handle, field, Length(field, nameof(field))));
        }

        /// <summary>Frees them now.</summary>
        public void Dispose() => handle.Dispose();

        LsWatch Watch()
        {
            LsWatch watch;
            lock (handle) Must(ls_guards_watch(handle, out watch));
            return watch;
        }
    }
}
