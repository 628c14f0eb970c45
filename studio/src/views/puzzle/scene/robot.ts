/** The robot's figure. It stands on its origin and looks north, along -Z. */

import {
  type BufferGeometry,
  CapsuleGeometry,
  CircleGeometry,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  Shape,
  ShapeGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  type Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

import { COLOURS } from "../colours";

export interface Posture {
  /** The spot under its feet. */
  ground: Vector3;
  /** Radians clockwise from north. */
  bearing: number;
  /** How far it is above that spot, or below. */
  lift?: number;
  /** Radians: of the legs and arms as it walks, of both arms outward, of its lean, of its head. */
  stride?: number;
  arms?: number;
  lean?: number;
  shake?: number;
  /** Below 1 it crouches. */
  stretch?: number;
  size?: number;
  mood?: "glad" | "glum";
  /** Whether its antenna shines. */
  thinks?: boolean;
}

const SCALE = 1.25;

function add(
  parent: Object3D,
  geometry: BufferGeometry,
  material: Material,
  ...at: [number, number, number]
): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(...at);
  parent.add(mesh);
  return mesh;
}

function joint(parent: Object3D, ...at: [number, number, number]): Group {
  const group = new Group();
  group.position.set(...at);
  parent.add(group);
  return group;
}

export class Robot extends Group {
  readonly #body = joint(this, 0, 0, 0);
  readonly #head = joint(this.#body, 0, 0.74, 0);
  readonly #footing = joint(this, 0, 0.035, 0);
  readonly #antenna = new MeshLambertMaterial({ color: "#ff7a45" });
  readonly #sides;

  constructor() {
    super();
    const paint = (color: string): Material => new MeshLambertMaterial({ color });
    const [shell, suit, ink] = [paint("#ffffff"), paint(COLOURS.robot), paint(COLOURS.ink)];
    const glow = new MeshBasicMaterial({ color: "#8dfbe0" });
    const [body, head] = [this.#body, this.#head];
    add(body, new RoundedBoxGeometry(0.42, 0.36, 0.32, 2, 0.11), suit, 0, 0.37, 0);
    add(body, new RoundedBoxGeometry(0.26, 0.24, 0.12, 1, 0.04), ink, 0, 0.39, 0.19);
    add(body, new SphereGeometry(0.055, 10, 8), paint(COLOURS.lit), 0, 0.4, -0.15);
    add(head, new RoundedBoxGeometry(0.58, 0.42, 0.46, 3, 0.15), shell, 0, 0, 0);
    add(head, new RoundedBoxGeometry(0.45, 0.27, 0.14, 2, 0.07), ink, 0, 0.01, -0.18);
    add(head, new CylinderGeometry(0.015, 0.015, 0.16, 6), ink, 0, 0.27, 0.04);
    add(head, new SphereGeometry(0.06, 10, 8), this.#antenna, 0, 0.38, 0.04);
    add(head, new CylinderGeometry(0.09, 0.09, 0.66, 12).rotateZ(Math.PI / 2), suit, 0, 0, 0);
    this.#sides = [-1, 1].map((side) => {
      const [leg, arm] = [joint(body, side * 0.11, 0.24, 0), joint(body, side * 0.25, 0.49, 0)];
      add(leg, new CylinderGeometry(0.045, 0.045, 0.18, 8), ink, 0, -0.09, 0);
      add(leg, new RoundedBoxGeometry(0.16, 0.1, 0.24, 1, 0.045), shell, 0, -0.19, -0.03);
      add(arm, new CapsuleGeometry(0.055, 0.14, 3, 8), shell, 0, -0.1, 0);
      const place = [side * 0.1, 0.02, -0.25] as const;
      const eye = add(head, new SphereGeometry(0.055, 10, 8).scale(1, 1.25, 0.3), glow, ...place);
      const smile = add(head, new TorusGeometry(0.05, 0.02, 5, 10, Math.PI), glow, ...place);
      return { side, leg, arm, eye, smile };
    });

    const shade = new MeshBasicMaterial({ color: "#000000", opacity: 0.16, transparent: true });
    add(this.#footing, new CircleGeometry(0.32, 20).rotateX(-Math.PI / 2), shade, 0, 0, 0);
    // An arrow on the ground tells the heading from any side.
    const corners = [0, 0.8, -0.24, 0.46, 0, 0.55, 0.24, 0.46];
    const arrow = new Shape([0, 2, 4, 6].map((at) => new Vector2().fromArray(corners, at)));
    const green = new MeshBasicMaterial({ color: COLOURS.robot, depthTest: false });
    const pointer = add(
      this.#footing,
      new ShapeGeometry(arrow).rotateX(-Math.PI / 2),
      green,
      0,
      0,
      0,
    );
    // It shows through a higher cube ahead, but not through the robot.
    pointer.renderOrder = 1;
    body.traverse((part) => (part.renderOrder = 2));
  }

  assume(posture: Posture): void {
    const { lift = 0, stride = 0, arms = 0, lean = 0, shake = 0, stretch = 1, size = 1 } = posture;
    const { mood } = posture;
    this.position.copy(posture.ground);
    this.rotation.y = -posture.bearing;
    this.visible = size > 0;
    this.#footing.visible = lift >= 0 && mood !== "glad";
    this.#body.position.y = lift;
    this.#body.rotation.x = -lean;
    this.#body.scale.set(stretch ** -0.5, stretch, stretch ** -0.5).multiplyScalar(SCALE * size);
    // It looks up a little, since the player looks down.
    this.#head.rotation.set(mood === "glum" ? -0.05 : mood === "glad" ? 0.4 : 0.2, shake, 0);
    this.#antenna.emissive.set(posture.thinks ? COLOURS.lit : "#000000");
    for (const { side, leg, arm, eye, smile } of this.#sides) {
      leg.rotation.x = side * stride;
      arm.rotation.set(-side * stride, 0, side * (0.18 + arms));
      [smile.visible, eye.visible] = [mood === "glad", mood !== "glad"];
      eye.scale.y = mood === "glum" ? 0.4 : 1;
      eye.rotation.z = mood === "glum" ? -side * 0.4 : 0;
    }
  }
}
