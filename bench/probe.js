// Runs in every measured page before its own code, after counting.js. It drives and times frames,
// the same way for Trefoil and its peers.

(() => {
  const FRAME_SECONDS = 1 / 60;
  const WARM_UP_FRAMES_A_DRAIN = 10;
  const watch = window.graphicsWatch;
  const game = () => window.trefoil ?? window.peer;

  let figures = {};
  let tick = 0;

  /** Gives the milliseconds of one tick and its picture. A profile knows it by its name. */
  function timedFrame() {
    const start = performance.now();
    game().frame(FRAME_SECONDS);
    return performance.now() - start;
  }

  function frame() {
    figures = {};
    watch.takeCounts();
    const milliseconds = timedFrame();
    tick++;
    return { milliseconds, ...watch.takeCounts(), ...figures };
  }

  function skipTo(laterTick) {
    game().step(laterTick - tick);
    tick = laterTick;
  }

  /** Waits until the GPU, or the rasteriser that stands in for it, has nothing left to do. */
  async function drain() {
    const { device, gl } = watch;
    if (device) return device.queue.onSubmittedWorkDone();
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, 4));
    }
    gl.deleteSync(fence);
  }

  /** A frame as a game has it: alone in an animation frame, with nothing left over from the last. */
  async function pacedFrame() {
    await new Promise(requestAnimationFrame);
    const sample = frame();
    await drain();
    return sample;
  }

  function gpuName() {
    const { device, gl } = watch;
    if (device) return `${device.adapterInfo.vendor} ${device.adapterInfo.architecture}`;
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  }

  window.probe = {
    /** Adds to a figure of this frame's sample. */
    add(figure, amount) {
      figures[figure] = (figures[figure] ?? 0) + amount;
    },

    /** For a page that draws its own frames. */
    makeHollow(hollow = true) {
      watch.hollow = hollow;
    },

    /** Draws the first frame, which compiles the shaders. Unless hollow, it is the one to look at. */
    async start(isHollow) {
      await game().ready;
      watch.hollow ||= isHollow;
      // Trefoil interpolates from the tick before, so the scripts must have placed everything.
      skipTo(2);
      const readyMs = performance.now();
      const loadMs = readyMs + (await pacedFrame()).milliseconds;
      return { backend: game().backend, gpu: gpuName(), loadMs, preciseClock: crossOriginIsolated };
    },

    /** Gives the JavaScript and WebAssembly compilers time to optimise. */
    async warmUp({ frames, milliseconds }) {
      watch.hollow = true;
      const end = performance.now() + milliseconds;
      while (tick < frames && performance.now() < end) {
        frame();
        if (tick % WARM_UP_FRAMES_A_DRAIN === 0) await drain();
      }
      await drain();
    },

    /** Skips to `fromTick`, so that all pages see the same views, and samples `frames` frames. */
    async round({ fromTick = tick, frames, rasterise }) {
      skipTo(fromTick);
      // The frame after a skip, and after another page's turn, is not a typical one.
      watch.hollow = !rasterise;
      await pacedFrame();
      const samples = [];
      while (samples.length < frames) samples.push(await pacedFrame());
      return samples;
    },
  };
})();
