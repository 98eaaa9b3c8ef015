import assert from "node:assert/strict";
import { test } from "node:test";
import { readTeam, readTeams } from "../page/club/teamlines.js";
import { judgeTeams } from "../page/club/teampreview.js";
import { addTexts } from "../page/base/i18n.js";
import { readPageFile, useLanguage } from "./support.js";

useLanguage("en");
addTexts(JSON.parse(readPageFile("club/locales/en.json")));

const nobody = { teams: [], roster: [] };

/** Each team as "name=player|player", and a line that is no team as "-". */
const brief = ({ lines }) =>
  lines.map(({ team }) => (team ? `${team.name}=${team.players.join("|")}` : "-")).join("; ");

const oneLine = {
  "Tigers=Mei|Ana": [
    ...["Tigers: Mei, Ana", "Tigers\tMei\tAna", "Tigers - Mei, Ana", "Tigers – Mei & Ana", "Tigers (Mei, Ana)"],
    ...["Tigers: Mei Ana", "Tigers,Mei,Ana", "Tigers Mei Ana", "Tigers - Mei - Ana", "Tigers - Mei Ana"],
    ...["1\tTigers\tMei\tAna\t555-0100", "Tigers\tMei, Ana", "Mei & Ana\tTigers", "Mei & Ana (Tigers)"],
    ...["12) Tigers: Mei and Ana.", "• Tigers: Mei/Ana", "🐯 Tigers 🐯: Mei + Ana 🎉", "1️⃣ Tigers: @Mei @Ana"],
    ...[
      "Tigers: Mei (captain), Ana",
      "| Tigers | Mei | Ana |",
      "Team: Tigers, Players: Mei, Ana",
      "#1 Tigers: Mei; Ana",
    ],
    ...["Tigers  Mei  Ana", "[Tigers] Mei, Ana", "\ufeffTigers：Mei，Ana\r\n", "Tigers = Mei, Ana"],
  ],
  "=Ida|Max": [
    "Ida and Max",
    "Ida Max",
    "Ida - Max",
    "1. Ida & Max",
    "1\tIda\tMax",
    "Ida 🤝 Max",
    "Ida和Max",
    "3 Ida, Max",
  ],
  "=Mei Li|Ana Wu": ["Mei Li & Ana Wu", "Mei Li\tAna Wu", "Mei Li and Ana Wu", "Mei Li Ana Wu", "Mei Li - Ana Wu"],
  "=Mary-Jane|Jean-Luc O'Neil": ["Mary-Jane, Jean-Luc O'Neil", "- Mary-Jane and Jean-Luc O'Neil"],
  "Salt and Pepper=Sandy|Andy": ["Salt and Pepper: Sandy and Andy", "Salt and Pepper (Sandy, Andy)"],
  "49ers=Mei|Ana": ["49ers: Mei, Ana", "1. 49ers: Mei, Ana"],
  "Tigers=Li, Mei|Wu, Ana": ["Tigers\tLi, Mei\tWu, Ana"],
  "=小梅|安娜": [
    "小梅和安娜",
    "小梅 安娜",
    "小梅　安娜",
    "1、小梅、安娜",
    "①小梅＆安娜",
    "（1）小梅与安娜。",
    "一、小梅／安娜",
    "小梅-安娜",
  ],
  "猛虎队=小梅|安娜": [
    ...[
      "猛虎队：小梅、安娜",
      "猛虎队（小梅，安娜）",
      "【猛虎队】小梅 安娜",
      "猛虎队 小梅 安娜",
      "猛虎队 小梅、安娜",
      "猛虎队-小梅和安娜",
    ],
    ...[
      "猛虎队——小梅、安娜",
      "猛虎队\t小梅 安娜",
      "队名：猛虎队 队员：小梅、安娜",
      "１．猛虎队：小梅（队长）、安娜",
      "猛虎队、小梅、安娜",
    ],
  ],
  "=王和平|安娜": ["王和平和安娜", "王和平、安娜", "王和平 安娜"],
  "=安娜|王和平": ["安娜和王和平", "安娜、王和平"],
  "=王伟|李家和": ["王 伟、李家和", "王伟和李家和"],
  "=小梅|安娜|老波": ["小梅、安娜、老波", "小梅、安娜和老波"],
  "=Mei|Ana|Kit": ["Mei & Ana & Kit"],
};
for (const [want, texts] of Object.entries(oneLine))
  for (const text of texts)
    test(`${JSON.stringify(text)} is ${want}`, () => assert.equal(brief(readTeams(text, nobody)), want));

