// Keeps work that is done once for a loop out of the machine code of the system that holds it.
//
// V8 inlines only so much into one function, and takes accessors last. Left alone it spends that
// allowance on setting up a query, and each field that the loop writes then costs a call and a boxed
// number. It never inlines through a proxy.

/** `work`, as a function that is always called. */
export function outOfLine<Work extends (...given: never[]) => unknown>(work: Work): Work {
  return new Proxy(work, {});
}
