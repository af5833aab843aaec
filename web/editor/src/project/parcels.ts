// Fetches small cooked files many at a time. A request costs a browser more than such a file does.

/** `MAX_FILES` in crates/editor/src/parcels.rs. */
const FILES_A_PARCEL = 128;

/** Gives those that are small and have come. Asking for another by itself tells why it has not. */
export async function gather(hashes: readonly string[]): Promise<Map<string, ArrayBuffer>> {
  const files: [string, ArrayBuffer][] = [];
  for (let start = 0; start < hashes.length; start += FILES_A_PARCEL) {
    const wanted = hashes.slice(start, start + FILES_A_PARCEL);
    files.push(...(await fetchParcel(wanted).catch(() => [])));
  }
  return new Map(files.filter(([, bytes]) => bytes.byteLength > 0));
}

async function fetchParcel(hashes: readonly string[]): Promise<[string, ArrayBuffer][]> {
  const response = await fetch(`parcel/${hashes.join("-")}`);
  if (!response.ok) return [];
  const parcel = await response.arrayBuffer();
  let end = 0;
  return hashes.map((hash) => {
    const start = end + 4;
    end = start + new DataView(parcel).getUint32(end, true);
    return [hash, parcel.slice(start, end)];
  });
}