const two = "Tigers=Mei|Ana; Cranes=Jun|Bo";
for (const [how, text, want] of [
  ["nothing", " \r\n", ""],
  [
    "a header row",
    "No.\tTeam\tPlayer 1\tPlayer 2\tClub\r\n1\tTigers\tMei\tAna\tEast\r\n2\tCranes\tJun\tBo\t\r\n",
    `-; ${two}`,
  ],
  ["a header with no team", "序号\t队员1\t队员2\t队员3\n1\t小梅\t安娜\t老波", "-; =小梅|安娜|老波"],
  ["a header with the team last", "姓名\t搭档\t队名\n小梅\t安娜\t猛虎", "-; 猛虎=小梅|安娜"],
  ["a name and a partner", "Name\tPartner\nMei Li\tAna", "-; =Mei Li|Ana"],
  ["a CSV file", 'Name,Players\nTigers,"Mei, Ana"\nCranes,Jun & Bo', `-; ${two}`],
  ["a row for each player", "Team\tPlayer\nTigers\tMei\nTigers\tAna\nCranes\tJun\n\tBo", `-; ${two}`],
  ["a sheet with a title", "Winter Cup\nTigers\tMei\tAna\nCranes\tJun\tBo", `-; ${two}`],
  ["a sheet with gaps", "Tigers\tMei\tAna\n\tKit\tLev\nOwls\tIda\t", "Tigers=Mei|Ana; =Kit|Lev; Owls=Ida"],
  [
    "a chain",
    "#接龙\n周五 19:30 双打\n例 张三 李四\n\n1. 小梅 安娜\n2. 阿俊和老波\n3.\n欢迎参加，谢谢",
    "-; -; -; =小梅|安娜; =阿俊|老波; -; -",
  ],
  ["a message", "Winter Cup\nTigers: Mei, Ana\nCranes: Jun, Bo\nSee you on Friday", `-; ${two}; -`],
  ["a greeting", "Hi all, here are the teams\nJan van der Berg and Bo", "-; =Jan van der Berg|Bo"],
  ["pools", "Pool A\nTigers: Mei, Ana\nPool B\nCranes: Jun, Bo", "-; Tigers=Mei|Ana; -; Cranes=Jun|Bo"],
  ["a Chinese title", "双打报名 周五晚上\n小梅 安娜 13800138000", "-; =小梅|安娜"],
  ["names that begin like a notice", "Date Night: Mei, Ana", "Date Night=Mei|Ana"],
  ["mixed forms", "Kit Lev\nIda and Max\nFoxes -Sam, Tom", "=Kit|Lev; =Ida|Max; Foxes=Sam|Tom"],
  ["mixed scripts", "Mei 李, Ana 王\nA队 Jun Bo", "=Mei 李|Ana 王; A队=Jun|Bo"],
  ["one line", "Tigers: Mei | Ana; Cranes: Jun, Bo", two],
  ["a heading with a colon", "Teams:\nMei, Ana\nKit Lev", "-; =Mei|Ana; =Kit|Lev"],
  ["players under their team", "Tigers:\nMei\nAna\n\nCranes:\nJun, Bo", two],
  ["names and players in turn", "Tigers\nMei, Ana\nCranes\nJun & Bo", two],
  ["bullets under a team", "Tigers:\n- Mei\n- Ana\nCranes:\n- Jun\n- Bo", two],
  ["numbers run together", "1. Tigers: Mei, Ana 2. Cranes: Jun, Bo", two],
  ["a list of pairs", "Tigers、Mei、Ana\nCranes: Jun, Bo", two],
  ["a list of threes", "Tigers: Mei, Ana, Kit\nJun, Bo, Lev", "Tigers=Mei|Ana|Kit; =Jun|Bo|Lev"],
  ["threes with and without a name", "Tigers\tMei\tAna\tKit\nJun\tBo\tLev", "Tigers=Mei|Ana|Kit; =Jun|Bo|Lev"],
])
  test(`teams are read from ${how}`, () => assert.equal(brief(readTeams(text, nobody)), want));

