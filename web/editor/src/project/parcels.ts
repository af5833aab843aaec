// Fetches small cooked files many at a time. A request costs a browser more than such a file does.

/** `MAX_FILES` in crates/editor/src/parcels.rs. */
const FILES_A_PARCEL = 128;

/** Gives those that are small and have come. Asking for another by itself tells why it has not. */
export async function gather(hashes: readonly string[]): Promise<Map<string, ArrayBuffer>> {
  const files = new Map<string, ArrayBuffer>();
  for (let start = 0; start < hashes.length; start += FILES_A_PARCEL) {
    const wanted = hashes.slice(start, start + FILES_A_PARCEL);
    const parcel = await fetchParcel(wanted).catch(() => undefined);
    if (!parcel) break;
    let at = 0;
    for (const hash of wanted) {
      const length = new DataView(parcel).getUint32(at, true);
      at += 4 + length;
      if (length > 0) files.set(hash, parcel.slice(at - length, at));
    }
  }
  return files;
}

async function fetchParcel(hashes: readonly string[]): Promise<ArrayBuffer | undefined> {
  const response = await fetch(`parcel/${hashes.join("-")}`);
  return response.ok ? response.arrayBuffer() : undefined;
}
