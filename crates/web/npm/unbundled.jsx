// The package's entry under a development server. Vite's moves a `.js` package into a folder of
// its own, away from its worker and its WebAssembly, but serves a `.jsx` one from where it is.

export * from "./browser.js";
