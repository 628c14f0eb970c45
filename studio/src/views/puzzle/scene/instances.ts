/** Many copies of one shape, in one draw call. */

import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Vector3,
} from "three";

export interface Copy {
  at: Vector3;
  colour: ColorRepresentation;
}

export function instances(
  shape: BufferGeometry,
  copies: readonly Copy[],
  material: Material = new MeshLambertMaterial(),
): InstancedMesh {
  const mesh = new InstancedMesh(shape, material, copies.length);
  const [matrix, tint] = [new Matrix4(), new Color()];
  copies.forEach(({ at, colour }, index) => {
    mesh.setMatrixAt(index, matrix.makeTranslation(at));
    mesh.setColorAt(index, tint.set(colour));
  });
  mesh.visible = copies.length > 0;
  // The copies' own buffers go with the shape.
  shape.addEventListener("dispose", () => mesh.dispose());
  return mesh;
}

/** Specks that keep the shaders of copies in use, which would else be compiled again for each trail or board. */
export function keepers(): Group {
  const materials = [false, true].flatMap((has) => [
    new MeshBasicMaterial({ transparent: has }),
    new MeshLambertMaterial({ vertexColors: has }),
  ]);
  const specks = materials.map((material) =>
    instances(new BoxGeometry(0, 0, 0), [{ at: new Vector3(), colour: 0 }], material),
  );
  specks.forEach((speck) => (speck.frustumCulled = false));
  return new Group().add(...specks);
}
