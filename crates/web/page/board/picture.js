import { byId } from "../ui/dom.js";

const SCALE = 2;

/** The board as it is shown, as a PNG. @type {() => Promise<Blob>} */
export async function takePicture() {
  const drawing = byId("drawing", SVGSVGElement);
  const { width, height } = drawing.viewBox.baseVal;
  const canvas = new OffscreenCanvas(SCALE * width, SCALE * height);
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  copy.querySelector("#aim")?.remove();
  copy.setAttribute("width", `${canvas.width}`);
  copy.setAttribute("height", `${canvas.height}`);
  copy.setAttribute("font-family", getComputedStyle(drawing).fontFamily);

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}
