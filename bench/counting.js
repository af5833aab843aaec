// Runs in every measured page before its own code. It counts draws and triangles at the calls of
// WebGL2 and WebGPU, so Trefoil and its peers are counted alike, and it can make frames hollow.
//
// A software rasteriser needs seconds for one frame of these scenes. In a "hollow" frame the page
// makes every call that it would make, but WebGL2 draws one triangle a call and WebGPU's finished
// command buffers are not run. The main thread does the same work either way.

(() => {
  /** An indirect draw leaves its buffer and offset in `indirect`, to be read once the clock stops. */
  const noCounts = () => ({ draws: 0, triangles: 0, indirect: [] });
  /** What the page last wrote into each buffer that can hold the arguments of an indirect draw. */
  const written = new WeakMap();

  let counts = noCounts();

  const watch = {
    hollow: false,
    gl: undefined,
    device: undefined,

    /** The draws and triangles since the last call. */
    takeCounts() {
      let { draws, triangles, indirect } = counts;
      counts = noCounts();
      for (let at = 0; at < indirect.length; at += 2) {
        const [vertices, instances] = new Uint32Array(
          written.get(indirect[at]),
          indirect[at + 1],
          2,
        );
        triangles += (vertices / 3) * instances;
      }
      return { draws, triangles };
    },
  };

  /** Replaces a method by `wrap(original)`. */
  function intercept(owner, name, wrap) {
    owner[name] = wrap(owner[name]);
  }

  function count(into, vertices, instances = 1) {
    into.draws += 1;
    into.triangles += (vertices / 3) * instances;
  }

  function watchWebGl() {
    const context = WebGL2RenderingContext.prototype;
    intercept(HTMLCanvasElement.prototype, "getContext", (original) => {
      return function (kind, settings) {
        const made = original.call(this, kind, settings);
        if (kind === "webgl2") watch.gl = made;
        return made;
      };
    });
    // The plain calls ignore the extra argument of their instanced forms.
    for (const suffix of ["", "Instanced"]) {
      intercept(context, `drawArrays${suffix}`, (original) => {
        return function (mode, first, vertices, instances) {
          count(counts, vertices, instances);
          if (watch.hollow) original.call(this, mode, first, Math.min(vertices, 3), 1);
          else original.call(this, mode, first, vertices, instances);
        };
      });
      intercept(context, `drawElements${suffix}`, (original) => {
        return function (mode, vertices, type, offset, instances) {
          count(counts, vertices, instances);
          if (watch.hollow) original.call(this, mode, Math.min(vertices, 3), type, offset, 1);
          else original.call(this, mode, vertices, type, offset, instances);
        };
      });
    }
    intercept(context, "getExtension", (original) => {
      return function (name) {
        const extension = original.call(this, name);
        const isNew = extension && !Object.hasOwn(extension, "multiDrawArraysWEBGL");
        if (name === "WEBGL_multi_draw" && isNew) watchMultiDraw(extension);
        return extension;
      };
    });
  }

  /** A call is one draw, with the triangles of all its ranges. A hollow one has one triangle. */
  function watchMultiDraw(extension) {
    let sparse = new Int32Array(0);
    // Where each call has its list of vertex counts, and of instance counts; each one's offset follows.
    for (const [name, verticesAt, instancesAt] of [
      ["multiDrawArraysWEBGL", 3],
      ["multiDrawElementsWEBGL", 1],
      ["multiDrawArraysInstancedWEBGL", 3, 5],
      ["multiDrawElementsInstancedWEBGL", 1, 6],
    ]) {
      intercept(extension, name, (original) => {
        return function (...args) {
          const ranges = args.at(-1);
          let vertices = 0;
          for (let range = 0; range < ranges; range++) {
            const instances = instancesAt ? args[instancesAt][args[instancesAt + 1] + range] : 1;
            vertices += args[verticesAt][args[verticesAt + 1] + range] * instances;
          }
          count(counts, vertices);
          if (watch.hollow) {
            if (sparse.length < ranges) sparse = new Int32Array(2 * ranges).fill(3, 0, 1);
            args.splice(verticesAt, 2, sparse, 0);
          }
          original.apply(this, args);
        };
      });
    }
  }

  function watchWebGpu() {
    intercept(GPUCanvasContext.prototype, "configure", (original) => {
      return function (settings) {
        watch.device = settings.device;
        original.call(this, settings);
      };
    });
    intercept(GPUQueue.prototype, "submit", (original) => {
      return function (buffers) {
        original.call(this, watch.hollow ? [] : buffers);
      };
    });
    watchEncoder(GPURenderPassEncoder.prototype, () => counts);

    // A render bundle is recorded once, so it carries its counts to wherever it is executed.
    const countsOf = (encoder) => {
      encoder.counts ??= noCounts();
      return encoder.counts;
    };
    watchEncoder(GPURenderBundleEncoder.prototype, countsOf);
    intercept(GPURenderBundleEncoder.prototype, "finish", (original) => {
      return function (settings) {
        return Object.assign(original.call(this, settings), { counts: countsOf(this) });
      };
    });
    intercept(GPURenderPassEncoder.prototype, "executeBundles", (original) => {
      return function (bundles) {
        for (const bundle of bundles) {
          counts.draws += bundle.counts.draws;
          counts.triangles += bundle.counts.triangles;
          for (const part of bundle.counts.indirect) counts.indirect.push(part);
        }
        original.call(this, bundles);
      };
    });
  }

  function watchEncoder(encoder, countsOf) {
    for (const name of ["draw", "drawIndexed"]) {
      intercept(encoder, name, (original) => {
        return function (vertices, instances, first, base, firstInstance) {
          count(countsOf(this), vertices, instances);
          original.call(this, vertices, instances, first, base, firstInstance);
        };
      });
      intercept(encoder, `${name}Indirect`, (original) => {
        return function (buffer, offset) {
          countsOf(this).draws += 1;
          countsOf(this).indirect.push(buffer, offset);
          original.call(this, buffer, offset);
        };
      });
    }
  }

  /** Keeps `written`. What a compute shader or a copy on the GPU writes is not seen. */
  function watchIndirectBuffers() {
    intercept(GPUDevice.prototype, "createBuffer", (original) => {
      return function (settings) {
        const buffer = original.call(this, settings);
        if (!(settings.usage & GPUBufferUsage.INDIRECT)) return buffer;
        written.set(buffer, new ArrayBuffer(settings.size));
        if (settings.mappedAtCreation) watchMapping(buffer);
        return buffer;
      };
    });
    intercept(GPUQueue.prototype, "writeBuffer", (original) => {
      return function (buffer, offset, data, from, length) {
        original.call(this, buffer, offset, data, from, length);
        if (!written.has(buffer)) return;
        const unit = data.BYTES_PER_ELEMENT ?? 1;
        const all = new Uint8Array(data.buffer ?? data, data.byteOffset, data.byteLength);
        const bytes = all.subarray(unit * (from ?? 0)).subarray(0, length && unit * length);
        new Uint8Array(written.get(buffer)).set(bytes, offset);
      };
    });
  }

  function watchMapping(buffer) {
    const ranges = new Map();
    intercept(buffer, "getMappedRange", (original) => (offset = 0, size = undefined) => {
      return ranges.set(offset, original.call(buffer, offset, size)).get(offset);
    });
    intercept(buffer, "unmap", (original) => () => {
      const copy = new Uint8Array(written.get(buffer));
      for (const [offset, range] of ranges) copy.set(new Uint8Array(range), offset);
      ranges.clear();
      original.call(buffer);
    });
  }

  watchWebGl();
  if (window.GPUDevice) {
    watchWebGpu();
    watchIndirectBuffers();
  }
  window.graphicsWatch = watch;
})();
