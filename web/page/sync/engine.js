// The game's rules on the phone: internal/phone as WebAssembly, in a Web Worker.

/** The server names the engine's folder in the page, if its build has one. */
const engineFolder = () => document.querySelector("meta[name=tractor-engine]")?.getAttribute("content");

// A download that hangs is given up, and gets longer each time. Watching its bytes would take a 20 MB copy.
let patience = 45_000;

class Engine {
  /** The window gets an "engine" event when this changes. */
  ready = false;
  /** @type {Worker | undefined} */
  #worker;
  /** The snapshot that the worker has. */
  #snapshot = "";
  /** @type {Promise<boolean> | undefined} */
  #started;
  /** @type {{resolve: (reply: string) => void, reject: (error: Error) => void}[]} */
  #pending = [];

  /**
   * Never rejects. After a failure, another call tries again.
   * @returns {Promise<boolean>} Whether the engine became ready.
   */
  start() {
    this.#started ??= this.#launch()
      .catch(() => false)
      .then((ready) => {
        if (!ready) this.#started = undefined;
        return ready;
      });
    return this.#started;
  }

  /**
   * Answers come in the order asked. It rejects if the engine is not ready, or dies first.
   * @param {string} snapshot
   * @param {string} queue
   * @param {string} call
   * @returns {Promise<any>} The reply of reconcile.Phone.Answer, parsed.
   */
  answer(snapshot, queue, call) {
    return new Promise((resolve, reject) => {
      if (!this.ready) throw new Error("The engine is not ready.");
      this.#worker?.postMessage([snapshot === this.#snapshot ? null : snapshot, queue, call]);
      this.#snapshot = snapshot;
      this.#pending.push({ resolve, reject });
    }).then(JSON.parse);
  }

  /** @returns {Promise<boolean>} */
  #launch() {
    return new Promise((resolve) => {
      const folder = engineFolder();
      if (!folder || typeof WebAssembly !== "object") return resolve(false);
      const worker = (this.#worker = new Worker(new URL("engine-worker.js", import.meta.url)));
      const watchdog = setTimeout(() => {
        patience *= 2;
        lose("it did not arrive");
      }, patience);
      /** @param {string} cause */
      const lose = (cause) => {
        clearTimeout(watchdog);
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        resolve(false);
        if (this.ready) this.#restart(cause);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        lose(event.message);
      };
      worker.onmessage = ({ data }) => {
        clearTimeout(watchdog);
        if ("died" in data) return lose(data.died);
        if ("answer" in data) return this.#pending.shift()?.resolve(data.answer);
        resolve(true);
        this.#setReady(true);
      };
      worker.postMessage(folder);
    });
  }

  /** @param {string} cause */
  #restart(cause) {
    this.#snapshot = "";
    for (const { reject } of this.#pending.splice(0)) reject(new Error(`The engine died: ${cause}`));
    this.#started = undefined;
    this.#setReady(false);
    void this.start();
  }

  /** @param {boolean} ready */
  #setReady(ready) {
    this.ready = ready;
    dispatchEvent(new Event("engine"));
  }
}

export const engine = new Engine();
