using System;
using System.Collections.Generic;
using System.Linq;
using static Levelsmith.Native;

namespace Levelsmith
{
    /// <summary>A level's file, and what goes with it.</summary>
    public sealed class Export
    {
        /// <summary>The file.</summary>
        public byte[] Bytes { get; }

        /// <summary>The files that must lie beside it, by name.</summary>
        public IDictionary<string, byte[]> Companions { get; } = new Dictionary<string, byte[]>();

        /// <summary>What the format leaves out of this level.</summary>
        public IReadOnlyList<string> Omissions { get; }

        internal Export(LsFiles files)
        {
            Must(ls_files_count(files, out UIntPtr count));
            for (int index = 0; index < Count(count); index++)
            {
                Must(ls_files_get(files, (UIntPtr)index, out LsFile file));
                byte[] bytes = Copy(file.Bytes, Count(file.Length));
                if (index == 0) Bytes = bytes;
                else Companions[Read(file.Name)] = bytes;
            }
            Omissions = Files.Notes(files);
        }
    }

    /// <summary>A Tiled tileset, to export levels in.</summary>
    public sealed class Tileset : IDisposable
    {
        internal readonly LsTileset Handle;

        /// <summary>
        /// Reads a .tsx or .tsj file, whose picture is <paramref name="beside"/> it. Where their names do not
        /// tell, <paramref name="terrains"/> says which terrain a kind of tile is laid in.
        /// </summary>
        public Tileset(byte[] file, IDictionary<string, byte[]> beside, Settings terrains = null)
        {
            using (LsFiles files = Files.Of(Given(beside, nameof(beside))))
            {
                Must(ls_tileset_read(file, Length(file, nameof(file)), files, Utf8(terrains), out Handle));
            }
        }

        /// <summary>Frees it now.</summary>
        public void Dispose() => Handle.Dispose();
    }

    internal static class Files
    {
        internal static LsFiles Of(IDictionary<string, byte[]> beside)
        {
            Must(ls_files_new(out LsFiles files));
            foreach (var file in beside ?? new Dictionary<string, byte[]>())
            {
                Must(ls_files_add(files, Utf8(file.Key, nameof(beside)), file.Value, Length(file.Value, nameof(beside))));
            }
            return files;
        }

        internal static IReadOnlyList<string> Notes(LsFiles files)
        {
            Must(ls_files_notes(files, out IntPtr json));
            return TakeJson(json).Items.Select(note => (string)note).ToList();
        }
    }
}
