using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Levelsmith
{
    /// <summary>Plain data from levelsmith. Cast it to a string, bool, int, long or double.</summary>
    public sealed class JsonValue
    {
        static readonly JsonValue Null = new JsonValue(null);

        internal readonly object Value;

        internal JsonValue(object value) { Value = value; }

        /// <summary>Whether it is null, or a field that was left out.</summary>
        public bool IsNull => Value == null;

        /// <summary>The fields of an object. Anything else has none.</summary>
        public IReadOnlyDictionary<string, JsonValue> Fields =>
            Value as Dictionary<string, JsonValue> ?? new Dictionary<string, JsonValue>();

        /// <summary>The elements of a list. Anything else has none.</summary>
        public IReadOnlyList<JsonValue> Items => Value as List<JsonValue> ?? new List<JsonValue>();

        /// <summary>A field, which <see cref="IsNull"/> if there is none of that name.</summary>
        public JsonValue this[string name] => Fields.TryGetValue(name, out JsonValue field) ? field : Null;

        /// <summary>An element.</summary>
        public JsonValue this[int index] => Items[index];

        /// <summary>Its text, or null.</summary>
        public static explicit operator string(JsonValue json) => (string)json.Value;

        /// <summary>Whether it is true. A field that was left out is not.</summary>
        public static explicit operator bool(JsonValue json) => !json.IsNull && (bool)json.Value;

        /// <summary>Its whole number.</summary>
        public static explicit operator long(JsonValue json) =>
            json.Value as long? ?? throw new InvalidCastException($"{json} is no whole number");

        /// <summary>Its whole number.</summary>
        public static explicit operator int(JsonValue json) => checked((int)(long)json);

        /// <summary>Its whole number, or null.</summary>
        public static explicit operator int?(JsonValue json) => json.IsNull ? (int?)null : (int)json;

        /// <summary>Its number.</summary>
        public static explicit operator double(JsonValue json) => json.Value as double? ?? (long)json;

        /// <summary>It as JSON.</summary>
        public override string ToString() => JsonWriter.Write(this, depth: int.MinValue);
    }

    // It reads only what the library wrote, which is sound and has no blanks.
    internal sealed class JsonReader
    {
        readonly string text;
        int at;

        JsonReader(string text) { this.text = text; }

        internal static JsonValue Read(string text) => new JsonReader(text).Next();

        JsonValue Next()
        {
            if (Skip("{")) return new JsonValue(Fields());
            if (Skip("[")) return new JsonValue(Items());
            if (Skip("true")) return new JsonValue(true);
            if (Skip("false")) return new JsonValue(false);
            if (Skip("null")) return new JsonValue(null);
            return new JsonValue(text[at] == '"' ? Text() : Number());
        }

        bool Skip(string word)
        {
            bool isNext = string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            if (isNext) at += word.Length;
            return isNext;
        }

        Dictionary<string, JsonValue> Fields()
        {
            var fields = new Dictionary<string, JsonValue>();
            for (; !Skip("}"); Skip(","))
            {
                string name = Text();
                Skip(":");
                fields[name] = Next();
            }
            return fields;
        }

        List<JsonValue> Items()
        {
            var items = new List<JsonValue>();
            for (; !Skip("]"); Skip(",")) items.Add(Next());
            return items;
        }

        string Text()
        {
            var letters = new StringBuilder();
            for (at++; !Skip("\""); at++)
            {
                if (Skip("\\u"))
                {
                    letters.Append((char)Convert.ToInt32(text.Substring(at, 4), 16));
                    at += 3;
                }
                else letters.Append(Skip("\\") ? "\b\f\n\r\t\"\\/"["bfnrt\"\\/".IndexOf(text[at])] : text[at]);
            }
            return letters.ToString();
        }

        object Number()
        {
            int start = at;
            while (at < text.Length && ",]}".IndexOf(text[at]) < 0) at++;
            string digits = text.Substring(start, at - start);
            var culture = CultureInfo.InvariantCulture;
            if (long.TryParse(digits, NumberStyles.AllowLeadingSign, culture, out long whole)) return whole;
            return double.Parse(digits, NumberStyles.Float, culture);
        }
    }
}
