//! Tells FBX and OBJ from other files, has ufbx parse them, and says why it could not.

use std::borrow::Cow;

use ufbx::{ErrorType, LoadOpts};

use super::{ending, mtl};
use crate::limits::MAX_DEPTH;
use crate::problem::{Problem, Result};
use crate::source::Source;

/// The most that ufbx may hold, in MiB: once for its work, and once for its result.
const MAX_MEBIBYTES: usize = 2047;
/// How much of a file is searched for a line that gives its format away.
const HEAD: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    BinaryFbx,
    AsciiFbx,
    Obj,
}

/// The program that wrote a file, where that changes what its materials mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Blender,
    Maya,
    Other,
}

pub(super) struct Loaded {
    pub scene: ufbx::SceneRoot,
    pub author: Author,
}

impl Kind {
    /// Content decides. The name counts only for an OBJ that begins with very long comments.
    pub fn of(path: &str, file: &[u8]) -> Option<Self> {
        if file.starts_with(b"Kaydara FBX") {
            return Some(Self::BinaryFbx);
        }
        let begins = |text: &str, starts: &[&str]| {
            text.lines().any(|line| starts.iter().any(|it| line.trim_start().starts_with(it)))
        };
        let head = text(&file[..file.len().min(HEAD)]);
        if begins(&head, &["; FBX", "FBXHeaderExtension:"]) {
            return Some(Self::AsciiFbx);
        }
        let is_obj = |text: &str| begins(text, &["v ", "v\t", "mtllib "]);
        let is_named_obj = path.to_ascii_lowercase().ends_with(".obj");
        // Some exporters end the text with a zero.
        let is_text = !head.trim_end_matches('\0').contains('\0');
        (is_text && (is_obj(&head) || is_named_obj && is_obj(&text(file)))).then_some(Self::Obj)
    }
}

/// UTF-8 with line feeds, from what editors and old exporters save: UTF-8, UTF-16 or Latin-1.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().map(|&it| char::from(it)).collect(), Cow::Borrowed),
    };
    if text.contains('\r') && !text.contains('\n') { text.replace('\r', "\n").into() } else { text }
}

pub(super) fn load(
    kind: Kind,
    path: &str,
    file: &[u8],
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> Result<Loaded> {
    if kind == Kind::Obj {
        return load_obj(path, &text(file), source, warnings);
    }
    let text = (kind == Kind::AsciiFbx).then(|| text(file));
    if text.as_deref().is_some_and(|text| !ending::is_whole_fbx(text)) {
        return Err(cut_short());
    }
    let bytes = text.as_deref().map_or(file, str::as_bytes);
    let scene = ufbx::load_memory(bytes, options(ufbx::FileFormat::Fbx))
        .map_err(|error| refusal("FBX", &error))?;
    let author = match scene.metadata.exporter {
        ufbx::Exporter::BlenderBinary | ufbx::Exporter::BlenderAscii => Author::Blender,
        _ if scene.metadata.original_application.name.contains("Maya") => Author::Maya,
        _ => Author::Other,
    };
    Ok(Loaded { scene, author })
}

fn load_obj(
    path: &str,
    obj: &str,
    source: &mut Source,
    warnings: &mut Vec<Problem>,
) -> Result<Loaded> {
    ending::check_obj(obj)?;
    let library = mtl::gather(path, obj, source, warnings);
    let named = mtl::named(obj, "usemtl");
    let parse = |library: &str| {
        let obj_mtl_data = library.as_bytes().into();
        let options = LoadOpts { obj_mtl_data, ..options(ufbx::FileFormat::Obj) };
        ufbx::load_memory(named.as_bytes(), options).map_err(|error| refusal("OBJ", &error))
    };
    let scene = match parse(&library) {
        Err(_) if !library.is_empty() => {
            parse("").inspect(|_| warnings.push(mtl::unusable("its MTL file cannot be parsed")))?
        }
        parsed => parsed?,
    };
    warnings.extend(ending::doubt_obj(obj, &scene));
    let is_blenders = [obj, &library].iter().any(|it| it.trim_start().starts_with("# Blender"));
    Ok(Loaded { scene, author: if is_blenders { Author::Blender } else { Author::Other } })
}

pub(super) fn limited_memory() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MAX_MEBIBYTES << 20, ..Default::default() }
}

fn options<'a>(file_format: ufbx::FileFormat) -> LoadOpts<'a> {
    LoadOpts {
        file_format,
        temp_allocator: limited_memory(),
        result_allocator: limited_memory(),
        node_depth_limit: MAX_DEPTH as u32,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        // ufbx can apply them to vertices, but then leaves the offsets of blend shapes behind.
        geometry_transform_handling: ufbx::GeometryTransformHandling::Preserve,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        // Clamping would give a face of an OBJ that has no normals those of another face.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        ..LoadOpts::default()
    }
}

fn cut_short() -> Problem {
    Problem::corrupt("the FBX file is cut short")
}

pub(super) fn refusal(format: &str, error: &ufbx::Error) -> Problem {
    match error.type_ {
        ErrorType::TruncatedFile | ErrorType::EmptyFile => cut_short(),
        ErrorType::MemoryLimit | ErrorType::OutOfMemory | ErrorType::AllocationLimit => {
            Problem::too_large("MiB of data once it is unpacked", MAX_MEBIBYTES)
        }
        ErrorType::NodeDepthLimit => Problem::too_large("levels of nested nodes", MAX_DEPTH),
        ErrorType::UnsupportedVersion => Problem::unsupported(
            &format!("FBX of version {}", error.info()),
            "Export it as FBX 2020 or older, or as glTF.",
        ),
        ErrorType::Unknown => {
            Problem::corrupt(format!("the {format} data is malformed or cut short"))
        }
        _ => Problem::corrupt(format!("the {format} data cannot be read: {}", error.description)),
    }
}
