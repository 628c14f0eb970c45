/** A new cave for each visit to its goal. From the repository: `npx vite bindings/js/examples/phaser`. */

import { type Level, type Point, Tile, generate, init } from "levelsmith";
import Phaser from "phaser";

const KEYS: Record<string, Point | undefined> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};

class Cave extends Phaser.Scene {
  private seed = 0;
  private level!: Level;

  /** The level goes to Phaser as a Tiled map, with the picture of its tiles. */
  preload(): void {
    this.level = generate("cave", { size: [40, 24], seed: ++this.seed });
    const { bytes, companions } = this.level.export("tmj");
    this.load.tilemapTiledJSON(`cave ${this.seed}`, JSON.parse(new TextDecoder().decode(bytes)));
    for (const [name, picture] of Object.entries(companions)) {
      if (!this.textures.exists(name))
        this.load.image(name, URL.createObjectURL(new Blob([picture])));
    }
  }

  create(): void {
    const { width, tiles, start, goal } = this.level;
    if (!start || !goal) throw new Error("a connected cave has a start and a goal");
    const map = this.make.tilemap({ key: `cave ${this.seed}` });
    const sets: { name: string; image: string }[] = this.cache.tilemap.get(`cave ${this.seed}`).data
      .tilesets;
    const tilesets = sets.flatMap(({ name, image }) => map.addTilesetImage(name, image) ?? []);
    for (const layer of map.layers) if (layer.visible) map.createLayer(layer.name, tilesets);

    const side = map.tileWidth;
    const middle = ({ x, y }: Point): [number, number] => [(x + 0.5) * side, (y + 0.5) * side];
    this.add.circle(...middle(goal), side / 2).setStrokeStyle(side / 6, 0xe0405a);
    const player = this.add.circle(...middle(start), side / 2.5, 0x22a35e);
    this.cameras.main.setZoom(this.scale.width / map.widthInPixels);
    this.cameras.main.centerOn(map.widthInPixels / 2, map.heightInPixels / 2);

    let at: Point = start;
    this.input.keyboard?.on("keydown", ({ key }: KeyboardEvent) => {
      const next = { x: at.x + (KEYS[key]?.x ?? 0), y: at.y + (KEYS[key]?.y ?? 0) };
      if (tiles[next.x + width * next.y] !== Tile.floor) return;
      player.setPosition(...middle((at = next)));
      if (at.x === goal.x && at.y === goal.y) this.scene.restart();
    });
    document.querySelector("output")?.replaceChildren(`This is cave ${this.seed}.`);
  }
}

await init();
new Phaser.Game({ type: Phaser.CANVAS, width: 960, height: 576, pixelArt: true, scene: Cave });