test("one choice settles every line that can be read two ways", () => {
  const text = "Tigers\tMei\tAna\nCranes\tJun\tBo";
  const { ways, way } = readTeams(text, nobody);
  assert.deepEqual([ways, way], [["named", "players"], "named"]);
  assert.equal(brief(readTeams(text, nobody, "players")), "=Tigers|Mei|Ana; =Cranes|Jun|Bo");
  assert.deepEqual(readTeams("Tigers: Mei, Ana\nIda and Max", nobody).ways, []);
});

test("the roster tells a player from a team's name, and keeps its spelling", () => {
  const known = { teams: [], roster: ["Kit", "Ana🌸"] };
  assert.equal(brief(readTeams("Kit\tMei\tAna🌸\nLev\tJun\tBo", known)), "=Kit|Mei|Ana🌸; =Lev|Jun|Bo");
});

test("the form for one team takes no player for the team's name", () => {
  assert.equal(brief(readTeam("", "Mei, Ana, Kit", nobody)), "=Mei|Ana|Kit");
  assert.equal(brief(readTeam(" Foxes ", "Ida and Max", nobody)), "Foxes=Ida|Max");
  assert.equal(brief(readTeam("", "Foxes - Sam, Tom", nobody)), "Foxes=Sam|Tom");
  assert.equal(brief(readTeam("Foxes", " ", nobody)), "");
});

test("a list that was added in either way adds nothing when it is pasted again", () => {
  const text = "Tigers\tMei\tAna\nCranes\tJun\tBo";
  for (const way of ["named", "players"]) {
    const added = judgeTeams(readTeams(text, nobody, way), nobody);
    const teams = added.map(({ name, players }) => ({ name, names: players }));
    const known = { teams, roster: teams.flatMap(({ names }) => names) };
    assert.deepEqual(
      judgeTeams(readTeams(text, known), known).map(({ fate }) => fate),
      ["skipped", "skipped"],
    );
  }
});

for (const [line, fate, note] of [
  ["Owls: Kit, ＭＥＩ", "new", /^New to the roster: Kit ＭＥＩ is also in Tigers/],
  ["Owls: Kit, Lev, Ida", "new", /has 3 players, and most here have 2/],
  ["ana and mei", "skipped", /already the team Tigers/],
  ["Bo & Jun", "skipped", /already the team Cranes/],
  ["Lions: Mei, Ana", "refused", /already the team Tigers/],
  ["tigers: Kit, Lev", "refused", /Another team is called/],
  ["Cranes: Kit, Lev", "refused", /Another team is called/],
  ["Nobody:", "refused", /this line has 0/],
  ["Kit", "refused", /this line has 1/],
  ["Owls: A, B, C, D, E, F, G", "refused", /this line has 7/],
  ["Kit, kit", "refused", /named twice/],
  ["p1, p2", "refused", /player's id/],
  [`Kit, ${"x".repeat(5000)}`, "refused", /at most 64/],
])
  test(`the preview says why ${line.slice(0, 30)} is ${fate}`, () => {
    const known = { teams: [{ name: "Tigers", names: ["Mei", "Ana"] }], roster: ["Mei", "Ana"] };
    const [, verdict] = judgeTeams(readTeams(`Cranes: Jun, Bo\n${line}`, known), known);
    assert.equal(verdict.fate, fate);
    assert.match(verdict.notes.join(" "), note);
  });
