import type { Tasks } from "./protocol.js";

/** The name of a task. A signal takes the place of `cancel`. */
export type Task = Exclude<keyof Tasks, "cancel">;

export interface AskOptions<T extends Task> {
  /** Hears each finished iteration of a search, and each move of a review. */
  onProgress?: (progress: Tasks[T]["progress"]) => void;
  /** Stops the engine, and rejects the request with the signal's reason. */
  signal?: AbortSignal;
}

/** Gives a request's result, or rejects with an error that has the fields of a `Fault`. */
export type Ask = <T extends Task>(
  request: { task: T } & Tasks[T]["request"],
  options?: AskOptions<T>,
) => Promise<Tasks[T]["result"]>;

export interface Engine {
  ask: Ask;
  /** Rejects all open requests, and frees the engine's memory. A later request starts anew. */
  close(): void;
}
