// Dark or light. The tokens in ui/theme.css follow it.

import { preference } from "./preferences.js";

export const theme = preference<{ name: "dark" | "light" }>("theme", { name: "dark" });
