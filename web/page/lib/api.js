import { redraw } from "./dom.js";
import { known, randomID } from "./storage.js";
import { language, t } from "./words.js";

/** A refusal, or with status 0 no answer at all. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Partial<S["Problem"]>} body
   */
  constructor(status, { code, field, detail } = {}) {
    // The page shows a refusal beside its control, so the API's name for the field is dropped.
    super(detail?.slice(field && detail.startsWith(field) ? field.length + 1 : 0).trim() ??
      t("The server cannot be reached. Check the Wi-Fi.", "连不上服务器，请检查 Wi-Fi。"));
    this.status = status;
    this.code = code;
    this.field = field;
    /** Whether the same request may yet succeed. */
    this.passing = !code || status === 408 || status === 429 || status >= 500;
  }
}

/**
 * @typedef {object} Sending
 * @property {string} [group] Whose key to send.
 * @property {string} [key]
 * @property {unknown} [body] A Blob is sent as it is, anything else as JSON.
 * @property {number} [version] For If-Match.
 * @property {string} [once] The idempotency key.
 * @property {string} [secret] The server's, for opening a group.
 * @property {AbortSignal} [signal]
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Sending} sending
 */
export async function request(method, path, { group, key = known(group ?? "")?.key, body, version, once, secret, signal } = {}) {
  const isFile = body instanceof Blob;
  const headers = new Headers({ "Accept-Language": language() });
  if (key) headers.set("Authorization", `Bearer ${key}`);
  if (body) headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  if (version !== undefined) headers.set("If-Match", `"${version}"`);
  if (secret) headers.set("Tractor-Secret", secret);
  if (once) headers.set("Idempotency-Key", once);
  // Bad Wi-Fi more often hangs than fails.
  signal ??= AbortSignal.timeout(isFile ? 120_000 : 8000);
  const response = await fetch(`/api/v1${path}`, { method, headers, signal, body: isFile ? body : JSON.stringify(body) }).catch(() => null);
  if (!response?.ok) throw new Problem(response?.status ?? 0, await response?.json().catch(() => ({})));
  return response;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Sending} [sending]
 * @returns {Promise<any>}
 */
export async function call(method, path, sending) {
  const response = await request(method, path, sending);
  return response.status === 204 ? null : response.json().catch(() => Promise.reject(new Problem(0)));
}

/** @type {Map<string, string>} */
const unanswered = new Map();

/**
 * Sends a write. If no answer comes, sending the same again is a retry, and does nothing twice.
 * @param {string} method
 * @param {string} path
 * @param {Sending} sending
 */
export async function write(method, path, sending) {
  const { body } = sending;
  const same = JSON.stringify([method, path, sending, body instanceof File && [body.name, body.size, body.lastModified]]);
  const once = unanswered.get(same) ?? randomID();
  unanswered.set(same, once);
  try {
    const answer = await call(method, path, { ...sending, once });
    unanswered.delete(same);
    return answer;
  } catch (error) {
    if (!asProblem(error).passing) unanswered.delete(same);
    throw error;
  }
}

/**
 * Sends a write that may open a group, asking for the server's secret if it wants one.
 * @param {string} path
 * @param {Sending} sending
 */
export function opening(path, sending) {
  return write("POST", path, sending).catch((error) => {
    const secret = asProblem(error).code === "secret_required" && prompt(t("This server needs its secret to open a new group:", "在这台服务器上新建牌友圈需要口令："))?.trim();
    // A header can carry nothing else, so the server takes no other secret.
    return secret && /^[ -~]+$/.test(secret) ? write("POST", path, { ...sending, secret }) : Promise.reject(error);
  });
}

/**
 * Anything else is a fault of the page's own, and is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * Something fetched, or being fetched. Of overlapping loads the last one begun counts.
 * @template T
 */
export class Remote {
  /** @type {T | undefined} */
  value;
  /** @type {Problem | undefined} */
  problem;
  busy = false;
  #loads = 0;

  /** @param {() => Promise<T>} fetcher */
  constructor(fetcher) {
    this.load = async () => {
      const mine = ++this.#loads;
      this.busy = true;
      const result = await fetcher().then((value) => ({ value, problem: undefined }), (error) => ({ problem: asProblem(error) }));
      if (mine !== this.#loads) return;
      Object.assign(this, result, { busy: false });
      redraw();
    };
  }

  /** Forgets the answer, and any that is on its way. */
  clear() {
    this.#loads++;
    Object.assign(this, { value: undefined, problem: undefined, busy: false });
  }

  /**
   * @template T
   * @param {() => Promise<T>} fetcher
   */
  static start(fetcher) {
    const remote = new Remote(fetcher);
    void remote.load();
    return remote;
  }
}
