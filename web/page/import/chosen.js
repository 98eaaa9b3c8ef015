// The file that was chosen, and its way from one import screen to the other.
import { h, redraw } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { showError } from "../ui/controls.js";

/**
 * @typedef {object} ChosenFile
 * @property {string} name
 * @property {Blob} body
 * @property {boolean} isGroup Whether it is a whole group's export, and not a spreadsheet.
 */

/** The server refuses a spreadsheet that is larger than this, so there is no need to hold a copy of one. */
const largestCopy = 8 << 20;

/**
 * @param {File} file
 * @returns {Promise<ChosenFile>}
 */
export async function readChosen(file) {
  const isGroup = /^\s*\{\s*"/.test(await file.slice(0, 256).text()) || /\.json$/i.test(file.name);
  // With a copy, what is stored is what was previewed, even if the file is edited in between.
  const body = isGroup || file.size > largestCopy ? file : new Blob([await file.arrayBuffer()]);
  return { name: file.name, body, isGroup };
}

/**
 * Takes a spreadsheet or a group's export.
 * @param {string} label
 * @param {(file: ChosenFile) => unknown} choose
 */
export function fileField(label, choose) {
  /** @param {Event} event */
  async function onchange({ target }) {
    const input = /** @type {HTMLInputElement} */ (target);
    const file = input.files?.[0];
    const chosen = file && (await readChosen(file).catch(() => showError(t("import.unreadable"))));
    // So that the same file, once corrected, can be chosen again.
    input.value = "";
    if (chosen) choose(chosen);
    redraw();
  }
  return h(
    "label.button.file",
    { key: "file" },
    h("span", {}, label),
    h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.json", onchange }),
  );
}

/** @type {ChosenFile | undefined} */
let handed;

/** @param {ChosenFile} file For the import screen that opens next. */
export function handOver(file) {
  handed = file;
}

export function takeHanded() {
  const file = handed;
  handed = undefined;
  return file;
}
