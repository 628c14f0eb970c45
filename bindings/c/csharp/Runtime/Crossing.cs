using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Levelsmith
{
    // Text, arrays and failures on their way between C and C#.
    internal static partial class Native
    {
        static readonly Encoding Strict = new UTF8Encoding(false, true);

        internal static void Must(LsStatus status)
        {
            if (status == LsStatus.Ok) return;
            string message = Read(ls_error_message()), param = Read(ls_error_param());
            switch (status)
            {
                case LsStatus.Input: throw new BadInputException(message, Read(ls_error_help()), param);
                case LsStatus.Budget: throw new BudgetException(message, Read(ls_error_help()), param);
                case LsStatus.Argument: throw new ArgumentException(message, param);
                case LsStatus.Resources: throw new OutOfMemoryException(message);
                default: throw new LevelsmithException(message, "", "");
            }
        }

        internal static T Given<T>(T value, string name) where T : class
        {
            if (value == null) throw new ArgumentNullException(name);
            return value;
        }

        internal static byte[] Utf8(string text, string name)
        {
            if (Given(text, name).IndexOf('\0') >= 0) throw new ArgumentException("the text holds a 0", name);
            return Strict.GetBytes(text + "\0");
        }

        internal static byte[] Utf8(Settings settings) => Utf8(JsonWriter.Write(settings ?? new Settings()), "settings");

        internal static UIntPtr Length(Array array, string name) => (UIntPtr)Given(array, name).Length;

        internal static int Count(UIntPtr count) => checked((int)count.ToUInt64());

        internal static uint Unsigned(int number, string name)
        {
            if (number < 0) throw new ArgumentOutOfRangeException(name, number, "it cannot be negative");
            return (uint)number;
        }

        internal static byte[] Copy(IntPtr bytes, int length)
        {
            var copy = new byte[length];
            if (length > 0) Marshal.Copy(bytes, copy, 0, length);
            return copy;
        }

        internal static string Read(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            return Strict.GetString(Copy(text, length));
        }

        // Reads text that is ours to free.
        internal static string Take(IntPtr text)
        {
            try { return Read(text); }
            finally { ls_free(text); }
        }

        internal static JsonValue TakeJson(IntPtr text) => JsonReader.Read(Take(text));
    }
}
