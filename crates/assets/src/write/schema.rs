//! Makes materials and samplers conform to glTF's schemas: numbers are brought into their ranges, and
//! members that are unknown, misplaced or of the wrong type are left out.

use serde_json::Value;

use self::Kind::{Extras, Flag, Index, Number, Numbers, OneOf, Record, Slot, Text, Word};
use crate::slots::{self, Object};

type Members = &'static [(&'static str, Kind)];

enum Kind {
    Extras,
    Flag,
    Text,
    Word(&'static [&'static str]),
    OneOf(&'static [u64]),
    /// A whole number below this.
    Index(u64),
    /// From the first to the second.
    Number(f64, f64),
    /// This many of those.
    Numbers(usize, f64, f64),
    Record(Members),
    /// Names a texture, and may have these members too.
    Slot(Members),
}

const MOST: f64 = f32::MAX as f64;
const SHARE: Kind = Number(0.0, 1.0);
const AMOUNT: Kind = Number(0.0, MOST);
const SIGNED: Kind = Number(-MOST, MOST);
const PAIR: Kind = Numbers(2, -MOST, MOST);
const COLOR: Kind = Numbers(3, 0.0, 1.0);
const TEXTURE: Kind = Slot(&[]);
const NORMALS: Kind = Slot(&[("scale", SIGNED)]);
const UV_SET: Kind = Index(8);
const WRAP: Kind = OneOf(&[10497, 33071, 33648]);

const SAMPLER: Members = &[
    ("magFilter", OneOf(&[9728, 9729])),
    ("minFilter", OneOf(&[9728, 9729, 9984, 9985, 9986, 9987])),
    ("wrapS", WRAP),
    ("wrapT", WRAP),
];

const TRANSFORM: Members =
    &[("offset", PAIR), ("rotation", SIGNED), ("scale", PAIR), ("texCoord", UV_SET)];

const SLOT: Members = &[
    ("index", Index(u64::MAX)),
    ("texCoord", UV_SET),
    ("extensions", Record(&[("KHR_texture_transform", Record(TRANSFORM))])),
];

const METALLIC_ROUGHNESS: Members = &[
    ("baseColorFactor", Numbers(4, 0.0, 1.0)),
    ("baseColorTexture", TEXTURE),
    ("metallicFactor", SHARE),
    ("roughnessFactor", SHARE),
    ("metallicRoughnessTexture", TEXTURE),
];

const MATERIAL: Members = &[
    ("name", Text),
    ("pbrMetallicRoughness", Record(METALLIC_ROUGHNESS)),
    ("normalTexture", NORMALS),
    ("occlusionTexture", Slot(&[("strength", SHARE)])),
    ("emissiveTexture", TEXTURE),
    ("emissiveFactor", COLOR),
    ("alphaMode", Word(&["OPAQUE", "MASK", "BLEND"])),
    ("alphaCutoff", AMOUNT),
    ("doubleSided", Flag),
    ("extensions", Record(EXTENSIONS)),
    ("extras", Extras),
];

#[rustfmt::skip]
const EXTENSIONS: Members = &[
    ("EXT_materials_bump", Record(&[("bumpFactor", SIGNED), ("bumpTexture", TEXTURE)])),
    ("KHR_materials_anisotropy", Record(&[
        ("anisotropyStrength", SHARE), ("anisotropyRotation", SIGNED), ("anisotropyTexture", TEXTURE),
    ])),
    ("KHR_materials_clearcoat", Record(&[
        ("clearcoatFactor", SHARE), ("clearcoatTexture", TEXTURE),
        ("clearcoatRoughnessFactor", SHARE), ("clearcoatRoughnessTexture", TEXTURE),
        ("clearcoatNormalTexture", NORMALS),
    ])),
    ("KHR_materials_diffuse_transmission", Record(&[
        ("diffuseTransmissionFactor", SHARE), ("diffuseTransmissionTexture", TEXTURE),
        ("diffuseTransmissionColorFactor", COLOR), ("diffuseTransmissionColorTexture", TEXTURE),
    ])),
    ("KHR_materials_dispersion", Record(&[("dispersion", AMOUNT)])),
    ("KHR_materials_emissive_strength", Record(&[("emissiveStrength", AMOUNT)])),
    ("KHR_materials_ior", Record(&[("ior", Number(1.0, MOST))])),
    ("KHR_materials_iridescence", Record(&[
        ("iridescenceFactor", SHARE), ("iridescenceTexture", TEXTURE),
        ("iridescenceIor", Number(1.0, MOST)), ("iridescenceThicknessTexture", TEXTURE),
        ("iridescenceThicknessMinimum", AMOUNT), ("iridescenceThicknessMaximum", AMOUNT),
    ])),
    ("KHR_materials_sheen", Record(&[
        ("sheenColorFactor", COLOR), ("sheenColorTexture", TEXTURE),
        ("sheenRoughnessFactor", SHARE), ("sheenRoughnessTexture", TEXTURE),
    ])),
    ("KHR_materials_specular", Record(&[
        ("specularFactor", SHARE), ("specularTexture", TEXTURE),
        ("specularColorFactor", Numbers(3, 0.0, MOST)), ("specularColorTexture", TEXTURE),
    ])),
    ("KHR_materials_transmission", Record(&[
        ("transmissionFactor", SHARE), ("transmissionTexture", TEXTURE),
    ])),
    ("KHR_materials_unlit", Record(&[])),
    ("KHR_materials_volume", Record(&[
        ("thicknessFactor", AMOUNT), ("thicknessTexture", TEXTURE),
        ("attenuationDistance", Number(1e-9, MOST)), ("attenuationColor", COLOR),
    ])),
];

/// A valid material that says all that can be understood of this one.
pub(super) fn conform(material: &Object) -> Object {
    let mut material = keep(material, &[MATERIAL]);
    if material.get("alphaMode").is_none_or(|mode| mode != "MASK") {
        material.shift_remove("alphaCutoff");
    }
    material
}

pub(super) fn conform_sampler(sampler: &Object) -> Object {
    keep(sampler, &[SAMPLER])
}

fn keep(object: &Object, members: &[Members]) -> Object {
    let members = members.iter().copied().flatten();
    let kept = members
        .filter_map(|(name, kind)| Some(((*name).to_owned(), kind.fit(object.get(*name)?)?)));
    kept.filter(|(name, value)| {
        name != "extensions" || value.as_object().is_some_and(|it| !it.is_empty())
    })
    .collect()
}

impl Kind {
    fn fit(&self, value: &Value) -> Option<Value> {
        let only_if = |fits: bool| fits.then(|| value.clone());
        match *self {
            Extras => only_if(value.is_object()),
            Flag => only_if(value.is_boolean()),
            Text => only_if(value.is_string()),
            Word(words) => only_if(words.contains(&value.as_str()?)),
            OneOf(codes) => only_if(codes.contains(&value.as_u64()?)),
            Index(end) => only_if(value.as_u64()? < end),
            Number(min, max) => {
                let number = value.as_f64()?;
                only_if((min..=max).contains(&number))
                    .or_else(|| Some(number.clamp(min, max).into()))
            }
            Numbers(count, min, max) => {
                let numbers = value.as_array()?.get(..count)?;
                numbers.iter().map(|number| Number(min, max).fit(number)).collect()
            }
            Record(members) => Some(keep(value.as_object()?, &[members]).into()),
            Slot(members) => {
                let slot = keep(value.as_object()?, &[SLOT, members]);
                slots::texture(&slot).map(|_| slot.into())
            }
        }
    }
}
