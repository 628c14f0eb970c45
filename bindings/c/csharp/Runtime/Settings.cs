using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Levelsmith
{
    /// <summary>
    /// Parameters or settings by name. A value is a bool, a number, a string, a <see cref="JsonValue"/>,
    /// or a list or dictionary of such.
    /// </summary>
    public sealed class Settings : Dictionary<string, object> { }

    // Writes the same text whatever the machine's culture.
    internal static class JsonWriter
    {
        // It also ends the walk through a list that holds itself.
        const int MaxDepth = 32;

        internal static string Write(object value, string name = "", int depth = 0)
        {
            if (depth > MaxDepth) throw new ArgumentException($"values are nested more than {MaxDepth} deep", name);
            if (value == null) return "null";
            if (value is JsonValue json) return Write(json.Value, name, depth);
            if (value is bool truth) return truth ? "true" : "false";
            if (value is string text) return Quote(text);
            if (value is IDictionary fields)
            {
                var pairs = fields.Keys.Cast<object>().Select(key => Field(key, fields[key], depth));
                return "{" + string.Join(",", pairs) + "}";
            }
            if (value is IEnumerable all)
            {
                return "[" + string.Join(",", all.Cast<object>().Select(one => Write(one, name, depth + 1))) + "]";
            }
            return Number(value, name);
        }

        static string Field(object key, object value, int depth)
        {
            if (!(key is string name)) throw new ArgumentException($"expected a name as a key, not {key}");
            return Quote(name) + ":" + Write(value, name, depth + 1);
        }

        static string Number(object value, string name)
        {
            var culture = CultureInfo.InvariantCulture;
            var type = value is Enum ? TypeCode.Object : Convert.GetTypeCode(value);
            if (type < TypeCode.SByte || type > TypeCode.Decimal)
            {
                throw new ArgumentException($"a {value.GetType().Name} has no meaning here", name);
            }
            if (type != TypeCode.Single && type != TypeCode.Double) return Convert.ToString(value, culture);
            double number = Convert.ToDouble(value, culture);
            if (double.IsNaN(number) || double.IsInfinity(number))
            {
                throw new ArgumentException("expected a finite number", name);
            }
            // So 0.45f is 0.45, and makes the level that 0.45 makes in any other language.
            return ((IFormattable)value).ToString("R", culture);
        }

        static string Quote(string text)
        {
            var letters = text.Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString());
            return "\"" + string.Concat(letters) + "\"";
        }
    }
}
