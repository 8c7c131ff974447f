import { RequestError } from "../engine/ask.js";
import { connect } from "../engine/client.js";
import { changed, onChange } from "../model/state.js";

export const engine = connect();
export const ask = engine.ask.bind(engine);

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [1000, 10_000];

/**
 * Work that follows the state. Whenever `wanted` gives another request than before, the old one is
 * cancelled and its answer forgotten, so no answer outlives the position that it is about. A request that
 * fails for no fault of its own is made again.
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
  #start = () => {};
  #timer = 0;

  /**
   * @param {() => Request | null} wanted
   * @param {(request: Request, options: {signal: AbortSignal, onProgress: (answer: Answer) => void}) => Promise<Answer>} run
   */
  constructor(wanted, run) {
    onChange(() => {
      const request = wanted();
      const text = JSON.stringify(request);
      if (text === this.#request) return;
      clearTimeout(this.#timer);
      this.#request = text;
      this.#controller.abort();
      this.#controller = new AbortController();
      this.answer = this.error = undefined;
      this.isRunning = false;
      if (request === null) return;
      let patience = FIRST_RETRY_MS / 2;
      this.#start = () => {
        this.isRunning = true;
        patience = Math.min(2 * patience, LAST_RETRY_MS);
        this.ended = this.#follow(run, request, this.#controller.signal, patience);
      };
      this.#start();
    }, "tasks");
  }

  /** Asks again at once, if the last request failed. */
  retry() {
    clearTimeout(this.#timer);
    if (this.error && !this.isRunning) this.#start();
    changed();
  }

  /**
   * @param {ConstructorParameters<typeof Task<Request, Answer>>[1]} run
   * @param {Request} request
   * @param {AbortSignal} signal
   * @param {number} patience
   */
  async #follow(run, request, signal, patience) {
    /** @type {(news: {answer?: Answer, error?: unknown, isRunning?: boolean}) => void} */
    const note = (news) => {
      if (signal.aborted) return;
      Object.assign(this, { error: undefined }, news);
      changed();
    };
    try {
      note({ answer: await run(request, { signal, onProgress: (answer) => note({ answer }) }), isRunning: false });
    } catch (error) {
      note({ error, isRunning: false });
      if (!signal.aborted && !isRefusal(error)) this.#timer = window.setTimeout(() => this.retry(), patience);
    }
  }
}

/** Whether the engine has answered that a request is wrong. @type {(error: unknown) => boolean} */
export const isRefusal = (error) => error instanceof RequestError && error.code === "bad-request";

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** What the engine is and has. It answers once the engine has loaded. */
export const info = new Task(
  () => /** @type {const} */ ({ task: "info" }),
  (request) => ask(request),
);
