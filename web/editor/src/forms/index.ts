// Forms that are made from schemas. They hold no values and make no edits: they say what was asked.

import "./forms.css";

export { AssetPicker, type AssetSort } from "./assets.js";
export { ColorPicker } from "./color.js";
export { arrowOf, type Point, useDrag } from "./drag.js";
export { EntityPicker } from "./entities.js";
export { FieldRows, type FieldRowsProps } from "./rows.js";
export { faultsOf, LiveBanner, useFollowing } from "./staged.js";
export { TextArea } from "./text.js";
export { applyUpdate, clamp, isSame, spelled, type Update, words } from "./values.js";
