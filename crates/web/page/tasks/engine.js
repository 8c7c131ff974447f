import { connect } from "../engine/client.js";
import { changed, onChange } from "../model/state.js";

export const engine = connect();
export const ask = engine.ask.bind(engine);

/**
 * Work that follows the state. Whenever `wanted` gives another request than before, the old one is
 * cancelled and its answer forgotten, so no answer outlives the position that it is about.
 * @template Request, Answer
 */
export class Task {
  /** The latest progress, or the result. @type {Answer | undefined} */
  answer;
  /** @type {unknown} */
  error;
  isRunning = false;
  /** Settles when the present request ends, in any way. */
  ended = Promise.resolve();
  #request = "null";
  #controller = new AbortController();

  /**
   * @param {() => Request | null} wanted
   * @param {(request: Request, options: {signal: AbortSignal, onProgress: (answer: Answer) => void}) => Promise<Answer>} run
   */
  constructor(wanted, run) {
    onChange(() => {
      const request = wanted();
      const text = JSON.stringify(request);
      if (text === this.#request) return;
      this.#request = text;
      this.#controller.abort();
      this.#controller = new AbortController();
      this.answer = this.error = undefined;
      this.isRunning = request !== null;
      if (request !== null) this.ended = this.#follow(run, request, this.#controller.signal);
    }, "tasks");
  }

  /**
   * @param {ConstructorParameters<typeof Task<Request, Answer>>[1]} run
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #follow(run, request, signal) {
    /** @type {(news: {answer?: Answer, error?: unknown, isRunning?: boolean}) => void} */
    const note = (news) => {
      if (signal.aborted) return;
      Object.assign(this, news);
      changed();
    };
    try {
      note({ answer: await run(request, { signal, onProgress: (answer) => note({ answer }) }), isRunning: false });
    } catch (error) {
      note({ error, isRunning: false });
    }
  }
}

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** What the engine is and has. It answers once the engine has loaded. */
export const info = new Task(
  () => /** @type {const} */ ({ task: "info" }),
  (request) => ask(request),
);
