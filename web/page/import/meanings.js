import { t } from "../base/i18n.js";

/**
 * What a column can hold, by the API's name for it, with the common ones first.
 * @returns {Record<string, string>}
 */
export const meaningNames = () => ({
  ignore: t("import.meaning_ignore"),
  defense_points: t("import.meaning_defense_points"),
  offense_points: t("import.meaning_offense_points"),
  initiator: t("import.meaning_initiator"),
  partners: t("import.meaning_partners"),
  stack_points: t("import.meaning_stack_points"),
  defense_score: t("import.meaning_defense_score"),
  round: t("import.meaning_round"),
  game: t("import.meaning_game"),
  date: t("import.meaning_date"),
  ended_at: t("import.meaning_ended_at"),
  level: t("import.meaning_level"),
  trump: t("import.meaning_trump"),
  winner: t("import.meaning_winner"),
  last_trick: t("import.meaning_last_trick"),
  lead: t("import.meaning_lead"),
  lead_cards: t("import.meaning_lead_cards"),
  largest_unit: t("import.meaning_largest_unit"),
  with_jack: t("import.meaning_with_jack"),
  fine_points: t("import.meaning_fine_points"),
  forfeit: t("import.meaning_forfeit"),
  forfeit_levels: t("import.meaning_forfeit_levels"),
  seats: t("import.meaning_seats"),
  levels_before: t("import.meaning_levels_before"),
  levels_after: t("import.meaning_levels_after"),
  levels_won: t("import.meaning_levels_won"),
  defenders: t("import.meaning_defenders"),
  rules: t("import.meaning_rules"),
  started_at: t("import.meaning_started_at"),
  game_status: t("import.meaning_game_status"),
  final_levels: t("import.meaning_final_levels"),
  final_seats: t("import.meaning_final_seats"),
  match_decided_by: t("import.meaning_match_decided_by"),
  final_rules: t("import.meaning_final_rules"),
  by_hand: t("import.meaning_by_hand"),
});
