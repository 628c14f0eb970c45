//! The file: a JSON chunk that describes every byte of the binary chunk after it.
//!
//! So all sizes must be known before the first vertex is written. Once the vertices would take
//! much memory, a chunk of ground is only measured at first, and made again when its turn comes.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use levelsmith_core::{Error, Result};
use serde_json::{Value, json};

use super::ChunkName;
use super::material::{Finish, Material};
use super::mesh::{Mesh, Quad};
use crate::unwritable;

/// The vertices that are kept in memory, in bytes.
const KEPT: u64 = 16 << 20;

/// The most faces whose corners 16-bit indices can name.
const MAX_QUADS: usize = u16::MAX as usize / 4;

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

enum Piece {
    Bytes(Vec<u8>),
    Chunk(ChunkName),
}

#[derive(Default)]
pub(super) struct Document {
    /// By its name, the length and the text of each top-level list.
    lists: BTreeMap<&'static str, (usize, Vec<u8>)>,
    pieces: Vec<Piece>,
    /// The bytes of all pieces.
    length: u64,
    materials: HashMap<Material, usize>,
    textures: HashMap<Finish, usize>,
    /// All faces are numbered alike, so meshes share the views of indices. By number of faces.
    indices: HashMap<usize, usize>,
}

fn too_large() -> Error {
    Error::input("the model would be beyond the 4 GiB that a .glb file can hold").with_help(
        "make the level smaller, or write .colliders.json and build the meshes from that",
    )
}

impl Document {
    fn push(&mut self, list: &'static str, member: &Value) -> usize {
        let (count, text) = self.lists.entry(list).or_default();
        text.extend((*count > 0).then_some(b','));
        serde_json::to_writer(text, member).expect("memory takes any value");
        *count += 1;
        *count - 1
    }

    pub fn add_node(&mut self, node: &Value) -> usize {
        self.push("nodes", node)
    }

    pub fn set_scene(&mut self, scene: &Value) {
        self.push("scenes", scene);
    }

    /// Adds `mesh`, unless it is empty. If it is a `chunk`, it can be made again.
    pub fn add_mesh(
        &mut self,
        name: &str,
        mesh: &Mesh,
        chunk: Option<ChunkName>,
    ) -> Result<Option<usize>> {
        let parts = || {
            (mesh.quads.iter()).flat_map(|(&material, all)| {
                all.chunks(MAX_QUADS).map(move |quads| (material, quads))
            })
        };
        // These may add pieces, which must not come between the vertices.
        let shared: Vec<_> = parts()
            .map(|(material, quads)| [self.material(material), self.indices(quads.len())])
            .collect();
        let primitive = |((material, quads), [number, indices]): (_, [usize; 2])| json!({"attributes": self.vertices(material, quads), "material": number, "indices": indices});
        let primitives: Vec<_> = parts().zip(shared).map(primitive).collect();
        if self.length > u32::MAX.into() {
            return Err(too_large());
        } else if primitives.is_empty() {
            return Ok(None);
        }
        self.pieces.push(chunk.filter(|_| self.length > KEPT).map_or_else(
            || {
                let mut bytes = Vec::new();
                mesh.write_vertices(&mut bytes);
                Piece::Bytes(bytes)
            },
            Piece::Chunk,
        ));
        Ok(Some(self.push("meshes", &json!({"name": name, "primitives": primitives}))))
    }

    /// Describes the next `length` bytes.
    fn view(&mut self, length: usize, mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"]) = (0.into(), self.length.into());
        view["byteLength"] = length.into();
        self.length += length.next_multiple_of(4) as u64;
        self.push("bufferViews", &view)
    }

    fn keep(&mut self, mut bytes: Vec<u8>, view: Value) -> usize {
        let view = self.view(bytes.len(), view);
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.pieces.push(Piece::Bytes(bytes));
        view
    }

