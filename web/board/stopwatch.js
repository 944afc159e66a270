// Measures the time that the mover has used since the page last reported the time to the engine.

export class Stopwatch {
  /** The time up to the last stop. */
  #accumulatedSeconds = 0;
  /** @type {number | null} */
  #startedAt = null;

  get isRunning() {
    return this.#startedAt !== null;
  }

  get seconds() {
    if (this.#startedAt === null) return this.#accumulatedSeconds;
    return this.#accumulatedSeconds + (performance.now() - this.#startedAt) / 1000;
  }

  start() {
    this.#startedAt ??= performance.now();
  }

  stop() {
    this.#accumulatedSeconds = this.seconds;
    this.#startedAt = null;
  }

  reset() {
    this.#accumulatedSeconds = 0;
    this.#startedAt = null;
  }
}
