// Which of a group's teams the draw form ticks. The server still judges the draw.

/**
 * Teams that can all meet, and why the others cannot join them. Where two clash, the one tapped in last stays,
 * and otherwise the first of the commonest size.
 * @template {Pick<S["GroupTeam"], "id" | "members">} T
 * @param {T[]} teams
 * @param {{wanted: string[], absent: string[]}} taps The wanted are latest first.
 */
export function pickEntrants(teams, { wanted, absent }) {
  /** @param {T} team */
  const rank = ({ id, members }) =>
    wanted.includes(id)
      ? teams.length + wanted.length - wanted.indexOf(id)
      : teams.filter((other) => other.members.length === members.length).length;
  const ranked = teams
    .filter(({ id }) => !absent.includes(id))
    .map((team) => ({ team, rank: rank(team) }))
    .sort((a, b) => b.rank - a.rank);
  const size = ranked[0]?.team.members.length;
  /** @type {T[][]} */
  const [entered, otherSize] = [[], []];
  /** @type {{team: T, other: T}[]} */
  const sharing = [];
  for (const { team } of ranked) {
    const other = entered.find(({ members }) => members.some((id) => team.members.includes(id)));
    if (team.members.length !== size) otherSize.push(team);
    else if (other) sharing.push({ team, other });
    else entered.push(team);
  }
  // A seed's draw depends on the order of the teams, which taps must not change.
  return { entered: teams.filter((team) => entered.includes(team)), size, otherSize, sharing };
}
