import { destination } from "./destination.js";
import { steps } from "./steps.js";
import { loadExtras } from "../sync/extras.js";

/**
 * Fetches the texts and styles, and gives the screen. In a group it imports a spreadsheet. With none, it opens a
 * group from an export, or asks which group a spreadsheet is for.
 * @returns {Promise<Screens[string]>}
 */
export async function loadImport() {
  await loadExtras("import");
  return (route) => (route.group ? steps : destination)(route);
}
