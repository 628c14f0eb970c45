/** A flat city's shadow on the table, and a planet's sea and air. */

import {
  CanvasTexture,
  type Mesh,
  PlaneGeometry,
  RingGeometry,
  Sprite,
  SpriteMaterial,
  Vector3,
} from "three";

import { SURROUNDINGS_FRAGMENT } from "./shaders";
import type { Town } from "./town";

export class Surroundings {
  readonly #shadow: Mesh;
  readonly #sea: Mesh;
  readonly #air = new Sprite(new SpriteMaterial({ map: glow(), depthWrite: false }));

  constructor(private readonly town: Town) {
    const material = { fragmentShader: SURROUNDINGS_FRAGMENT, transparent: true };
    const table = new PlaneGeometry().rotateX(-Math.PI / 2);
    this.#shadow = town.part(table, { ...material, depthWrite: false });
    this.#sea = town.part(ocean(), { ...material, defines: { SEA: true } });
    this.#air.renderOrder = 1;
    town.add(this.#air);
  }

  prepare(radius: number): void {
    const { uMap, uRound, uNight } = this.town.uniforms;
    const [{ x: width, y: height }, { centre }] = [uMap.value, this.town.curl];
    const margin = 0.2 * Math.max(width, height);
    this.#shadow.visible = uRound.value === 0 && !uNight.value;
    this.#shadow.position.set(width / 2, -0.55, height / 2);
    this.#shadow.scale.set(width + margin, 1, height + margin);

    this.#sea.visible = this.#air.visible = uRound.value > 0;
    this.#sea.position.copy(centre).setY(-0.3);
    this.#sea.scale.set(2 * radius, 1, 2 * radius);
    this.#air.position.copy(centre).setY(-radius);
    this.#air.scale.setScalar(4 * radius);
    this.#air.material.opacity = uRound.value ** 8;
    this.#air.material.color.set(uNight.value ? "#8b6bd0" : "#ffffff");
  }
}

/** A plane whose rings are evenly spaced once it is wrapped round a sphere 1 across. */
function ocean(): RingGeometry {
  const geometry = new RingGeometry(0, 1.56, 72, 40).rotateX(-Math.PI / 2);
  const [places, place] = [geometry.getAttribute("position"), new Vector3()];
  for (let index = 0; index < places.count; index++) {
    place.fromBufferAttribute(places, index);
    place.setLength(Math.tan(place.length()));
    places.setXYZ(index, place.x, 0, place.z);
  }
  return geometry;
}

function glow(): CanvasTexture<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(128, 128);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  const gradient = context.createRadialGradient(64, 64, 32, 64, 64, 64);
  for (let share = 0; share <= 1; share += 1 / 8) {
    gradient.addColorStop(share, `rgb(255 255 255 / ${(1 - share) ** 2})`);
  }
  context.fillStyle = gradient;
  context.fillRect(0, 0, 128, 128);
  return new CanvasTexture(canvas);
}
