import { t } from "./i18n.js";
import { isRound } from "./queue.js";

/**
 * A waiting request in the engine's words or, without those, as it was tapped.
 * @param {import("./queue.js").PendingRequest} request
 * @param {S["QueuedStep"][]} steps
 */
export function describeRequest(request, steps = []) {
  const { id, body, seen } = request;
  const told = steps.find((step) => step.id === id)?.explanation;
  if (told) return told;
  if (!isRound(request)) return t("waiting.entry", { round: seen.round });
  return body.forfeit
    ? t("waiting.forfeited_round", { round: seen.round })
    : t("waiting.round", { round: seen.round, points: body.defense_points });
}
