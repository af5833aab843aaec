// Finds things in the Viewport for the real mouse. Places are `{ x, y }` in the page.

/** Resolves when any frame that has been asked for is drawn, with what lies over it. */
export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** Sends a `Request` of crates/viewport, and gives its answer. */
export function ask(page, request) {
  return page.evaluate(
    (json) => JSON.parse(window.editor.stage.game.engine.viewportRequest(json)),
    JSON.stringify(request),
  );
}

async function inPage(page, pixel, what) {
  const box = await page.locator(".viewport-picture").boundingBox();
  const [x, y] = pixel ?? [-1, -1];
  if (x < 0 || y < 0 || x > box.width || y > box.height) throw new Error(`${what} is not in view`);
  return { x: box.x + x, y: box.y + y };
}

/** Where a click selects an entity, or the whole that it is a part of. */
export async function entityAt(page, id) {
  await drawn(page);
  return inPage(page, await ask(page, { op: "locate", id }), id);
}

/** Where a point `[x, y, z]` of the world is. */
export async function pointAt(page, point) {
  await drawn(page);
  return inPage(page, await ask(page, { op: "project", point }), `[${point}]`);
}

/**
 * Where a press takes a handle of the gizmo: "x", "y" or "z", a plane such as "xz", "view", or a
 * collider's side such as "+x".
 */
export async function handleAt(page, handle) {
  await drawn(page);
  const { marks } = await ask(page, { op: "overlay" });
  const own = (marks ?? []).filter((it) => it.handle === handle && it.form !== "guide").reverse();
  for (const { form, points } of own) {
    const mean = (axis) => points.reduce((sum, it) => sum + it[axis], 0) / points.length;
    const onLine = [0.5, 0.35, 0.65, 0.2, 0.8].map((it) => points[Math.floor(it * points.length)]);
    for (const at of form === "line" ? onLine : [[mean(0), mean(1)]]) {
      if ((await ask(page, { op: "hover", at })) === handle) return inPage(page, at, handle);
    }
  }
  throw new Error(`there is no handle "${handle}"`);
}

export async function clickEntity(page, id) {
  const { x, y } = await entityAt(page, id);
  await page.mouse.click(x, y);
}

/** Drags in a few steps. With `hold`, the button stays down. */
export async function drag(page, from, to, { button = "left", steps = 2, hold = false } = {}) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button });
  await page.mouse.move(to.x, to.y, { steps });
  if (!hold) await page.mouse.up({ button });
}

/** Drags a handle as far across the screen as it is from one point of the world to another. */
export async function dragHandle(page, handle, from, to, options) {
  const start = await handleAt(page, handle);
  const [a, b] = [await pointAt(page, from), await pointAt(page, to)];
  await drag(page, start, { x: start.x + b.x - a.x, y: start.y + b.y - a.y }, options);
}
