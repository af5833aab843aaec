// Takes a page's graphics device away, as a reset of the driver does.

/** Runs in the page. Resolves when `renderer` has heard of the loss. */
async function loseDevice(renderer) {
  const { device, gl } = renderer.backend;
  if (device) {
    device.destroy();
    return void (await device.lost);
  }
  const extension = gl.getExtension("WEBGL_lose_context");
  const lost = new Promise((resolve) => gl.canvas.addEventListener("webglcontextlost", resolve));
  extension.loseContext();
  await lost;
  // The engine would ask for this itself, but later.
  setTimeout(() => extension.restoreContext());
}

/** Gives the page `window.loseDevice`. */
export function offerLoss(page) {
  return page.evaluate(`window.loseDevice = ${loseDevice}; undefined`);
}
