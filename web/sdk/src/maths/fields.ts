// Gives the view of a vector or rotation field the members of its Three.js class.
//
// A member is made when a script first misses it, so a game that uses none never loads the library.

import { Fault } from "../runtime/fault.ts";
import { library } from "./library.ts";

export type ClassName = "Vector2" | "Vector3" | "Quaternion";

interface Vector {
  copy(from: object): Vector;
}
type Method = (this: Vector, a?: unknown, b?: unknown, c?: unknown, d?: unknown) => unknown;

/** The methods that only read, and so can work on the view itself. */
const READER =
  /^(angle|angleTo|dot|equals|getComponent|toArray|(manhattan)?(length|distanceTo).*)$/i;

/** Ends the chain of `prototype`, the class of the views of the field at `place`. */
export function inheritMaths(prototype: object, name: ClassName, place: string): void {
  const refuse = (key: string | symbol): never => {
    const remedy = `Use a member of Three.js's ${name}: https://threejs.org/docs/#${name}`;
    throw new Fault("T0318", `\`${place}\` has no \`${String(key)}\`.`, remedy);
  };
  const adopt = (key: string | symbol): boolean => {
    const member = memberOf(name, key);
    return member !== undefined && Reflect.defineProperty(prototype, key, member);
  };
  const end: ProxyHandler<object> = {
    get(plain, key, view) {
      if (key in plain) return Reflect.get(plain, key, view);
      // Three.js tells its classes apart by flags such as `isVector3`.
      if (typeof key === "string" && /^is[A-Z]/.test(key)) return key === `is${name}` || undefined;
      if (adopt(key)) return view[key];
      return typeof key === "symbol" ? undefined : refuse(key);
    },
    set: (_, key, value, view) => (adopt(key) ? Reflect.set(view, key, value) : refuse(key)),
    // What has been adopted so far must not show, since a restored game has adopted less.
    has: (plain, key) => key in plain || memberOf(name, key) !== undefined,
    getPrototypeOf: () => library()[name].prototype,
  };
  Object.setPrototypeOf(prototype, new Proxy({}, end));
}

function memberOf(name: ClassName, key: string | symbol): PropertyDescriptor | undefined {
  const Class = library()[name];
  const member = Object.getOwnPropertyDescriptor(Class.prototype, key);
  const make = () => new Class() as Vector;
  if (typeof member?.value !== "function") return member;
  if (typeof key === "symbol" || READER.test(key)) return member;
  if (key !== "clone") return { value: staged(member.value, make) };
  return {
    value(this: Vector) {
      return make().copy(this);
    },
  };
}

/** Runs `method` on a copy and stores the outcome whole, so that only the outcome is checked. */
function staged(method: Method, make: () => Vector): Method {
  let spare: Vector | undefined;
  return function (a, b, c, d) {
    // An argument's getter may call this method again.
    const copy = spare ?? make();
    spare = undefined;
    const result = method.call(copy.copy(this), a, b, c, d);
    spare = copy;
    return result === copy ? this.copy(copy) : result;
  };
}
