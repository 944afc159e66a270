// Measures the time that the mover has used, and that the engine has not yet been told of.

export class Stopwatch {
  #stoppedAt = 0;
  /** @type {number | null} */
  #since = null;

  get isRunning() {
    return this.#since !== null;
  }

  get seconds() {
    return this.#stoppedAt + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  start() {
    this.#since ??= performance.now();
  }

  stop() {
    [this.#stoppedAt, this.#since] = [this.seconds, null];
  }

  reset() {
    [this.#stoppedAt, this.#since] = [0, null];
  }
}
