using System;
using System.Collections.Generic;
using System.Linq;
using static Levelsmith.Native;

namespace Levelsmith
{
    /// <summary>A way to look or to go.</summary>
    public enum Direction
    {
        /// <summary>Toward row 0.</summary>
        North = (int)LsFacing.North,
        /// <summary>Away from column 0.</summary>
        East = (int)LsFacing.East,
        /// <summary>Away from row 0.</summary>
        South = (int)LsFacing.South,
        /// <summary>Toward column 0.</summary>
        West = (int)LsFacing.West,
    }

    /// <summary>A tile of any floor.</summary>
    public struct Place
    {
        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row.</summary>
        public int Y { get; }

        /// <summary>The floor, from 0.</summary>
        public int Floor { get; }

        internal Place(JsonValue fields)
        {
            X = (int)fields["x"];
            Y = (int)fields["y"];
            Floor = (int?)fields["floor"] ?? 0;
        }
    }

    /// <summary>Something that stands on a tile. Those that decide how a level plays have classes of their own.</summary>
    public class Entity : Record
    {
        internal Entity(JsonValue fields) : base(fields) { }

        /// <summary>"start", "door", "treasure", "guard" and so on.</summary>
        public string Type => (string)Fields["type"];

        /// <summary>Its tile; for a wide door, the top left one.</summary>
        public Place At => new Place(Fields);

        internal static Entity Of(JsonValue fields)
        {
            switch ((string)fields["type"])
            {
                case "start": return new Start(fields);
                case "goal": return new Goal(fields);
                case "item": return new Item(fields);
                case "door": return new Door(fields);
                case "switch": return new Switch(fields);
                case "link": return new Link(fields);
                default: return new Entity(fields);
            }
        }

        internal Direction? Way(string field) =>
            Fields[field].IsNull ? (Direction?)null : (Direction)Enum.Parse(typeof(Direction), (string)Fields[field], true);
    }

    /// <summary>Where the player begins.</summary>
    public sealed class Start : Entity
    {
        internal Start(JsonValue fields) : base(fields) { }

        /// <summary>The way that the player looks, where that matters.</summary>
        public Direction? Facing => Way("facing");

        /// <summary>The items that the player brings.</summary>
        public IReadOnlyList<string> Holds => Fields["holds"].Items.Select(item => (string)item).ToList();
    }

    /// <summary>Reaching it wins.</summary>
    public sealed class Goal : Entity
    {
        internal Goal(JsonValue fields) : base(fields) { }
    }

    /// <summary>May be picked up, or walked past.</summary>
    public sealed class Item : Entity
    {
        internal Item(JsonValue fields) : base(fields) { }

        /// <summary>Its name, such as "small-key".</summary>
        public string Name => (string)Fields["item"];
    }

    /// <summary>Stands on walkable tiles, and may bar them.</summary>
    public sealed class Door : Entity
    {
        internal Door(JsonValue fields) : base(fields) { }

        /// <summary>Its extent to the east.</summary>
        public int Width => (int?)Fields["width"] ?? 1;

        /// <summary>Its extent to the south.</summary>
        public int Height => (int?)Fields["height"] ?? 1;

        /// <summary>All that must be held to pass.</summary>
        public IReadOnlyList<Need> Needs => Fields["needs"].Items.Select(need => new Need(need)).ToList();

        /// <summary>The only way in which it can be passed, if there is one.</summary>
        public Direction? Only => Way("only");

        /// <summary>The name of the switch that works it, or null.</summary>
        public string Switch => (string)Fields["when"]["switch"];

        /// <summary>The state of that switch in which it is open.</summary>
        public bool IsOpenWhen => (bool)Fields["when"]["is"];
    }

    /// <summary>Items that a door asks for.</summary>
    public sealed class Need : Record
    {
        internal Need(JsonValue fields) : base(fields) { }

        /// <summary>Their name.</summary>
        public string Item => (string)Fields["item"];

        /// <summary>How many.</summary>
        public int Count => (int)Fields["count"];

        /// <summary>Whether they are used up, after which the door stays open.</summary>
        public bool Spends => (bool)Fields["spends"];
    }

    /// <summary>May be flipped any number of times. All start false.</summary>
    public sealed class Switch : Entity
    {
        internal Switch(JsonValue fields) : base(fields) { }

        /// <summary>Its name.</summary>
        public string Name => (string)Fields["switch"];
    }

    /// <summary>May be taken, one way. Stairs and portals are a pair of them.</summary>
    public sealed class Link : Entity
    {
        internal Link(JsonValue fields) : base(fields) { }

        /// <summary>Where it leads.</summary>
        public Place To => new Place(Fields["to"]);
    }
}
