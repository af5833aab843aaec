// The way from a running system to the engine. It charges the budget for what the engine does,
// turns refusals into faults, and renews the columns after anything that may have grown the memory.

import { Op, type Port, type TextOp } from "../host/port.ts";
import { type Budget, ENGINE_CALL_STEPS } from "../runtime/budget.ts";
import { Fault } from "../runtime/fault.ts";
import { OpenArrays } from "./arrays.ts";
import type { Parcel } from "./parcel.ts";
import type { Json } from "./schema.ts";
import { Storage } from "./storage.ts";

/** Text is charged by its length, which bounds what one run can make the engine hold. */
const CHARACTERS_PER_STEP = 8;
/** A search of the event queue is charged by the queue's length. */
const EVENTS_PER_STEP = 16;
/** Numbers that are copied as a block are charged by their count. */
const NUMBERS_PER_STEP = 16;

function stepsFor(text: string): number {
  return Math.floor(text.length / CHARACTERS_PER_STEP);
}

type Reply = { Ok: unknown } | { Err: { code: string; cause: string; remedy: string } };

/** Makes a request that costs no steps. */
export function request(port: Port, message: Json): unknown {
  return unwrap(port.request(JSON.stringify(message)));
}

function unwrap(json: string): unknown {
  const reply: Reply = JSON.parse(json);
  if ("Err" in reply) throw new Fault(reply.Err.code, reply.Err.cause, reply.Err.remedy);
  return reply.Ok;
}

export class Link {
  readonly storage: Storage;
  readonly arrays = new OpenArrays(this);
  readonly #port: Port;
  readonly #budget: Budget;

  constructor(port: Port, budget: Budget) {
    this.#port = port;
    this.#budget = budget;
    this.storage = new Storage(port);
  }

  ask(op: Op, argument = 0): number {
    const answer = this.#port.ask(op, argument);
    if (this.#port.detached?.()) this.storage.renew();
    return answer;
  }

  askText(op: TextOp, text: string, argument = 0): number {
    this.#budget.spend(1 + stepsFor(text));
    const answer = this.#port.askText(op, text, argument);
    if (this.#port.detached?.()) this.storage.renew();
    return Number.isNaN(answer) ? (this.request({ op: "refusal" }) as never) : answer;
  }

  text(handle: number): string {
    const text = this.#port.text(handle);
    if (this.#port.detached?.()) this.storage.renew();
    this.#budget.spend(stepsFor(text));
    return text;
  }

  /** Pays for a search of the event queue, given its answer, and says whether it found anything. */
  found(answer: number): boolean {
    this.#budget.spend(Math.floor((answer >> 1) / EVENTS_PER_STEP));
    return (answer & 1) === 1;
  }

  /** Pays for a call that is not a request, and for the `numbers` that it copies. */
  pay(numbers = 0): void {
    this.#budget.spend(ENGINE_CALL_STEPS + Math.floor(numbers / NUMBERS_PER_STEP));
  }

  /** Hands a mark of `debug` to a host that draws. It costs the same in one that does not. */
  mark(numbers: Float64Array, text: string): void {
    this.pay();
    this.#port.mark?.(numbers, text);
    if (this.#port.detached?.()) this.storage.renew();
  }

  /** Sends a parcel that has been paid for. */
  deliver({ size }: Parcel): number {
    const answer = this.ask(Op.Deliver, size);
    return Number.isNaN(answer) ? (this.consult({ op: "refusal" }) as never) : answer;
  }

  /** A request that is free of charge, because a restored game may make it where another does not. */
  consult(message: Json): unknown {
    const reply = this.#port.request(JSON.stringify(message));
    if (this.#port.detached?.()) this.storage.renew();
    return unwrap(reply);
  }

  request(message: Json): unknown {
    const json = JSON.stringify(message);
    this.#budget.spend(ENGINE_CALL_STEPS + stepsFor(json));
    const reply = this.#port.request(json);
    if (this.#port.detached?.()) this.storage.renew();
    this.#budget.spend(stepsFor(reply));
    return unwrap(reply);
  }
}
