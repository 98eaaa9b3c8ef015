// api.d.ts is made from openapi.yaml by `npm run check`.
type S = import("./api").components["schemas"];

type WithoutPluralForm<Key> = Key extends `${infer ID}.${Intl.LDMLPluralRule}` ? ID : Key;

/** The id of a text. The unit tests hold every other catalogue to the English one. */
type TextID = WithoutPluralForm<
  | keyof typeof import("../page/locales/en.json")
  | keyof typeof import("../page/club/locales/en.json")
  | keyof typeof import("../page/import/locales/en.json")
>;

type Child = import("../page/base/dom.js").Sketch | string | number | false | null | undefined | Child[];

/** The parts of an address such as #/round/grp_…/game_…/3. */
interface Route {
  name: string;
  group: string;
  game: string;
  rest: string[];
}

/** A screen keeps its own state, and is drawn anew from it on every change. */
interface View {
  draw(): Child;
  /** Called when the group's stream has news or has just connected, or the server has just heard of a game. */
  refresh?(): void;
  /** Called when another screen takes its place. */
  leave?(to: Route): void;
}

type Screens = Record<string, (route: Route) => View>;

/** The round in progress. Without the engine or the server, nobody has worked out its outlook. */
type Notes = Omit<S["Progress"], "outlook"> & Partial<Pick<S["Progress"], "outlook">>;
