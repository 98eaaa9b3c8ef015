// The folders club/ and import/ have texts and styles of their own, which the first screen does not wait for.
import { download } from "./cache.js";
import { addTexts, currentLanguage } from "../base/i18n.js";

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} href */
function loadStyles(href) {
  const loading =
    styles.get(href) ??
    new Promise((resolve, reject) => {
      const sheet = document.createElement("link");
      const onerror = () => {
        styles.delete(href);
        sheet.remove();
        reject(new Error(`${href} did not load`));
      };
      Object.assign(sheet, { rel: "stylesheet", href, onload: resolve, onerror });
      document.head.append(sheet);
    });
  styles.set(href, loading);
  return loading;
}

/**
 * Fetches a folder's style sheet, which is named after it, and its catalogue in the language in use.
 * @param {"club" | "import"} folder
 */
export async function loadExtras(folder) {
  /** @param {string} name */
  const urlOf = (name) => new URL(`../${folder}/${name}`, import.meta.url).href;
  const [, texts] = await Promise.all([
    loadStyles(urlOf(`${folder}.css`)),
    download(urlOf(`locales/${currentLanguage()}.json`)),
  ]);
  addTexts(await texts.json());
}
