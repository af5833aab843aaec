//! Writes small ASCII FBX files.

use std::fmt::{Display, Write};

use glam::{Mat4, Vec3};
use trefoil_assets::scene::Scene;

pub const PATH: &str = "assets/pack/models/thing.fbx";
pub const ROOT: u32 = 0;
/// A key's flags.
pub const STEP: u32 = 2;
pub const LINEAR: u32 = 4;

const TICKS_PER_SECOND: f64 = 46_186_158_000.0;

/// Properties, as names and values.
pub type Props<'a> = [(&'a str, &'a str)];

pub struct Fbx {
    settings: String,
    objects: String,
    connections: String,
    last_id: u32,
}

impl Fbx {
    pub fn new(settings: &Props) -> Self {
        let (objects, connections) = Default::default();
        Self { settings: props(settings), objects, connections, last_id: 100 }
    }

    pub fn in_metres() -> Self {
        Self::new(&[("UnitScaleFactor", "100")])
    }

    /// `head` is the kind, the name and the subtype, such as `Model Hips LimbNode`.
    pub fn add(&mut self, head: &str, body: &str, parent: u32) -> u32 {
        let mut words = head.split(' ');
        let [kind, name, subtype] = std::array::from_fn(|_| words.next().unwrap_or_default());
        self.last_id += 1;
        let id = self.last_id;
        writeln!(self.objects, "{kind}: {id}, \"{kind}::{name}\", \"{subtype}\" {{\n{body}}}")
            .unwrap();
        if parent != ROOT || kind == "Model" {
            self.link(id, parent, "");
        }
        id
    }

    pub fn link(&mut self, from: u32, to: u32, property: &str) {
        self.connections += &match property {
            "" => format!("C: \"OO\",{from},{to}\n"),
            _ => format!("C: \"OP\",{from},{to},\"{property}\"\n"),
        };
    }

    /// A node with an attribute of this type, such as `LimbNode` or `Light`.
    pub fn node(&mut self, name: &str, kind: &str, properties: &Props, parent: u32) -> u32 {
        let node = self.add(&format!("Model {name} {kind}"), &props(properties), parent);
        self.add(&format!("NodeAttribute {name} {kind}"), "", node);
        node
    }

    /// A node with the unit square of the XY plane, which faces +Z. Gives it and its geometry.
    pub fn square(&mut self, properties: &Props, parent: u32) -> (u32, u32) {
        let node = self.add("Model Square Mesh", &props(properties), parent);
        let body = format!(
            "{}{}LayerElementUV: 0 {{\nMappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\n{}}}\n",
            array("Vertices", &[0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]),
            array("PolygonVertexIndex", &[0, 1, 2, -4]),
            array("UV", &[0, 0, 1, 0, 1, 1, 0, 1]),
        );
        (node, self.add("Geometry Square Mesh", &body, node))
    }

    pub fn material(&mut self, properties: &Props, node: u32) -> u32 {
        self.add("Material Paint", &format!("ShadingModel: \"phong\"\n{}", props(properties)), node)
    }

    pub fn texture(&mut self, file: &str, properties: &Props, material: u32, slot: &str) -> u32 {
        let body = format!("RelativeFilename: \"{file}\"\n{}", props(properties));
        let texture = self.add("Texture Map", &body, ROOT);
        self.link(texture, material, slot);
        texture
    }

    /// Binds vertices to a bone that was `at` this point, and not turned.
    pub fn cluster(&mut self, skin: u32, bone: u32, at: Vec3, vertices: &[u32], weight: f32) {
        let moved = |by| Mat4::from_translation(by).to_cols_array();
        let body = array("Indexes", vertices)
            + &array("Weights", &vec![weight; vertices.len()])
            + &array("Transform", &moved(-at))
            + &array("TransformLink", &moved(at));
        let cluster = self.add("Deformer Cluster Cluster", &body, skin);
        self.link(bone, cluster, "");
    }

    /// Gives the take and its first layer.
    pub fn take(&mut self, name: &str, start: f64, end: f64) -> (u32, u32) {
        let [start, end] = [start, end].map(|time| ticks(time).to_string());
        let span = props(&[("LocalStart", &start), ("LocalStop", &end)]);
        let take = self.add(&format!("AnimationStack {name}"), &span, ROOT);
        (take, self.add("AnimationLayer Base", "", take))
    }

    /// `driven` is a property and its part, such as `Lcl Translation|X`.
    pub fn curve(&mut self, layer: u32, of: u32, driven: &str, flags: u32, keys: &[(f64, f32)]) {
        let (property, part) = driven.split_once('|').unwrap();
        let group = self.add("AnimationCurveNode Curves", "", layer);
        self.link(group, of, property);
        let (times, values): (Vec<_>, Vec<_>) = keys.iter().map(|it| (ticks(it.0), it.1)).unzip();
        let body = array("KeyTime", &times)
            + &array("KeyValueFloat", &values)
            + &array("KeyAttrFlags", &[flags])
            + &array("KeyAttrDataFloat", &[0; 4])
            + &array("KeyAttrRefCount", &[keys.len()]);
        let curve = self.add("AnimationCurve Curve", &body, ROOT);
        self.link(curve, group, &format!("d|{part}"));
    }

    pub fn text(&self) -> String {
        let Self { settings, objects, connections, .. } = self;
        format!(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nGlobalSettings: {{\n{settings}}}\nObjects: {{\n{objects}}}\nConnections: {{\n{connections}}}\n"
        )
    }

    #[track_caller]
    pub fn scene(&self) -> Scene {
        super::clean(&[(PATH, self.text().as_bytes())])
    }
}

fn ticks(seconds: f64) -> i64 {
    (seconds * TICKS_PER_SECOND) as i64
}

pub fn array(name: &str, values: &[impl Display]) -> String {
    let list: Vec<String> = values.iter().map(ToString::to_string).collect();
    format!("{name}: *{} {{\na: {}\n}}\n", list.len(), list.join(","))
}

pub fn props(all: &Props) -> String {
    let line = |(name, value): &(&str, &str)| format!("P: \"{name}\", \"\", \"\", \"A\",{value}\n");
    format!("Properties70: {{\n{}}}\n", all.iter().map(line).collect::<String>())
}
