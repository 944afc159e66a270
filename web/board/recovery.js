// Brings the page back after it has lost an engine. The page has a snapshot of the game, so a new engine can take over.

import { createButton } from "../drawing/dom.js";
import { Engine } from "./engine.js";
import { hideNotice, showError } from "./notice.js";
import { hasServer } from "./transport.js";

const RECONNECT_DELAY_MS = 500;

/** A server is tried again and again. A download may cost money, so it waits for the user, or for the network. */
export class Recovery {
  #resume;
  #isLost = false;
  #timer = 0;

  /**
   * @param {() => void} pause Stops the clocks, and removes whatever says that the engine is at work.
   * @param {() => Promise<unknown>} resume Renders the page again, which starts the engines that it needs.
   */
  constructor(pause, resume) {
    this.#resume = resume;
    Engine.onDisconnect = (reason) => {
      this.#isLost = true;
      pause();
      showError(reason, hasServer ? undefined : createButton({}, () => this.#onTryAgain(), "Try again"));
      clearTimeout(this.#timer);
      if (hasServer) this.#timer = window.setTimeout(() => this.#retry(), RECONNECT_DELAY_MS);
    };
    addEventListener("online", () => this.#retry());
  }

  /** Is called whenever the page is rendered. If an engine is still out of reach, its error comes back. */
  clearError() {
    if (this.#isLost) hideNotice();
    this.#isLost = false;
  }

  #onTryAgain() {
    this.clearError();
    return this.#resume();
  }

  async #retry() {
    if (this.#isLost) await this.#resume();
  }
}
