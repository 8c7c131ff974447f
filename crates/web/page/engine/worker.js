// A Web Worker of the engine.

import { answering } from "./module.js";

/** @param {string} blobUrl */
function isRevoked(blobUrl) {
  const probe = new XMLHttpRequest();
  try {
    probe.open("GET", blobUrl, false);
    probe.send();
    return probe.status !== 200;
  } catch {
    return true;
  }
}

// Under such a policy every request would seem cancelled.
if (isRevoked(URL.createObjectURL(new Blob()))) {
  throw new Error("the Content-Security-Policy must allow blob: in connect-src");
}

const answer = answering((line) => postMessage(line), isRevoked);
onmessage = ({ data }) => answer(data);
