// What would become of each line of a list of teams, before anything is stored.
import { h } from "../base/dom.js";
import { t } from "../base/i18n.js";
import { formatList, formatTeam } from "../base/words.js";
import { chips, hint } from "../ui/controls.js";
import { maxName, maxPlayers, minPlayers, nameKey, playersKey } from "./teamlines.js";

/**
 * @typedef {import("./teamlines.js").TeamList} TeamList
 * @typedef {import("./teamline.js").Way} Way
 * @typedef {object} Verdict
 * @property {string} text The line.
 * @property {"new" | "skipped" | "refused"} fate
 * @property {string} name
 * @property {string[]} players
 * @property {string[]} notes
 */

/**
 * Why no group would take a team, if there is a reason.
 * @param {string} name
 * @param {string[]} players
 */
function faultOf(name, players) {
  if (players.length < minPlayers || players.length > maxPlayers)
    return t("club.line_size", { low: minPlayers, high: maxPlayers, found: players.length });
  const twice = players.find((player, i) => players.map(nameKey).indexOf(nameKey(player)) < i);
  if (twice) return t("club.line_player_twice", { name: twice });
  const likeID = players.find((player) => /^p(?:[1-9]|1[0-2])$|^mem_/.test(player));
  if (likeID) return t("club.line_name_like_id", { name: likeID });
  return [name, ...players].some((one) => [...one].length > maxName) && t("club.line_name_long", { high: maxName });
}

/**
 * Says who of some players is not on the roster, if anyone.
 * @param {string[]} players
 * @param {Set<string>} people The keys of the roster's names.
 */
export function newcomersNote(players, people) {
  const names = players.filter((player) => !people.has(nameKey(player)));
  return names.length > 0 && t("club.new_to_roster", { names: formatList(names) });
}

/**
 * Each line is judged as if those above it had been added.
 * @param {TeamList} list
 * @param {import("./teamlines.js").Known} known
 * @returns {Verdict[]}
 */
export function judgeTeams({ lines, size }, { teams, roster }) {
  const people = new Set(roster.map(nameKey));
  const names = new Set();
  /** @type {Map<string, string>[]} */
  const [byPlayers, byPlayer] = [new Map(), new Map()];
  /** @param {{name: string, names: string[]}} team */
  const enter = (team) => {
    names.add(nameKey(team.name));
    byPlayers.set(playersKey(team.names), team.name);
    for (const player of team.names) byPlayer.set(nameKey(player), team.name);
  };
  teams.forEach(enter);

  return lines.map(({ text, team }) => {
    const players = team?.players ?? [];
    const name = team?.name || formatTeam(players);
    /** @type {(fate: Verdict["fate"], ...notes: (string | false)[]) => Verdict} */
    const verdict = (fate, ...notes) => ({ text, fate, name, players, notes: notes.flatMap((note) => note || []) });
    if (!team) return verdict("skipped", t("club.line_heading"));
    const same = byPlayers.get(playersKey(players));
    if (same) {
      const renames = team.name && nameKey(same) !== nameKey(name);
      return verdict(renames ? "refused" : "skipped", t("club.line_same_players", { team: same }));
    }
    const fault = faultOf(name, players) || (names.has(nameKey(name)) && t("club.line_name_taken", { team: name }));
    if (fault) return verdict("refused", fault);
    const shared = players.flatMap((player) => {
      const other = byPlayer.get(nameKey(player));
      return other ? t("club.line_also_in", { name: player, team: other }) : [];
    });
    enter({ name, names: players });
    const odd = players.length !== size && t("club.line_other_size", { found: players.length, size });
    return verdict("new", newcomersNote(players, people), odd, ...shared);
  });
}

/** @param {Way} way */
const wayName = (way) =>
  ({ named: t("club.way_named"), players: t("club.way_players"), fullNames: t("club.way_full_names") })[way];

/** @param {Verdict} verdict */
function verdictRow({ text, fate, name, players, notes }) {
  const line = text.replace(/\t+/g, " · ");
  if (fate !== "new") return h(fate === "refused" ? "li.warning" : "li.hint", {}, h("b", {}, line), h("p", {}, notes));
  return h(
    "li.panel",
    {},
    h(
      "div",
      {},
      h("b", {}, name),
      // Numbers show where one name ends, and how many there are.
      h("p", {}, players.map((player, i) => `${"①②③④⑤⑥"[i]}\u00a0${player}`).join("\u2003")),
      notes.map((note) => hint(note)),
    ),
  );
}

/**
 * @param {TeamList} list
 * @param {Verdict[]} verdicts
 * @param {(way: Way) => unknown} choose
 */
export const preview = ({ ways, way }, verdicts, choose) =>
  h(
    "section.club-preview",
    { hidden: !verdicts.length },
    ways.length > 1 && [
      h("h2", {}, t("club.how_to_read")),
      chips(t("club.how_to_read"), ways, (one) => one === way, choose, wayName),
    ],
    h("ul.stack", { "aria-label": t("club.teams_preview") }, verdicts.map(verdictRow)),
  );
