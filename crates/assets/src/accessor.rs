//! Decodes accessors: dense, interleaved, sparse and quantised.
//!
//! Every accessor is checked against its buffer view up front, even those that only the presenter
//! reads, so a damaged model is refused here and never half-drawn.

use crate::gltf::{self, Gltf};
use crate::pack::Pack;
use crate::problem::{Problem, Result, item};

/// The most elements in one accessor. One without a buffer view could claim any number.
const MAX_ELEMENTS: usize = 30_000_000;

/// The checked accessors of a model.
pub(crate) struct Accessors<'a>(Vec<Accessor<'a>>);

struct Accessor<'a> {
    count: usize,
    /// Numbers in each element.
    width: usize,
    normalized: bool,
    /// Absent when all elements start as zero.
    dense: Option<Array<'a>>,
    /// Which elements are replaced, and by what.
    sparse: Option<(Array<'a>, Array<'a>)>,
}

/// Strided elements that are known to lie within `bytes`.
struct Array<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    number: Number,
}

#[derive(Clone, Copy)]
enum Number {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl<'a> Accessors<'a> {
    pub fn check(gltf: &Gltf, pack: &'a Pack) -> Result<Self> {
        let checked = gltf.accessors.iter().enumerate();
        let checked = checked.map(|(index, accessor)| Accessor::check(index, accessor, gltf, pack));
        checked.collect::<Result<_>>().map(Self)
    }

    /// The number of elements in an accessor.
    pub fn count(&self, index: usize) -> Result<usize> {
        Ok(item(&self.0, index, "accessor")?.count)
    }

    /// Reads elements of `N` numbers, undoing normalisation.
    pub fn floats<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>> {
        self.read(index, |value| value as f32)
    }

    /// Reads elements of `N` vertex or joint indices.
    pub fn indices<const N: usize>(&self, index: usize) -> Result<Vec<[u32; N]>> {
        self.read(index, |value| value as u32)
    }

    fn read<T: Copy, const N: usize>(
        &self,
        index: usize,
        convert: fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let accessor = item(&self.0, index, "accessor")?;
        if accessor.width != N {
            return Err(Problem::corrupt(format!(
                "accessor {index} has {} numbers an element where {N} are needed",
                accessor.width
            )));
        }
        let element = |array: &Array, row: usize| {
            std::array::from_fn(|column| convert(array.get(row, column, accessor.normalized)))
        };
        let mut elements = match &accessor.dense {
            Some(array) => (0..array.count).map(|row| element(array, row)).collect(),
            None => vec![[convert(0.0); N]; accessor.count],
        };
        if let Some((targets, values)) = &accessor.sparse {
            for row in 0..targets.count {
                let target = targets.get(row, 0, false) as usize;
                item(&elements, target, "sparse element")?;
                elements[target] = element(values, row);
            }
        }
        Ok(elements)
    }
}

impl<'a> Accessor<'a> {
    fn check(index: usize, json: &gltf::Accessor, gltf: &Gltf, pack: &'a Pack) -> Result<Self> {
        let corrupt = |cause: &str| Problem::corrupt(format!("accessor {index} {cause}"));
        if json.count > MAX_ELEMENTS {
            return Err(Problem::too_large("elements in an accessor", MAX_ELEMENTS));
        }
        let width = match json.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" | "MAT2" => 4,
            "MAT3" => 9,
            "MAT4" => 16,
            _ => return Err(corrupt("has an unknown type")),
        };
        let array = |view: usize, offset: usize, code: u32, width: usize, count: usize| {
            let number = Number::from_code(code);
            let number = number.ok_or_else(|| corrupt("has an unknown component type"))?;
            let size = width * number.size();
            let stride = item(&gltf.buffer_views, view, "buffer view")?.byte_stride;
            let stride = stride.unwrap_or(0).max(size);
            let length = count
                .checked_sub(1)
                .map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
            let bytes = pack.view(view)?.get(offset..offset.saturating_add(length));
            Ok(Array {
                bytes: bytes.ok_or_else(|| corrupt("reaches past the end of its buffer view"))?,
                count,
                stride,
                number,
            })
        };
        let code = json.component_type;
        let dense =
            json.buffer_view.map(|view| array(view, json.byte_offset, code, width, json.count));
        let sparse = json.sparse.as_ref().map(|sparse| {
            let part = |part: &gltf::SparseArray, code, width| {
                array(part.buffer_view, part.byte_offset, code, width, sparse.count)
            };
            let index_code = sparse.indices.component_type.unwrap_or_default();
            Ok((part(&sparse.indices, index_code, 1)?, part(&sparse.values, code, width)?))
        });
        Ok(Self {
            count: json.count,
            width,
            normalized: json.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }
}

impl Array<'_> {
    /// One number, as the only type that holds all of glTF's exactly.
    fn get(&self, row: usize, column: usize, normalized: bool) -> f64 {
        let b = &self.bytes[row * self.stride + column * self.number.size()..];
        let (value, one): (f64, f64) = match self.number {
            Number::I8 => (b[0].cast_signed().into(), i8::MAX.into()),
            Number::U8 => (b[0].into(), u8::MAX.into()),
            Number::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
            Number::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
            Number::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            Number::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        };
        if normalized { (value / one).max(-1.0) } else { value }
    }
}

impl Number {
    fn from_code(code: u32) -> Option<Self> {
        Some(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return None,
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}