    fn vertices(&mut self, material: Material, quads: &[Quad]) -> Value {
        let (count, stride) = (4 * quads.len(), material.stride());
        let view = self.view(count * stride, json!({"byteStride": stride, "target": VERTICES}));
        let accessor = |offset: usize, shape: &str| json!({"bufferView": view, "byteOffset": offset, "componentType": FLOAT, "count": count, "type": shape});
        let (mut positions, mut least, mut most) =
            (accessor(0, "VEC3"), [f32::MAX; 3], [f32::MIN; 3]);
        for corner in quads.iter().flat_map(|quad| quad.corners) {
            least = [0, 1, 2].map(|axis| least[axis].min(corner[axis]));
            most = [0, 1, 2].map(|axis| most[axis].max(corner[axis]));
        }
        (positions["min"], positions["max"]) = (json!(least), json!(most));
        let mut attributes = json!({
            "POSITION": self.push("accessors", &positions),
            "NORMAL": self.push("accessors", &accessor(12, "VEC3")),
        });
        if material.has_texture() {
            attributes["TEXCOORD_0"] = self.push("accessors", &accessor(24, "VEC2")).into();
        }
        attributes
    }

    /// An accessor of two triangles for each of so many faces.
    fn indices(&mut self, quads: usize) -> usize {
        let room = quads.next_power_of_two().min(MAX_QUADS);
        if !self.indices.contains_key(&room) {
            let triangles =
                |quad: u16| [0, 1, 2, 0, 2, 3].map(|corner| (4 * quad + corner).to_le_bytes());
            let bytes = (0..room as u16).flat_map(triangles).flatten().collect();
            let view = self.keep(bytes, json!({"target": INDICES}));
            self.indices.insert(room, view);
        }
        let view = self.indices[&room];
        let accessor = json!({"bufferView": view, "componentType": UNSIGNED_SHORT, "count": 6 * quads, "type": "SCALAR"});
        self.push("accessors", &accessor)
    }

    fn material(&mut self, material: Material) -> usize {
        if !self.materials.contains_key(&material) {
            let texture = material.has_texture().then(|| self.texture(material.0));
            let number = self.push("materials", &material.describe(texture));
            self.materials.insert(material, number);
        }
        self.materials[&material]
    }

    fn texture(&mut self, finish: Finish) -> usize {
        if !self.textures.contains_key(&finish) {
            let (name, view) = (
                format!("{finish:?}").to_lowercase(),
                self.keep(finish.texture().into(), json!({})),
            );
            let image = self.push(
                "images",
                &json!({"name": name, "bufferView": view, "mimeType": "image/png"}),
            );
            let number = self.push("textures", &json!({"source": image}));
            self.textures.insert(finish, number);
        }
        self.textures[&finish]
    }

    pub fn write(
        mut self,
        chunk: impl Fn(ChunkName) -> Mesh,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let has_bytes = self.length > 0;
        if has_bytes {
            self.push("buffers", &json!({"byteLength": self.length}));
        }
        let mut text = br#"{"asset":{"version":"2.0","generator":"levelsmith"},"scene":0"#.to_vec();
        for (name, (_, members)) in self.lists {
            write!(text, ",\"{name}\":[")?;
            text.extend(members);
            text.push(b']');
        }
        text.push(b'}');
        text.resize(text.len().next_multiple_of(4), b' ');

        let total = 20 + text.len() as u64 + if has_bytes { 8 + self.length } else { 0 };
        let total = u32::try_from(total).map_err(|_| unwritable(too_large()))?;
        let [version, total, text_length] = [2, total, text.len() as u32].map(u32::to_le_bytes);
        out.write_all([*b"glTF", version, total, text_length, *b"JSON"].as_flattened())?;
        out.write_all(&text)?;
        if has_bytes {
            out.write_all([(self.length as u32).to_le_bytes(), *b"BIN\0"].as_flattened())?;
        }
        let mut vertices = Vec::new();
        self.pieces.into_iter().try_for_each(|piece| match piece {
            Piece::Bytes(bytes) => out.write_all(&bytes),
            Piece::Chunk(name) => {
                vertices.clear();
                chunk(name).write_vertices(&mut vertices);
                out.write_all(&vertices)
            }
        })
    }
}
