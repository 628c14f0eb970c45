namespace Levelsmith
{
    /// <summary>Something that the command prints with --json.</summary>
    public abstract class Record
    {
        /// <summary>All of its fields, with those that have no property here.</summary>
        public JsonValue Fields { get; }

        internal Record(JsonValue fields) { Fields = fields; }

        /// <summary>It as JSON.</summary>
        public override string ToString() => Fields.ToString();
    }

    /// <summary>What a check found.</summary>
    public sealed class Report : Record
    {
        internal Report(JsonValue fields) : base(fields) { }

        /// <summary>"proved", "disconnected", "unbeatable", "softlock", "undecided" and so on.</summary>
        public string Verdict => (string)Fields["verdict"];

        /// <summary>Whether the level is playable, whatever the player does.</summary>
        public bool IsProved => Verdict == "proved";

        /// <summary>The reason, in a sentence.</summary>
        public string Message => (string)Fields["message"];
    }

    /// <summary>The best that the solver found.</summary>
    public sealed class Solution : Record
    {
        internal Solution(JsonValue fields) : base(fields) { }

        /// <summary>A winning program, or null.</summary>
        public string Program => (string)Fields["solution"];

        /// <summary>Its length.</summary>
        public int? Par => (int?)Fields["par"];

        /// <summary>Whether it is proved that none is shorter.</summary>
        public bool IsOptimal => (bool)Fields["optimal"];
    }

    /// <summary>How a program did.</summary>
    public sealed class Run : Record
    {
        internal Run(JsonValue fields) : base(fields) { }

        /// <summary>Whether it won.</summary>
        public bool Won => (bool)Fields["won"];

        /// <summary>How it ended, in a sentence.</summary>
        public string Message => (string)Fields["message"];
    }

    /// <summary>How simulated games went.</summary>
    public sealed class Summary : Record
    {
        internal Summary(JsonValue fields) : base(fields) { }

        /// <summary>The games played.</summary>
        public long Games => (long)Fields["games"];

        /// <summary>Those that ended in a capture.</summary>
        public long Caught => (long)Fields["caught"];
    }
}
