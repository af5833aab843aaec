// Keeps thumbnails in the browser, by the hash of what they show. It is only a cache: where the
// browser has no storage or no room, pictures are drawn again.

const STORE = "pictures";
/** Beyond this many, those that were stored first go. */
const MAX_KEPT = 4000;

interface Kept {
  hash: string;
  picture: Blob;
}

let opened: Promise<IDBDatabase> | undefined;

function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!opened) {
    const request = indexedDB.open("trefoil.thumbnails");
    request.onupgradeneeded = () => {
      request.result.createObjectStore(STORE, { autoIncrement: true }).createIndex("hash", "hash");
    };
    opened = done(request);
  }
  return (await opened).transaction(STORE, mode).objectStore(STORE);
}

export async function recall(hash: string): Promise<Blob | undefined> {
  try {
    const kept: Kept | undefined = await done((await store("readonly")).index("hash").get(hash));
    return kept?.picture;
  } catch {
    return undefined;
  }
}

export async function keep(hash: string, picture: Blob): Promise<void> {
  try {
    const pictures = await store("readwrite");
    const number = Number(await done(pictures.add({ hash, picture } satisfies Kept)));
    await done(pictures.delete(IDBKeyRange.upperBound(number - MAX_KEPT)));
  } catch {
    // It is drawn again on the next visit.
  }
}
