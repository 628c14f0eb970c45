using System;

namespace Levelsmith
{
    /// <summary>A refusal of levelsmith, in the words of its command.</summary>
    public class LevelsmithException : Exception
    {
        /// <summary>What to do about it, or "".</summary>
        public string Help { get; }

        /// <summary>The parameter at fault, or "".</summary>
        public string Param { get; }

        internal LevelsmithException(string message, string help, string param)
            : base(help == "" ? message : message + "\nhelp: " + help)
        {
            Help = help;
            Param = param;
        }
    }

    /// <summary>A parameter, a setting or a file is wrong.</summary>
    public sealed class BadInputException : LevelsmithException
    {
        internal BadInputException(string message, string help, string param) : base(message, help, param) { }
    }

    /// <summary>The parameters are valid, but no level met them within the work budget.</summary>
    public sealed class BudgetException : LevelsmithException
    {
        internal BudgetException(string message, string help, string param) : base(message, help, param) { }
    }
}
