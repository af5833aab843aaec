// The WebSocket, and the requests that wait for an answer. A request outlives the connection: it is
// sent again, under the same number, and the journal keeps it from being carried out twice.

import { createStore } from "zustand";
import { Refused } from "../api/messages.js";
import { MAX_MESSAGE_BYTES, type Members, type Push } from "./protocol.js";
import type { ProjectState } from "./types.js";

/** The first and the longest pause between two tries to connect. */
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;

interface Request {
  /** Its JSON, without the closing brace. It is fixed at the call, whatever becomes of `args`. */
  start: string;
  wasSent: boolean;
  resolve(reply: unknown): void;
  reject(refusal: Refused): void;
}

export function refusal(code: string, cause: string, remedy: string): Refused {
  return new Refused([{ code, severity: "error", cause, remedy }]);
}

export class Link {
  readonly state = createStore<ProjectState>(() => ({
    link: "connecting",
    unanswered: 0,
    key: "",
    name: "",
    startLevel: "",
    files: [],
    problems: [],
    waiting: 0,
  }));
  /** What the server calls this page, on every connection. */
  readonly tab = crypto.randomUUID().replaceAll("-", "");

  private readonly since = Date.now();
  private readonly requests = new Map<number, Request>();
  private lastId = 0;
  /** Set once the server has shown that it serves this page's project. */
  private socket?: WebSocket;
  private pause = FIRST_PAUSE_MS;

  /** `hear` gets every push but answers, after the state has taken it in. */
  constructor(private readonly hear: (push: Push) => void) {
    this.connect();
  }

  /** `saw` is the hash that the page last read of the file that `args` name. */
  ask<Reply>(ask: string, args: object = {}, saw?: string): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const id = ++this.lastId;
      const start = JSON.stringify({ id, ask, args, saw }).slice(0, -1);
      // The server would hang up on it, each time that it was sent again.
      const room = MAX_MESSAGE_BYTES - 64;
      if (start.length * 3 > room && new Blob([start]).size > room) {
        const cause = `The request is larger than ${MAX_MESSAGE_BYTES >> 20} MiB.`;
        throw refusal("T1501", cause, "Make the change in parts.");
      }
      const request = { start, wasSent: false, resolve: resolve as Request["resolve"], reject };
      this.requests.set(id, request);
      this.send(request);
      this.count(1);
    });
  }

  /** Counts work that waits for the server by other means. */
  count(more: number): void {
    this.state.setState(({ unanswered }) => ({ unanswered: unanswered + more }));
  }

  /** Resolves when the link is open. */
  opened(): Promise<void> {
    return new Promise((resolve) => {
      if (this.socket) return resolve();
      const stop = this.state.subscribe(({ link }) => {
        if (link !== "open") return;
        stop();
        resolve();
      });
    });
  }

  private connect(): void {
    const address = new URL(`socket?tab=${this.tab}&since=${this.since}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.addEventListener("message", ({ data }) => {
      const push = JSON.parse(data as string) as Push;
      if (push.type === "hello") this.greet(socket, push);
      else if (this.socket === socket) this.take(push);
    });
    socket.addEventListener("close", ({ wasClean }) => {
      this.socket = undefined;
      // The page itself hangs up on another project, which is then still there.
      this.state.setState({ link: "lost", ...(!wasClean && { stranger: undefined }) });
      setTimeout(() => this.connect(), this.pause);
      this.pause = Math.min(this.pause * 2, LONGEST_PAUSE_MS);
    });
  }

  private greet(socket: WebSocket, hello: Push & { type: "hello" }): void {
    const { key } = this.state.getState();
    if (key && key !== hello.state.key) {
      this.state.setState({ stranger: hello.state.name ?? "" });
      socket.close();
      return;
    }
    this.socket = socket;
    this.pause = FIRST_PAUSE_MS;
    // What was asked first goes first, ahead of whatever a listener asks on hearing of the gap.
    for (const request of this.requests.values()) this.send(request);
    this.state.setState({ ...present(hello.state), link: "open", stranger: undefined });
    this.hear(hello);
    if (key) this.hear({ type: "resync" });
  }

  private send(request: Request): void {
    if (!this.socket) return;
    this.socket.send(`${request.start},"repeat":${request.wasSent}}`);
    request.wasSent = true;
  }

  private take(push: Push): void {
    if (push.type !== "answer" && push.type !== "refusal") {
      if (push.type === "state") this.state.setState(present(push.state));
      this.hear(push);
      return;
    }
    const request = this.requests.get(push.id ?? 0);
    if (!request) return;
    this.requests.delete(push.id ?? 0);
    if (push.type === "answer") request.resolve(push.reply);
    else request.reject(new Refused(push.problems));
    this.count(-1);
  }
}

function present(members: Members): Partial<ProjectState> {
  return Object.fromEntries(Object.entries(members).map(([name, it]) => [name, it ?? undefined]));
}
