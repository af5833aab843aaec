// The page's side of playing offline. The other is worker.ts.

import type { Player } from "./site.js";

/** Starts the publication's worker, or ends the one that an earlier publication left here. */
export async function settleWorker({ worker, offline }: Player): Promise<void> {
  const script = new URL(worker, document.baseURI);
  try {
    const workers = navigator.serviceWorker;
    if (offline) {
      // By this the worker knows when no tab needs the earlier versions.
      const version = document.querySelector<HTMLMetaElement>("meta[name=trefoil-version]");
      const tell = () => {
        if (workers.controller?.scriptURL === script.href) {
          workers.controller.postMessage(version?.content);
        }
      };
      workers.addEventListener("controllerchange", tell);
      tell();
      await workers.register(script);
    } else if (workers.controller?.scriptURL === script.href) {
      const registration = await workers.getRegistration();
      await registration?.unregister();
      const own = (await caches.keys()).filter((it) =>
        it.startsWith(`trefoil ${registration?.scope} `),
      );
      await Promise.all(own.map((name) => caches.delete(name)));
    }
  } catch {
    // Plain HTTP, private windows and some frames have no workers. The game plays all the same.
  }
}
