using Levelsmith;
using UnityEngine;
using UnityEngine.Tilemaps;

/// <summary>Fills a Tilemap with a level, and puts the player on its start.</summary>
public sealed class LevelPainter : MonoBehaviour
{
    public Tilemap tilemap;
    public TileBase wall, floor;
    public Transform player;
    public string generator = "cave", size = "64x36", seed = "7";

    void Start()
    {
        using (var level = Level.Generate(generator, seed, new Settings { ["size"] = size }))
        {
            // Unity's y runs north, and levelsmith's south.
            int width = level.Shape.Width, height = level.Shape.Height;
            var tiles = new TileBase[width * height];
            for (int y = 0; y < height; y++)
            {
                for (int x = 0; x < width; x++)
                {
                    bool isOpen = level[x, y] == Ground.Floor || level[x, y] == Ground.Slow;
                    tiles[(height - 1 - y) * width + x] = isOpen ? floor : wall;
                }
            }
            tilemap.ClearAllTiles();
            tilemap.SetTilesBlock(new BoundsInt(0, 0, 0, width, height, 1), tiles);

            foreach (Entity entity in level.Entities)
            {
                var cell = new Vector3Int(entity.At.X, height - 1 - entity.At.Y, 0);
                if (entity.Type == "start") player.position = tilemap.GetCellCenterWorld(cell);
            }
        }
    }
}
