// Havok, where Babylon.js looks for it.

import start from "@babylonjs/havok";

globalThis.HK = await start();
