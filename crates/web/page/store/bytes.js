// A file's bytes, on their way to and from the engine.

/** @type {(file: Blob) => Promise<string>} */
export const toBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** @type {(base64: string) => Uint8Array<ArrayBuffer>} */
export function fromBase64(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/**
 * Tells files apart, in 32 hex digits. A site that is served over plain HTTP has no `crypto.subtle`.
 * @type {(bytes: Uint8Array) => string}
 */
export function hashOf(bytes) {
  const lanes = [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35].map((factor) => {
    let hash = factor;
    for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at], factor);
    return hash;
  });
  return [bytes.length, ...lanes].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}
