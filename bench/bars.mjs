// Prints a drawn scene's figures, and how Trefoil stands against its first and second bars.

import { printProfile } from "./profile.mjs";
import { printBar, printTable, whole } from "./report.mjs";
import { printErrors } from "./run.mjs";
import { choose, titleOf, variantsOf } from "./variants.mjs";

/** Prints the rows of one scene, then the bars for each of Trefoil's variants that records nothing. */
export function printDrawing(scene, { rows, hashes, profiles }) {
  for (const profile of profiles) printProfile(profile);
  console.log(`\n${scene}, main-thread ms a frame on ${rows[0].gpu}`);
  printTable([
    ["", "", "", "median", "p95", "draws", "triangles", "picture ±"],
    ...rows.map((row) => [
      titleOf(row),
      row.backend,
      "",
      row.medianMs.toFixed(2),
      row.p95Ms.toFixed(2),
      whole(row.draws),
      whole(row.triangles),
      row.pictureDifference?.toFixed(1) ?? "unseen",
    ]),
  ]);
  printErrors(rows);
  const sound = rows.filter(({ errors }) => !errors);
  const peers = sound.filter(({ engine }) => engine !== "trefoil");
  if (peers.length < choose(variantsOf(scene)).filter((it) => it.engine !== "trefoil").length) {
    console.log("Some peers are left out, so the bars are held only against the others.");
  }
  peers.sort((a, b) => a.medianMs - b.medianMs);
  for (const own of sound.filter(({ engine, recording }) => engine === "trefoil" && !recording)) {
    console.log(`${titleOf(own)} on ${own.backend}`);
    if (scene === "physics") {
      printShare("second", own, peers[0], 1);
    } else {
      printFirstBars(scene, own, peers);
      printSecondBar(own, peers);
    }
  }
  if (hashes.length > 0) console.log("Trefoil's hash");
  for (const { backend, recording, tick, hash, native } of hashes) {
    const figure = `second: ${hash} at tick ${tick} on ${backend}${recording ? ", recording" : ""}`;
    printBar(hash === native, figure, `${native}, the native run's`);
  }
}

/** `peers` are in order, from the fastest. */
function printFirstBars(scene, own, peers) {
  const three = peers.filter(({ engine }) => engine === "three");
  const idiomatic = three.find((it) => it.variant === "idiomatic" && it.backend === "webgl2");
  const alike = three.filter((it) => it.variant === "tuned" && it.backend === own.backend);
  const [tuned] = alike;
  if (idiomatic) {
    const faster = idiomatic.medianMs / own.medianMs;
    printBar(faster >= 10, `first: ${faster.toFixed(1)}× as fast as ${titleOf(idiomatic)}`, "10×");
  }
  printShare("first", own, tuned, 1);
  if (tuned && scene !== "movers") {
    const drawn = own.triangles / tuned.triangles;
    printBar(drawn <= 1 / 3, `first: ${drawn.toFixed(2)} of its triangles`, "0.33");
  }
  printInstanced(own, alike, tuned);
}

function printSecondBar(own, peers) {
  const fastest = peers.find(({ variant }) => variant === "tuned");
  printShare("second", own, fastest, 0.5);
  printInstanced(own, peers, fastest);
}

/** Merged geometry is quick at a price in memory and in freedom, so instancing is shown as well. */
function printInstanced(own, peers, fastest) {
  const instanced = peers.find(({ technique }) => technique === "instanced");
  if (!instanced || instanced === fastest) return;
  const drawn = (own.triangles / instanced.triangles).toFixed(2);
  console.log(`          and ${shareOf(own, instanced)}, with ${drawn} of its triangles`);
}

function printShare(rank, own, peer, most) {
  if (!peer) return;
  printBar(own.medianMs / peer.medianMs <= most, `${rank}: ${shareOf(own, peer)}`, String(most));
}

function shareOf(own, peer) {
  const share = (own.medianMs / peer.medianMs).toFixed(2);
  return `${share} of the time of ${titleOf(peer)}, on ${peer.backend}`;
}
