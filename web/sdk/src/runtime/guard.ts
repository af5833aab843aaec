// Names a member that does not exist, where JavaScript would say only "not a function".
//
// The guard is the last link of a prototype chain, so a member that exists never reaches it.

import { Fault } from "./fault.ts";

/** Makes reading or writing any other member of `object` a fault. Messages call it `subject`. */
export function guardMembers(object: object, subject: string, remedy = listing(object)): void {
  const refuse = (key: string | symbol): never => {
    throw new Fault("T0318", `${subject} has no \`${String(key)}\`.`, remedy);
  };
  // The language itself asks every object for symbols and `toJSON`.
  const get = (plain: object, key: string | symbol, receiver: unknown) =>
    typeof key === "symbol" || key === "toJSON" || key in plain
      ? Reflect.get(plain, key, receiver)
      : refuse(key);
  Object.setPrototypeOf(object, new Proxy({}, { get, set: (_, key) => refuse(key) }));
}

/** A sentence with the members of `object`. */
export function listing(object: object): string {
  const names = Object.getOwnPropertyNames(object).filter(
    (name) => name !== "constructor" && name !== "toJSON",
  );
  return names.length > 0 ? `Use one of: ${names.join(", ")}.` : "It has no fields.";
}
