// Runs in every measured page before its own code. It watches WebGL2 and WebGPU, not the engine,
// so Trefoil and its peers are timed and counted alike.
//
// A software rasteriser needs seconds for one frame of these scenes, so frames can be "hollow": the
// page makes every call that it would make, but WebGL2 draws one triangle a call and WebGPU's
// finished command buffers are not run. The main thread does the same work either way.

(() => {
  const FRAME_SECONDS = 1 / 60;
  const WARM_UP_FRAMES_A_DRAIN = 10;
  const game = () => window.trefoil ?? window.peer;
  const noCounts = () => ({ draws: 0, triangles: 0 });

  let counts = noCounts();
  let hollow = false;
  let tick = 0;
  let gl;
  let device;

  /** Replaces a method of a browser interface by `wrap(original)`. */
  function intercept(type, name, wrap) {
    if (type) type.prototype[name] = wrap(type.prototype[name]);
  }

  function count(into, vertices, instances = 1) {
    into.draws += 1;
    into.triangles += (vertices / 3) * instances;
  }

  function watchWebGl() {
    intercept(HTMLCanvasElement, "getContext", (original) => {
      return function (kind, settings) {
        const context = original.call(this, kind, settings);
        if (kind === "webgl2") gl = context;
        return context;
      };
    });
    // The plain calls ignore the extra argument of their instanced forms.
    for (const suffix of ["", "Instanced"]) {
      intercept(WebGL2RenderingContext, `drawArrays${suffix}`, (original) => {
        return function (mode, first, vertices, instances) {
          count(counts, vertices, instances);
          original.call(this, mode, first, hollow ? 3 : vertices, hollow ? 1 : instances);
        };
      });
      intercept(WebGL2RenderingContext, `drawElements${suffix}`, (original) => {
        return function (mode, vertices, type, offset, instances) {
          count(counts, vertices, instances);
          original.call(this, mode, hollow ? 3 : vertices, type, offset, hollow ? 1 : instances);
        };
      });
    }
  }

  function watchWebGpu() {
    intercept(window.GPUCanvasContext, "configure", (original) => {
      return function (settings) {
        device = settings.device;
        original.call(this, settings);
      };
    });
    intercept(window.GPUQueue, "submit", (original) => {
      return function (buffers) {
        original.call(this, hollow ? [] : buffers);
      };
    });
    // A render bundle is recorded once, so it carries its counts to wherever it is executed.
    for (const name of ["draw", "drawIndexed"]) {
      for (const encoder of [window.GPURenderPassEncoder, window.GPURenderBundleEncoder]) {
        const isBundle = encoder === window.GPURenderBundleEncoder;
        intercept(encoder, name, (original) => {
          return function (...args) {
            if (isBundle) this.counts ??= noCounts();
            count(isBundle ? this.counts : counts, args[0], args[1]);
            original.apply(this, args);
          };
        });
      }
    }
    intercept(window.GPURenderBundleEncoder, "finish", (original) => {
      return function (settings) {
        return Object.assign(original.call(this, settings), this.counts ?? noCounts());
      };
    });
    intercept(window.GPURenderPassEncoder, "executeBundles", (original) => {
      return function (bundles) {
        for (const { draws, triangles } of bundles) {
          counts.draws += draws;
          counts.triangles += triangles;
        }
        original.call(this, bundles);
      };
    });
  }

  /** One tick and its picture. */
  function frame() {
    counts = noCounts();
    const start = performance.now();
    game().frame(FRAME_SECONDS);
    const milliseconds = performance.now() - start;
    tick++;
    return { milliseconds, ...counts };
  }

  function skipTo(laterTick) {
    game().step(laterTick - tick);
    tick = laterTick;
  }

  /** Waits until the GPU, or the rasteriser that stands in for it, has nothing left to do. */
  async function drain() {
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
    if (device) return `${device.adapterInfo.vendor} ${device.adapterInfo.architecture}`;
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  }

  watchWebGl();
  watchWebGpu();

  window.probe = {
    /** Adds to a figure of this frame's sample. */
    add(figure, amount) {
      counts[figure] = (counts[figure] ?? 0) + amount;
    },

    /** For a page that draws its own frames. */
    makeHollow() {
      hollow = true;
    },

    /** Draws the first frame in full, which compiles the shaders and is the one to look at. */
    async start() {
      await game().ready;
      // Trefoil interpolates from the tick before, so the scripts must have placed everything.
      skipTo(2);
      await pacedFrame();
      return { backend: game().backend, gpu: gpuName(), preciseClock: crossOriginIsolated };
    },

    /** Gives the JavaScript and WebAssembly compilers time to optimise. */
    async warmUp({ frames, milliseconds }) {
      hollow = true;
      const end = performance.now() + milliseconds;
      while (tick < frames && performance.now() < end) {
        frame();
        if (tick % WARM_UP_FRAMES_A_DRAIN === 0) await drain();
      }
      await drain();
    },

    /** Skips to `fromTick`, so that all pages see the same views, and samples `frames` frames. */
    async round({ fromTick, frames, rasterise }) {
      skipTo(fromTick);
      // The frame after a skip, and after another page's turn, is not a typical one.
      hollow = true;
      await pacedFrame();
      hollow = !rasterise;
      const samples = [];
      while (samples.length < frames) samples.push(await pacedFrame());
      return samples;
    },
  };
})();
