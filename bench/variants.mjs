// Which variants each scene is measured in, and what they are called.

const BACKENDS = ["webgl2", "webgpu"];

/** Each renderer of a peer, with the back ends on which its idiomatic and its tuned variants run. */
const PEERS = [
  ["three", "WebGLRenderer", ["webgl2"], ["webgl2"]],
  ["three", "WebGPURenderer", ["webgpu"], BACKENDS],
  ["playcanvas", undefined, ["webgl2"], BACKENDS],
  ["babylon", undefined, ["webgl2"], BACKENDS],
];

/** What an expert would try in each scene. */
const TECHNIQUES = {
  town: ["instanced", "merged"],
  "town-mixed": ["merged"],
  movers: ["instanced"],
  physics: ["instanced"],
};

const ENGINE_NAMES = {
  three: "Three.js",
  playcanvas: "PlayCanvas",
  babylon: "Babylon.js",
  trefoil: "Trefoil",
};

/** Trefoil's ordinary project, on each back end. */
export const TREFOIL = BACKENDS.map((backend) => {
  return { engine: "trefoil", variant: "idiomatic", backend, recording: false };
});

/** All of a scene's variants. The first draws the picture that the others are compared with. */
export function variantsOf(scene) {
  const idiomatic = PEERS.flatMap(([engine, renderer, backends]) =>
    backends.map((backend) => ({ engine, variant: "idiomatic", renderer, backend })),
  );
  const tuned = TECHNIQUES[scene].flatMap((technique) =>
    PEERS.flatMap(([engine, renderer, , backends]) =>
      backends.map((backend) => ({ engine, variant: "tuned", technique, renderer, backend })),
    ),
  );
  const columns = TREFOIL.map((it) => ({ ...it, variant: "tuned", technique: "columns" }));
  return [
    ...idiomatic,
    ...tuned,
    ...TREFOIL,
    { ...TREFOIL.at(-1), recording: true },
    ...(scene === "movers" ? columns : []),
  ];
}

/** The words that tell a variant from the others, which are also those that `--only` knows. */
export function wordsOf({ engine, variant, technique, renderer, backend, recording }) {
  return [engine, variant, technique, renderer, backend, recording && "recording"].filter(Boolean);
}

/** `WebGLRenderer` is faster than these, which therefore decide no bar. */
function isSpare({ renderer, variant, backend }) {
  return renderer === "WebGPURenderer" && (variant === "idiomatic" || backend === "webgl2");
}

/**
 * Keeps the variants that match any term of `only`, or without it all that are not spare. A term such
 * as `three+tuned` needs every word.
 */
export function choose(variants, only) {
  if (only === undefined) return variants.filter((variant) => !isSpare(variant));
  const terms = only.split(",").map((term) => term.split("+"));
  const known = new Set(Object.keys(TECHNIQUES).flatMap(variantsOf).flatMap(wordsOf));
  const chosen = variants.filter((variant) =>
    terms.some((term) => term.every((word) => wordsOf(variant).includes(word))),
  );
  if (chosen.length === 0 || !terms.flat().every((word) => known.has(word))) {
    throw new Error(`--only ${only} names no variant. The words are: ${[...known].join(", ")}`);
  }
  return chosen;
}

/** A variant's name for people, without its back end. */
export function titleOf({ engine, variant, technique, renderer, recording }) {
  const isOrdinary = engine === "trefoil" && variant === "idiomatic";
  const name = [ENGINE_NAMES[engine], renderer].filter(Boolean).join(" ");
  const traits = [!isOrdinary && variant, technique, recording && "recording"];
  return [name, ...traits.filter(Boolean)].join(", ");
}
