// The few ways in which the page touches its document. Text only ever goes in as text.

/**
 * The element with an id, which index.html must have.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  /** @type {Element | null} */
  const found = document.getElementById(id);
  if (!(kind ? found instanceof kind : found)) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves an unchanged text alone, so that a screen reader does not repeat it.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: Element, name: string, value: string | boolean) => void} */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/**
 * Gives `parent` a child for each item. Children are reused, and so keep the focus and the pointer.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(index: number) => Element} create
 * @param {(child: Element, item: Item, index: number) => void} update
 */
export function showList(parent, items, create, update) {
  while (parent.childElementCount > items.length) parent.lastElementChild?.remove();
  let child = parent.firstElementChild;
  items.forEach((item, index) => {
    child ??= parent.appendChild(create(index));
    update(child, item, index);
    child = child.nextElementSibling;
  });
}

/**
 * Makes a function that runs `paint` only when its argument's content has changed.
 * @template Data
 * @param {(data: Data) => void} paint
 * @returns {(data: Data) => void}
 */
export function whenChanged(paint) {
  let painted = "";
  return (data) => {
    const content = JSON.stringify(data);
    if (content !== painted) paint(data);
    painted = content;
  };
}

/** @type {(target: EventTarget | null) => boolean} */
export const takesText = (target) =>
  target instanceof Element && target.matches("textarea, input[type=text], input[type=number], input[type=search]");

/** Shows a text, or hides the element if there is none. @type {(id: string, text: string) => void} */
export function showText(id, text) {
  setText(byId(id), text);
  byId(id).hidden = text === "";
}

/** @type {(select: Element, options: [string | number, string][]) => void} */
export const setOptions = (select, options) =>
  select.replaceChildren(...options.map(([value, name]) => new Option(name, `${value}`)));

/** Gives the name back. @type {(content: Blob, name: string) => string} */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

/** A dialog's button with a heading and a line beneath. @type {(value: string, heading: (Node | string)[], rest: string) => HTMLButtonElement} */
export const entryButton = (value, heading, rest) =>
  make("button", { class: "quiet entry", value }, make("span", {}, ...heading), " ", make("small", {}, rest));
