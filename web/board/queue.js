// Runs asynchronous tasks one at a time, so that the commands of different tasks do not interleave.

export class TaskQueue {
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();

  /**
   * The `catch` below marks `result` as handled. Being async, this method returns a new promise, so a failure that
   * the caller ignores still raises `unhandledrejection` and is shown to the user.
   * @template T
   * @param {() => Promise<T>} task
   */
  async run(task) {
    const result = this.#lastTask.then(task);
    this.#lastTask = result.catch(() => {});
    return result;
  }
}
