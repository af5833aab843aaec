// The project, as the rest of the page sees it.

import { createStore } from "zustand";
import { report } from "../api/messages.js";
import { Link } from "./link.js";
import type { Push } from "./protocol.js";
import type { AgentCall, Change, Project, Restock } from "./types.js";
import { upload } from "./upload.js";

/** Older calls of agents are forgotten. */
const MAX_CALLS = 500;

class Listeners<Heard> {
  private readonly all = new Set<(heard: Heard) => void>();

  readonly add = (listener: (heard: Heard) => void): (() => void) => {
    this.all.add(listener);
    return () => void this.all.delete(listener);
  };

  /** One that fails does not keep the news from the others. */
  tell(heard: Heard): void {
    for (const listener of [...this.all]) {
      try {
        listener(heard);
      } catch (thrown) {
        report(thrown);
      }
    }
  }
}

const changes = new Listeners<Change>();
const restocks = new Listeners<Restock>();
const resyncs = new Listeners<void>();
const agentCalls = createStore<readonly AgentCall[]>(() => []);
/** The hash of each file as it was last read. A server that has been restarted cannot know it. */
const seen = new Map<unknown, string>();
const link = new Link(hear);

function hear(push: Push): void {
  if (push.type === "state" && push.change) changes.tell(push.change);
  else if (push.type === "restock") restocks.tell(push.restock);
  else if (push.type === "agent") file([push.call]);
  else if (push.type === "hello") file([...abandoned(), ...push.calls]);
  else if (push.type === "resync") resyncs.tell();
}

/** The end of a call may have been told while the link was lost. */
function abandoned(): AgentCall[] {
  const running = agentCalls.getState().filter(({ progress }) => progress === "running");
  return running.map((call) => ({ ...call, progress: "abandoned" }));
}

/** A call that has ended takes the place of its own beginning. */
function file(calls: readonly AgentCall[]): void {
  agentCalls.setState((known) => {
    const byId = new Map([...known, ...calls].map((call) => [call.id, call]));
    return [...byId.values()].slice(-MAX_CALLS);
  }, true);
}

/** A change that was made after the read can be heard before its answer, which is then old. */
async function read(path: string): Promise<{ text: string; hash: string }> {
  for (;;) {
    let newest: { after?: string } | undefined;
    const stop = changes.add(({ files }) => {
      newest = files.find((touch) => touch.path === path) ?? newest;
    });
    const asked = link.ask<{ text: string; hash: string }>("file_read", { path });
    const { text, hash } = await asked.finally(stop);
    if (newest && newest.after !== hash) continue;
    seen.set(path, hash);
    return { text, hash };
  }
}

export const project: Project = {
  state: link.state,
  ready: link.opened(),
  agentCalls,
  call: (operation, args = {}) => link.ask(operation, args, seen.get(Reflect.get(args, "path"))),
  read,
  stock: (options) => link.ask("stock", options),
  assets: (paths) => link.ask("assets", { paths }),
  upload: (files) => upload(link, files),
  onChange: changes.add,
  onRestock: restocks.add,
  onResync: resyncs.add,
};
