import "./features/index.js";
