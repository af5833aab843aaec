//! Decodes accessors: dense, interleaved, sparse and quantised.

use bytemuck::Pod;

use super::buffers::Buffers;
use super::json::{self, SparseArray};
use crate::problem::{Problem, Result, item};

/// The most elements in one accessor. One without a buffer view could claim any number.
pub(super) const MAX_ELEMENTS: usize = 30_000_000;
/// The most vertices, indices or instances that are taken for zeros where the file holds none.
const MAX_UNSTORED: usize = 65_536;

/// Strided elements that are known to lie within `bytes`.
struct Array<'a> {
    bytes: &'a [u8],
    /// Numbers in each element.
    width: usize,
    stride: usize,
    number: Number,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

/// What numbers are decoded into.
trait Scalar: Pod {
    /// The component type that has the very same bytes.
    const SAME: Number;
    fn from_whole(value: i64) -> Self;
    fn from_float(value: f32) -> Self;
}

impl Scalar for f32 {
    const SAME: Number = Number::F32;
    fn from_whole(value: i64) -> Self {
        value as Self
    }
    fn from_float(value: f32) -> Self {
        value
    }
}

impl Scalar for u32 {
    const SAME: Number = Number::U32;
    fn from_whole(value: i64) -> Self {
        value as Self
    }
    fn from_float(value: f32) -> Self {
        value as Self
    }
}

impl Buffers<'_> {
    /// The number of elements in an accessor.
    pub fn count(&self, index: usize) -> Result<usize> {
        match item(&self.gltf.accessors, index, "accessor")?.count {
            count @ ..=MAX_ELEMENTS => Ok(count),
            _ => Err(Problem::too_large("elements in an accessor", MAX_ELEMENTS)),
        }
    }

    /// Refuses an accessor that claims far more elements than the file holds. That is normal for the
    /// offsets of a morph, but of vertices it only makes work.
    pub fn check_stored(&self, index: usize) -> Result<()> {
        let json = item(&self.gltf.accessors, index, "accessor")?;
        let bytes = json.buffer_view.map(|view| self.view(view)).transpose()?.unwrap_or_default();
        let stored = bytes.len().max(json.sparse.as_ref().map_or(0, |sparse| sparse.count));
        if json.count.saturating_sub(stored) > MAX_UNSTORED {
            let cause = format!("claims {} elements, which the file does not hold", json.count);
            return Err(corrupt(index, &cause));
        }
        Ok(())
    }

    /// The numbers in each element of an accessor.
    pub fn width(&self, index: usize) -> Result<usize> {
        Ok(match item(&self.gltf.accessors, index, "accessor")?.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => return Err(corrupt(index, "has a type that nothing in a model can have")),
        })
    }

    /// Reads elements that are made of floats, undoing normalisation.
    pub fn floats<T: Pod>(&self, index: usize) -> Result<Vec<T>> {
        let mut elements = self.zeroed(index)?;
        let numbers = bytemuck::cast_slice_mut(&mut elements);
        let number = self.decode::<f32>(index, numbers)?;
        if self.gltf.accessors[index].normalized {
            number.normalize(numbers);
        }
        Ok(elements)
    }

    /// Reads the indices of vertices.
    pub fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let mut indices = self.zeroed(index)?;
        self.decode::<u32>(index, &mut indices)?;
        Ok(indices)
    }

    /// Room for an accessor's elements, if they are as wide as `T`.
    fn zeroed<T: Pod>(&self, index: usize) -> Result<Vec<T>> {
        let (count, width, wanted) = (self.count(index)?, self.width(index)?, size_of::<T>() / 4);
        if width != wanted {
            let cause = format!("has {width} numbers an element where {wanted} are needed");
            return Err(corrupt(index, &cause));
        }
        self.spend(count * size_of::<T>())?;
        Ok(bytemuck::zeroed_vec(count))
    }

    /// Fills `numbers`, and says what they were stored as.
    fn decode<S: Scalar>(&self, index: usize, numbers: &mut [S]) -> Result<Number> {
        let (json, width) = (&self.gltf.accessors[index], self.width(index)?);
        let number = Number::from_code(index, json.component_type)?;
        if let Some(view) = json.buffer_view {
            self.array(index, (view, json.byte_offset), number, width, json.count)?.decode(numbers);
        }
        if let Some(json::Sparse { count, indices, values }) = &json.sparse {
            if *count > json.count {
                return Err(corrupt(index, "replaces more elements than it has"));
            }
            let start = |part: &SparseArray| (part.buffer_view, part.byte_offset);
            let row_number = Number::from_code(index, indices.component_type.unwrap_or_default())?;
            let (mut rows, mut replaced) = (vec![0_u32; *count], vec![S::zeroed(); count * width]);
            self.array(index, start(indices), row_number, 1, *count)?.decode(&mut rows);
            self.array(index, start(values), number, width, *count)?.decode(&mut replaced);
            for (row, element) in rows.into_iter().zip(replaced.chunks_exact(width)) {
                let target = numbers.chunks_exact_mut(width).nth(row as usize);
                let missing = || corrupt(index, &format!("replaces element {row}, which it lacks"));
                target.ok_or_else(missing)?.copy_from_slice(element);
            }
        }
        Ok(number)
    }

    fn array(
        &self,
        accessor: usize,
        (view, offset): (usize, usize),
        number: Number,
        width: usize,
        count: usize,
    ) -> Result<Array<'_>> {
        let (bytes, size) = (self.view(view)?, width * number.size());
        let stride = self.gltf.buffer_views[view].byte_stride.unwrap_or(0).max(size);
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset..offset.saturating_add(length));
        let bytes =
            bytes.ok_or_else(|| corrupt(accessor, "reaches past the end of its buffer view"))?;
        Ok(Array { bytes, width, stride, number })
    }
}

fn corrupt(accessor: usize, cause: &str) -> Problem {
    Problem::corrupt(format!("accessor {accessor} {cause}"))
}

impl Array<'_> {
    fn decode<S: Scalar>(&self, into: &mut [S]) {
        // Like glTF, every target is little-endian.
        if self.number == S::SAME && self.bytes.len() == size_of_val(into) {
            return bytemuck::cast_slice_mut(into).copy_from_slice(self.bytes);
        }
        match self.number {
            Number::I8 => self.convert(into, |it| S::from_whole(i8::from_le_bytes(it).into())),
            Number::U8 => self.convert(into, |it| S::from_whole(u8::from_le_bytes(it).into())),
            Number::I16 => self.convert(into, |it| S::from_whole(i16::from_le_bytes(it).into())),
            Number::U16 => self.convert(into, |it| S::from_whole(u16::from_le_bytes(it).into())),
            Number::U32 => self.convert(into, |it| S::from_whole(u32::from_le_bytes(it).into())),
            Number::F32 => self.convert(into, |it| S::from_float(f32::from_le_bytes(it))),
        }
    }

    fn convert<S, const SIZE: usize>(&self, into: &mut [S], convert: impl Fn([u8; SIZE]) -> S) {
        for (element, row) in into.chunks_exact_mut(self.width).zip(self.bytes.chunks(self.stride))
        {
            for (number, bytes) in element.iter_mut().zip(row.as_chunks().0) {
                *number = convert(*bytes);
            }
        }
    }
}

impl Number {
    /// Maps whole numbers of this type to the range from -1 or 0 to 1.
    pub fn normalize(self, numbers: &mut [f32]) {
        let one: f32 = match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 | Self::F32 => return,
        };
        for number in numbers {
            *number = (*number / one).max(-1.0);
        }
    }

    fn from_code(accessor: usize, code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(corrupt(accessor, "has an unknown component type")),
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
