//! The diagnostic codes of documents. A code never changes its meaning.

/// The file is not UTF-8 text.
pub const ENCODING: &str = "T0101";
/// The file is not JSON.
pub const SYNTAX: &str = "T0102";
/// The file holds merge-conflict markers.
pub const CONFLICT: &str = "T0103";
/// An object has one key twice.
pub const DUPLICATE_KEY: &str = "T0104";
/// A size, depth or count is over its limit.
pub const LIMIT: &str = "T0105";
/// `kind` is missing, or is not the kind that was asked for.
pub const KIND: &str = "T0106";
/// `version` is missing, newer than this engine, or could not be migrated.
pub const VERSION: &str = "T0107";
/// A key of a file or an entity is not part of the format.
pub const UNKNOWN_KEY: &str = "T0108";
/// A part of a file or an entity is missing or has the wrong JSON type.
pub const SHAPE: &str = "T0109";
/// No schema knows a component.
pub const UNKNOWN_COMPONENT: &str = "T0110";
/// Two entities have one id.
pub const DUPLICATE_ID: &str = "T0111";
/// A parent, an override or a field names an entity that does not exist.
pub const MISSING_ENTITY: &str = "T0112";
/// An entity is its own ancestor.
pub const PARENT_CYCLE: &str = "T0113";
/// A prefab contains itself.
pub const PREFAB_CYCLE: &str = "T0114";
/// A prefab does not have exactly one root.
pub const PREFAB_ROOT: &str = "T0115";
/// A command cannot be applied.
pub const COMMAND: &str = "T0116";
/// A file that a document names does not exist.
pub const MISSING_FILE: &str = "T0117";
/// A rotation is far from unit length, as when it was written in degrees.
pub const ROTATION: &str = "T0118";
/// A change cannot be laid over a scene, since what it touches has changed.
pub const CHANGED_SINCE: &str = "T0119";
/// Two sides of a merge give one field different values.
pub const MERGE_VALUE: &str = "T1560";
/// One side of a merge deletes what the other changes.
pub const MERGE_DELETED: &str = "T1561";
/// Two sides of a merge add different entities with one id.
pub const MERGE_ADDED: &str = "T1562";
/// The changes of two sides together break a link between entities.
pub const MERGE_LINK: &str = "T1563";
/// A version that is to be merged cannot be read.
pub const MERGE_UNREADABLE: &str = "T1564";
/// A prefab cannot be made of, applied from or unpacked from that entity.
pub const NOT_A_PREFAB: &str = "T1540";
/// An override refers to an entity outside its instance, and so cannot go into the prefab.
pub const OUTWARD_REFERENCE: &str = "T1541";
