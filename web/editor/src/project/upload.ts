// Sends files to the server's scratch folder, one request each, and waits out a lost link.

import type { Problem } from "@trefoil/runtime/internal";
import { Refused } from "../api/messages.js";
import { type Link, refusal } from "./link.js";

/** The server's own limit. It is looked at here too, to spare the wait for a refusal. */
const MAX_FILE_BYTES = 512 << 20;
/** How often one file may fail to arrive, and the pause in which a lost link gets noticed. */
const MAX_TRIES = 4;
const PAUSE_MS = 250;

type Sent = { path: string; content: Blob };

let batches = 0;

export async function upload(link: Link, files: readonly Sent[]): Promise<string> {
  const large = files.find(({ content }) => content.size > MAX_FILE_BYTES);
  if (large) {
    const cause = `"${large.path}" is larger than ${MAX_FILE_BYTES >> 20} MiB.`;
    throw refusal("T1501", cause, "Simplify it, or split it into several.");
  }
  if (files.length === 0) throw refusal("T1502", "There is no file to send.", "Choose a file.");
  const batch = batches++;
  link.count(1);
  try {
    let folder = "";
    for (const file of files) folder = await send(link, batch, file);
    return folder;
  } finally {
    link.count(-1);
  }
}

async function send(link: Link, batch: number, { path, content }: Sent): Promise<string> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    await link.opened();
    const { key } = link.state.getState();
    const query = { key, tab: link.tab, batch: `${batch}`, path, size: `${content.size}` };
    const address = `upload?${new URLSearchParams(query)}`;
    const response = await fetch(address, { method: "PUT", body: content }).catch(() => undefined);
    if (response?.ok) return response.text();
    if (response?.status === 422) throw new Refused((await response.json()) as Problem[]);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  throw refusal("T1502", `"${path}" could not be sent.`, "See that the file can still be read.");
}
