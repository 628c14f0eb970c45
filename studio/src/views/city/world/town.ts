/** The meshes of a level: its details near the camera, and a large map's coarse whole. */

import {
  BufferAttribute,
  BufferGeometry,
  Data3DTexture,
  DataTexture,
  FloatType,
  Group,
  type IUniform,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  RGFormat,
  RedFormat,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Sphere,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";

import type { Build, Model } from "../jobs";
import type { Curl } from "./curl";
import { PLAIN_VERTEX, SECTION_FRAGMENT, TOWN_FRAGMENT, TOWN_VERTEX } from "./shaders";

/** The side of the floor that closes the hole. */
const SECTION = 24;

const TRIANGLES = [0, 1, 2, 0, 2, 3];
const NOWHERE = new Sphere();

type ShadeUniform = "uShade" | "uShaded" | "uCeiling";
type Part = Mesh<BufferGeometry, ShaderMaterial>;

export class Town extends Group {
  readonly uniforms = {
    /** The tiles that a pixel covers, a tile away from the camera. */
    uPixel: { value: 0 },
    uNight: { value: 0 },
    /** How far the coarse whole fades. */
    uHaze: { value: 0 },
    /** How far the change to a planet has come. */
    uRound: { value: 0 },
    uMap: { value: new Vector2() },
    uQuarter: { value: new Vector4() },
    uHeights: { value: new DataTexture() },
    uCubes: { value: cubeTexture(new Uint8Array(2), [1, 1, 1]) },
    /** Whether sight and the field show. */
    uOverlays: { value: new Vector2() },
    uHero: { value: new Vector3() },
    uToEye: { value: new Vector3() },
    uHole: { value: 0 },
  };
  /** What is drawn in detail. */
  model?: Model;
  readonly #near: Part;
  readonly #far: Part;
  readonly #section: Part;
  #hasFar = false;
  #isCoarse = false;

  constructor(readonly curl: Curl) {
    super();
    const part = (defines: Record<string, boolean>): Part =>
      this.part(new BufferGeometry(), {
        defines,
        uniforms: { uShade: { value: null }, uShaded: { value: null }, uCeiling: { value: 1 } },
        vertexShader: TOWN_VERTEX,
        fragmentShader: TOWN_FRAGMENT,
      });
    [this.#near, this.#far] = [part({}), part({ FAR: true })];
    const floor = new PlaneGeometry(SECTION, SECTION, SECTION, SECTION).rotateX(-Math.PI / 2);
    this.#section = this.part(floor, { fragmentShader: SECTION_FRAGMENT });
  }

  /** Adds a mesh that bends with the map. */
  part(geometry: BufferGeometry, material: ShaderMaterialParameters): Part {
    const uniforms = { ...this.curl.uniforms, ...this.uniforms, ...material.uniforms };
    const mesh = new Mesh(
      geometry,
      new ShaderMaterial({ vertexShader: PLAIN_VERTEX, ...material, uniforms }),
    );
    mesh.frustumCulled = false;
    this.add(mesh);
    return mesh;
  }

  show({ width, height, near, far }: Build): void {
    const { quarter, heights } = (this.model = near);
    fill(this.#near, near);
    if (far) fill(this.#far, far);
    if (far) this.#isCoarse = far.step > 1;
    this.#hasFar = quarter.width < width || quarter.height < height;
    this.uniforms.uMap.value.set(width, height);
    const texture = new DataTexture(heights, quarter.width, quarter.height, RedFormat, FloatType);
    replace(this.uniforms.uHeights, texture);
  }

  get hasDetails(): boolean {
    return this.#near.visible;
  }

  /** What the guards know, as `Heist.cubes` gives it for the model's quarter. */
  overlay(cubes: Uint8Array, size: [number, number, number]): void {
    const { value: texture } = this.uniforms.uCubes;
    const { width, height, depth } = texture.image;
    if (String([width, height, depth]) !== String(size)) {
      replace(this.uniforms.uCubes, cubeTexture(cubes, size));
    } else {
      texture.image.data = cubes;
      texture.needsUpdate = true;
    }
  }

  /** Shows the parts that the coming frame needs. From very far, a large map has no details. */
  prepare(isClose: boolean): void {
    const { uQuarter, uRound, uHole, uHero } = this.uniforms;
    const { x = 0, y = 0, width = 0, height = 0 } = this.model?.quarter ?? {};
    // The coarse faces are too large to bend.
    this.#far.visible = this.#hasFar && uRound.value === 0;
    this.#near.visible = this.model !== undefined && (isClose || !this.#far.visible);
    uQuarter.value.set(x, y, this.#near.visible ? width : 0, height);
    // Beside true buildings, columns that stand for many would mislead.
    this.uniforms.uHaze.value = this.#isCoarse && isClose ? 0.78 : 0;
    this.#section.visible = uHole.value > 0;
    this.#section.position.copy(uHero.value).floor().y += 0.01;
  }
}

function fill({ geometry, material }: Part, model: Model): void {
  const { places, normals, paints, edges, shade, quarter, step } = model;
  const corners = new Uint32Array(places.length / 2);
  for (let at = 0, first = 0; at < corners.length; first += 4) {
    for (const corner of TRIANGLES) corners[at++] = first + corner;
  }
  // That frees the old buffers. The geometry itself can be filled again.
  geometry.dispose();
  geometry.setIndex(new BufferAttribute(corners, 1));
  geometry.setAttribute("position", new BufferAttribute(places, 3));
  geometry.setAttribute("normal", new BufferAttribute(normals, 3, true));
  geometry.setAttribute("paint", new BufferAttribute(paints, 4));
  geometry.setAttribute("edges", new BufferAttribute(edges, 4));
  // Nothing is culled, so the bounds need not be worked out from the corners.
  geometry.boundingSphere = NOWHERE;

  const texture = new DataTexture(shade.levels, shade.width, shade.height, RedFormat);
  texture.minFilter = texture.magFilter = LinearFilter;
  const { uShade, uShaded, uCeiling } = material.uniforms as Record<ShadeUniform, IUniform>;
  replace(uShade, texture);
  uShaded.value = [quarter.x, quarter.y, quarter.width * step, quarter.height * step];
  uCeiling.value = model.ceiling;
}

function cubeTexture(cubes: Uint8Array, size: [number, number, number]): Data3DTexture {
  const texture = new Data3DTexture(cubes, ...size);
  [texture.format, texture.needsUpdate] = [RGFormat, true];
  return texture;
}

function replace<T extends Texture>(uniform: { value: T | null }, texture: T): void {
  uniform.value?.dispose();
  texture.needsUpdate = true;
  uniform.value = texture;
}
