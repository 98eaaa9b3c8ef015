import { readFileSync } from "node:fs";
import { setCatalogue } from "../page/base/i18n.js";

export const pageFolder = new URL("../page/", import.meta.url);

/** @param {string} path Under page/. */
export const readPageFile = (path) => readFileSync(new URL(path, pageFolder), "utf8");

/**
 * @param {string} code
 * @returns {Record<string, string>}
 */
export const readCatalogue = (code) => JSON.parse(readPageFile(`locales/${code}.json`));

/** @param {string} code */
export const useLanguage = (code) => setCatalogue(code, readCatalogue(code));

/**
 * A value as the server would receive it, without its undefined fields.
 * @param {unknown} value
 */
export const asSent = (value) => JSON.parse(JSON.stringify(value));

/** Stands in for localStorage, with room for `limit.characters`. */
export function useStorage(limit = { characters: Infinity }) {
  class Storage {
    getItem(name) {
      return this[name] ?? null;
    }
    setItem(name, text) {
      const size = Object.values({ ...this, [name]: text }).join("").length;
      if (size > limit.characters) throw new DOMException("The storage is full.", "QuotaExceededError");
      this[name] = text;
    }
    removeItem(name) {
      delete this[name];
    }
  }
  const storage = new Storage();
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
  return storage;
}
