// What a page's JavaScript allocates, by Chromium's sampling heap profiler, with all that has been
// collected since. Three.js is in files of its own, so a function's file says whose it is.

const SAMPLING_BYTES = 128;

/** Gives the bytes of each owner while `work` runs, and Trefoil's and the scripts' by function. */
export async function profileHeap(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: SAMPLING_BYTES,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await work();
  const { profile } = await session.send("HeapProfiler.stopSampling");
  await session.detach();

  const owners = { trefoil: 0, scripts: 0, three: 0, probe: 0 };
  const functions = new Map();
  const visit = ({ callFrame, selfSize, children }, caller) => {
    if (callFrame.functionName === "coasting") return;
    const at = placeOf(callFrame, caller);
    owners[at.owner] += selfSize;
    if (selfSize > 0 && ["trefoil", "scripts"].includes(at.owner)) {
      functions.set(at.name, (functions.get(at.name) ?? 0) + selfSize);
    }
    for (const child of children) visit(child, at);
  };
  visit(profile.head, { owner: "probe" });
  return { owners, functions: [...functions].sort((one, other) => other[1] - one[1]) };
}

function placeOf({ functionName, url, scriptId, lineNumber }, caller) {
  // What the language's own functions allocate is their caller's.
  if (scriptId === "0") return caller;
  const file = url.split("/").at(-1);
  const name = `${functionName || "(anonymous)"} ${file || "script"}:${lineNumber + 1}`;
  if (file.startsWith("three.") || url.includes("/addons/")) return { owner: "three", name };
  if (/^(http|wasm)/.test(url)) return { owner: "trefoil", name };
  // Evaluated code: a game's scripts if Trefoil calls it, and else the probe and its wrappers.
  return { owner: ["trefoil", "scripts"].includes(caller.owner) ? "scripts" : "probe", name };
}
