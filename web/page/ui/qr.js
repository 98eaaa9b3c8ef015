import { svg } from "../base/dom.js";
import { t } from "../base/i18n.js";

/** @param {string[]} rows */
export function qrCode(rows) {
  const d = rows
    .flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`))
    .join("");
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `-4 -4 ${rows.length + 8} ${rows.length + 8}`,
      role: "img",
      "aria-label": t("share.qr_code"),
    },
    svg("path", { d }),
  );
}
