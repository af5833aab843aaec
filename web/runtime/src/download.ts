// Hands the player a file.

/** Safari reads the address some time after the click, and fails if that has been revoked. */
const LIFE_MS = 60_000;

export function download(name: string, bytes: Uint8Array | undefined): void {
  if (!bytes) return;
  const url = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), LIFE_MS);
}
