// Groups of radio buttons, by their name.

/** @type {(name: string) => HTMLInputElement[]} */
const radios = (name) => /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(name)]);

/** @type {(name: string) => string} */
export const radioValue = (name) => radios(name).find((radio) => radio.checked)?.value ?? "";

/** @type {(name: string, value: string) => void} */
export function setRadio(name, value) {
  for (const radio of radios(name)) radio.checked = radio.value === value;
}

/** @type {(name: string, listener: (value: string) => void) => void} */
export function onRadio(name, listener) {
  for (const radio of radios(name)) radio.addEventListener("change", () => listener(radio.value));
}
