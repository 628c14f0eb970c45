// The few names of Unity's that the sample uses, so that it is compiled against this wrapper.

namespace UnityEngine
{
    public class MonoBehaviour { }
    public class Transform { public Vector3 position; }
    public struct Vector3 { }
    public struct Vector3Int { public Vector3Int(int x, int y, int z) { } }
    public struct BoundsInt { public BoundsInt(int x, int y, int z, int width, int height, int depth) { } }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase { }

    public abstract class Tilemap
    {
        public abstract void ClearAllTiles();
        public abstract void SetTilesBlock(BoundsInt bounds, TileBase[] tiles);
        public abstract Vector3 GetCellCenterWorld(Vector3Int cell);
    }
}
