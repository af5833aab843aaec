// The kit that every panel is built from. Any element gets a tip from `data-tip`, with a shortcut
// from `data-keys`. The colours and sizes are the tokens of theme.css.

import "./theme.css";

export * from "./arithmetic.js";
export * from "./buttons.js";
export * from "./dialogs.js";
export * from "./fields.js";
export * from "./keys.js";
export * from "./layout.js";
export * from "./menus.js";
export * from "./number.js";
export * from "./picker.js";
export * from "./problems.js";
