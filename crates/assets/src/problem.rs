//! Every way a model, an image or a font can be refused, with its code and its remedy.

use trefoil_core::Diagnostic;

/// The result of any step of cooking.
pub(crate) type Result<T> = std::result::Result<T, Problem>;

/// A diagnostic that does not know its file yet.
#[derive(Debug)]
pub(crate) struct Problem {
    pub code: &'static str,
    cause: String,
    remedy: String,
    line_and_column: Option<(u32, u32)>,
}

impl Problem {
    /// `cause` is a clause, which becomes a sentence here.
    pub fn new(code: &'static str, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        let mut cause = cause.into();
        if let Some(initial) = cause.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        if !cause.ends_with(['.', '?']) {
            cause.push('.');
        }
        Self { code, cause, remedy: remedy.into(), line_and_column: None }
    }

    pub fn unreadable(path: &str, error: &std::io::Error) -> Self {
        Self::new(
            "T0401",
            format!("cannot read \"{path}\": {error}"),
            "Copy the model together with its .bin and texture files, keeping their names and folders.",
        )
    }

    /// `actual` completes "the file is".
    pub fn not_a_model(actual: &str) -> Self {
        Self::new(
            "T0402",
            format!("the file is {actual}, not a glTF 2.0, FBX or OBJ model"),
            "Export or download the model as glTF 2.0 (.glb or .gltf), FBX or OBJ: renaming a file does not convert it.",
        )
    }

    pub fn archive(actual: &str) -> Self {
        let remedy = "Unpack it, and import the folder. A USDZ must be exported again, as glTF.";
        Self { remedy: remedy.to_owned(), ..Self::not_a_model(actual) }
    }

    pub fn lfs_pointer(path: &str) -> Self {
        Self::new(
            "T0403",
            format!("\"{path}\" is a Git LFS pointer, not the file itself"),
            "Install Git LFS and run `git lfs pull`.",
        )
    }

    pub fn corrupt(cause: impl Into<String>) -> Self {
        Self::new(
            "T0404",
            cause,
            "The file is damaged or incomplete: copy, download or export it again.",
        )
    }

    pub fn unsupported(what: &str, remedy: &str) -> Self {
        Self::new("T0405", format!("{what} is not supported yet"), remedy)
    }

    pub fn outside_project(uri: &str) -> Self {
        Self::new(
            "T0406",
            format!("the model refers to \"{uri}\", which is outside the project"),
            "Put that file beside the model and refer to it by a relative path, or export a .glb with everything embedded.",
        )
    }

    pub fn too_large(what: &str, limit: usize) -> Self {
        Self::new(
            "T0407",
            format!("the model has more than {limit} {what}"),
            "Simplify it, or split it into several models.",
        )
    }

    pub fn nothing_to_draw() -> Self {
        Self::new(
            "T0408",
            "the model's default scene has no triangles, so it gives no surface to draw or to collide with",
            "Export it again with its meshes selected.",
        )
    }

    pub fn specular_glossiness() -> Self {
        Self::new(
            "T0409",
            "the model has specular-glossiness textures, which are left out, so its materials are evenly glossy",
            "Export it as metallic-roughness, or convert it with `npx @gltf-transform/cli metalrough IN OUT.glb`.",
        )
    }

    pub fn too_large_to_draw(size: usize, room: usize) -> Self {
        Self::new(
            "T0410",
            format!(
                "the model cannot be drawn: it takes {size} vertices or triangles, and a game has room for {room}"
            ),
            "Simplify it, for example with `npx @gltf-transform/cli simplify IN OUT.glb`.",
        )
    }

    pub fn misnamed(actual: &str, wanted: &str) -> Self {
        Self::new(
            "T0411",
            format!("the file is {actual}, though it is named as {wanted}"),
            format!("Export or download it as {wanted}: renaming a file does not convert it."),
        )
    }

    pub fn oversized(cause: String, remedy: &str) -> Self {
        Self::new("T0412", cause, remedy)
    }

    pub fn too_many_weights(mesh: &str, vertices: usize) -> Self {
        Self::new(
            "T0413",
            format!(
                "{vertices} vertices of mesh {mesh} have more than four bone weights, so the strongest four are kept and renormalised"
            ),
            "If it bends badly, limit the weights to four a vertex and export it again.",
        )
    }

    /// `first` says what was wrong with the first faulty channel, and what became of it.
    pub fn faulty_clip(clip: &str, first: &str, others: usize) -> Self {
        let others = match others {
            0 => String::new(),
            1 => "; one more channel has a fault".to_owned(),
            _ => format!("; {others} more channels have faults"),
        };
        Self::new(
            "T0414",
            format!("in clip {clip}, {first}{others}"),
            "The rest of the model is sound. Export the clip again, with its keys baked.",
        )
    }

    pub fn sheared(node: &str) -> Self {
        Self::new(
            "T0415",
            format!("the matrix of node {node} has a shear, which is left out"),
            "Apply the object's transform before exporting.",
        )
    }

    pub fn bad_correction(cause: &str) -> Self {
        Self::new(
            "T0416",
            format!("the corrections to the humanoid map are not used: {cause}"),
            "Mend `humanoid` in the model's import settings.",
        )
    }

    pub fn hidden_meshes(names: &str) -> Self {
        Self::new(
            "T0417",
            format!("meshes that were hidden in the tool that made the model are drawn: {names}"),
            "Name those that are not wanted in `hide`, in the model's import settings.",
        )
    }

    pub fn skinned_instances(node: &str) -> Self {
        Self::new(
            "T0418",
            format!("node {node} has both a skin and instances, so its mesh is drawn only once"),
            "Export one copy, and place an entity for each: they share a draw.",
        )
    }

    /// The cause as a clause again, for use in another.
    pub fn clause(&self) -> String {
        let mut clause = self.cause.trim_end_matches('.').to_owned();
        if let Some(initial) = clause.get_mut(..1) {
            initial.make_ascii_lowercase();
        }
        clause
    }

    /// Points at a line and column of the model's text.
    pub fn at(self, line: usize, column: usize) -> Self {
        Self { line_and_column: u32::try_from(line).ok().zip(u32::try_from(column).ok()), ..self }
    }

    pub fn into_error(self, file: &str) -> Diagnostic {
        let diagnostic = Diagnostic::error(self.code, self.cause, self.remedy).in_file(file);
        match self.line_and_column {
            Some((line, column)) => diagnostic.at(line, column),
            None => diagnostic,
        }
    }

    pub fn into_warning(self, file: &str) -> Diagnostic {
        Diagnostic::warning(self.code, self.cause, self.remedy).in_file(file)
    }
}

/// Follows one of glTF's indices, which nothing guarantees to be in range.
pub(crate) fn item<'a, T>(items: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| {
        Problem::corrupt(format!("it refers to {kind} {index}, but has only {}", items.len()))
    })
}

/// What messages call a part of a model: its name in quotes, or else its number.
pub(crate) fn label(name: Option<&str>, index: usize) -> String {
    name.filter(|name| !name.is_empty())
        .map_or_else(|| index.to_string(), |name| format!("\"{name}\""))
}
