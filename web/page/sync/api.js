import { noticeBuild } from "./build.js";
import { noticeClock } from "./clock.js";
import { redraw } from "../base/dom.js";
import { emit } from "../base/events.js";
import { currentLanguage, t } from "../base/i18n.js";
import { wordProblem } from "./problems.js";
import { openingWith } from "./queue.js";
import { hasOnlyTable, randomID, savedGroup, saveGroup } from "../base/storage.js";

/** A refusal, or with status 0 no answer at all. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Partial<S["Problem"]>} body
   */
  constructor(status, body = {}) {
    super(wordProblem(body));
    const { code, field } = body;
    this.status = status;
    this.code = code;
    this.field = field;
    /** Whether the same request may yet succeed. */
    this.temporary = !code || status === 408 || status === 429 || status >= 500;
  }
}

/**
 * AbortSignal.timeout needs iOS 16.
 * @param {number} milliseconds
 */
export function timeLimit(milliseconds) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), milliseconds);
  return limit.signal;
}

/**
 * @typedef {object} RequestOptions
 * @property {string} [group] Whose key to send.
 * @property {string} [key]
 * @property {unknown} [body] A Blob is sent as it is, anything else as JSON.
 * @property {number} [version] For If-Match.
 * @property {string} [idempotencyKey] The idempotency key.
 * @property {string} [secret] The server's, for opening a group.
 * @property {AbortSignal} [signal]
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 */
async function send(method, path, { key, body, version, idempotencyKey, secret, signal }) {
  const isFile = body instanceof Blob;
  // Tractor-Page tells the server that this is its own page, whatever a proxy has made of the address.
  const headers = new Headers({ "Accept-Language": currentLanguage(), "Tractor-Page": "1" });
  if (key) headers.set("Authorization", `Bearer ${key}`);
  if (body) headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  if (version !== undefined) headers.set("If-Match", `"${version}"`);
  if (secret) headers.set("Tractor-Secret", secret);
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  // Bad Wi-Fi more often hangs than fails.
  signal ??= timeLimit(isFile ? 120_000 : 8000);
  const sentAt = Date.now();
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers,
    signal,
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => null);
  noticeBuild(response);
  noticeClock(response, sentAt);
  if (!response?.ok) throw new Problem(response?.status ?? 0, await response?.json().catch(() => ({})));
  return response;
}

/**
 * Sends a request. It fails with 401 only if the phone is truly shut out, and not for a key that is
 * early, or that has given way to another.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 * @returns {Promise<Response>}
 */
export async function request(method, path, options = {}) {
  const { group = "", key = savedGroup(group)?.key } = options;
  const wasEarly = !!openingWith(key);
  try {
    return await send(method, path, { ...options, key });
  } catch (error) {
    if (asProblem(error).status !== 401) throw error;
    if (openingWith(key)) throw new Problem(409, { code: "conflict", detail: t("waiting.group_not_sent") });
    if (wasEarly || (!options.key && (await findsOtherKey(group, key)))) return request(method, path, options);
    if (hasOnlyTable(group)) asProblem(error).message = t("problem.table_code_dead");
    throw error;
  }
}

/**
 * Whether the phone has a key to a group besides one that was refused.
 * @param {string} group
 * @param {string | undefined} refused
 */
async function findsOtherKey(group, refused) {
  const isRefused = () => savedGroup(group)?.key === refused;
  const spare = savedGroup(group)?.spare;
  // A server that was started on the wrong file knows neither key, and must not cost the phone its better one.
  if (isRefused() && spare && (await holderOf(spare.key)) && isRefused()) {
    saveGroup(group, { ...spare, spare: undefined });
    emit("demoted", group);
  }
  return !!savedGroup(group) && !isRefused();
}

/**
 * @param {string | undefined} key
 * @returns {Promise<S["Holder"] | undefined>} Nothing if the key is dead.
 */
export async function holderOf(key) {
  return (
    key &&
    call("GET", "/key", { key }).catch((error) => (asProblem(error).status === 401 ? undefined : Promise.reject(error)))
  );
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, options) {
  const response = await request(method, path, options);
  return response.status === 204 ? null : response.json().catch(() => Promise.reject(new Problem(0)));
}

/** @type {Map<string, string>} */
const unansweredKeys = new Map();

/**
 * Sends a write. If no answer comes, sending the same again is a retry, and does nothing twice.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 */
export async function write(method, path, options) {
  const { body } = options;
  const fingerprint = JSON.stringify([
    method,
    path,
    options,
    body instanceof File && [body.name, body.size, body.lastModified],
  ]);
  const idempotencyKey = unansweredKeys.get(fingerprint) ?? randomID();
  unansweredKeys.set(fingerprint, idempotencyKey);
  try {
    const answer = await call(method, path, { ...options, idempotencyKey });
    unansweredKeys.delete(fingerprint);
    return answer;
  } catch (error) {
    if (!asProblem(error).temporary) unansweredKeys.delete(fingerprint);
    throw error;
  }
}

/**
 * Sends a request that may open a group, asking for the server's secret if it wants one.
 * @template T
 * @param {(secret?: string) => Promise<T>} send
 */
export function withSecret(send) {
  return send().catch((error) => {
    const secret = asProblem(error).code === "secret_required" && prompt(t("error.secret_required"))?.trim();
    // A header can carry nothing else, so the server takes no other secret.
    return secret && /^[ -~]+$/.test(secret) ? send(secret) : Promise.reject(error);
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
      const result = await fetcher().then(
        (value) => ({ value, problem: undefined }),
        (error) => ({ problem: asProblem(error) }),
      );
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
