//! The triangles of a `.glb` file, as far as levelsmith uses that format.

use std::io::Cursor;
use std::rc::Rc;

use anyhow::{Context, Result};
use serde_json::Value;

use super::Xyz;

pub struct Triangle {
    pub places: [Xyz; 3],
    pub normal: Xyz,
    pub uvs: [[f32; 2]; 3],
    pub paint: Rc<Paint>,
}

pub struct Paint {
    pub colour: Xyz,
    pub glow: Xyz,
    /// A square of grey.
    texture: Vec<u8>,
}

impl Paint {
    pub fn shade(&self, uv: [f32; 2]) -> f32 {
        let side = self.texture.len().isqrt();
        let [x, y] = uv.map(|along| (along.rem_euclid(1.0) * side as f32) as usize % side);
        let grey = f32::from(self.texture[y * side + x]) / 255.0;
        grey * grey
    }
}

struct File<'a> {
    json: Value,
    bytes: &'a [u8],
}

fn whole(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

fn numbers<const N: usize>(list: &Value) -> [f32; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap_or(0.0) as f32)
}

fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn triangles(glb: &[u8]) -> Result<Vec<Triangle>> {
    let (text, rest) = glb[20..].split_at(u32::from_le_bytes(glb[12..16].try_into()?) as usize);
    let file = File { json: serde_json::from_slice(text)?, bytes: &rest[8..] };
    let paints = members(&file.json["materials"]).map(|material| file.paint(material).map(Rc::new));
    let (paints, mut triangles) = (paints.collect::<Result<Vec<_>>>()?, Vec::new());
    for floor in members(&file.json["scenes"][0]["nodes"]).map(|index| file.get("nodes", index)) {
        let nodes = members(&floor["children"]).map(|index| file.get("nodes", index));
        for node in nodes.filter(|node| node["mesh"].is_u64()) {
            let [storey, origin] = [floor, node].map(|node| numbers::<3>(&node["translation"]));
            // Nodes turn only about the upright axis.
            let [_, sine, _, cosine] = numbers(&node["rotation"]);
            let (sine, cosine) = (2.0 * sine * cosine, 1.0 - 2.0 * sine * sine);
            let turned = |[x, y, z]: Xyz| [cosine * x + sine * z, y, cosine * z - sine * x];
            let placed =
                |at: Xyz| [0, 1, 2].map(|axis| storey[axis] + origin[axis] + turned(at)[axis]);
            for part in members(&file.get("meshes", &node["mesh"])["primitives"]) {
                let [places, normals, uvs] =
                    ["POSITION", "NORMAL", "TEXCOORD_0"].map(|name| &part["attributes"][name]);
                for first in
                    (0..whole(&file.get("accessors", &part["indices"])["count"])).step_by(3)
                {
                    let corners = [0, 1, 2].map(|step| {
                        usize::from(u16::from_le_bytes(
                            file.element(&part["indices"], first + step).as_chunks().0[0],
                        ))
                    });
                    triangles.push(Triangle {
                        places: corners.map(|corner| placed(file.floats(places, corner))),
                        normal: turned(file.floats(normals, corners[0])),
                        uvs: corners.map(|corner| {
                            if uvs.is_null() { [0.0; 2] } else { file.floats(uvs, corner) }
                        }),
                        paint: paints[whole(&part["material"])].clone(),
                    });
                }
            }
        }
    }
    Ok(triangles)
}

impl File<'_> {
    fn get(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][whole(index)]
    }

    /// The bytes from one element of an accessor on. Only indices have no stride.
    fn element(&self, accessor: &Value, index: usize) -> &[u8] {
        let accessor = self.get("accessors", accessor);
        let view = self.get("bufferViews", &accessor["bufferView"]);
        let start = whole(&view["byteOffset"]) + whole(&accessor["byteOffset"]);
        &self.bytes[start + index * whole(&view["byteStride"]).max(size_of::<u16>())..]
    }

    fn floats<const N: usize>(&self, accessor: &Value, index: usize) -> [f32; N] {
        let (words, _) = self.element(accessor, index).as_chunks();
        std::array::from_fn(|part| f32::from_le_bytes(words[part]))
    }

    fn paint(&self, material: &Value) -> Result<Paint> {
        let (surface, mut texture) = (&material["pbrMetallicRoughness"], vec![u8::MAX]);
        if let Some(used) = surface.get("baseColorTexture") {
            let image = self.get("images", &self.get("textures", &used["index"])["source"]);
            let start = whole(&self.get("bufferViews", &image["bufferView"])["byteOffset"]);
            let mut reader = png::Decoder::new(Cursor::new(&self.bytes[start..])).read_info()?;
            texture.resize(reader.output_buffer_size().context("the texture is too large")?, 0);
            reader.next_frame(&mut texture)?;
        }
        Ok(Paint {
            colour: numbers(&surface["baseColorFactor"]),
            glow: numbers(&material["emissiveFactor"]),
            texture,
        })
    }
}
