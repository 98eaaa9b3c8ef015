import assert from "node:assert/strict";
import { test } from "node:test";
import {
  isBeforeStart,
  lotOf,
  needsPerson,
  sending,
  startOf,
  stateOfFlags,
  transitions,
} from "../page/sync/queuestate.js";
import { asSent } from "./support.js";

const start = { id: "key", body: { players: ["Mei", "Jun", "Ana", "Bo"] } };
const lot = { id: "lot", ids: ["a"], requests: [], lines: [] };
const bars = ["shut_out", "watching", "orphaned"];

/** Every transition, with what it needs. */
const moves = {
  ...transitions,
  begun: transitions.begun(start),
  released: transitions.released(false),
  releasedOtherwise: transitions.released(true),
  refused: transitions.refused("No."),
  rivalled: transitions.rivalled("game_2"),
  matchClosed: transitions.matchClosed(lot),
  barred: transitions.barred("shut_out"),
};

const after = (...names) => names.reduce((state, name) => moves[name](state), sending);

function reachableFrom(first) {
  const found = new Map([[JSON.stringify(first), first]]);
  for (const state of found.values())
    for (const move of [...Object.values(moves), ...bars.map(transitions.barred)])
      found.set(JSON.stringify(move(state)), move(state));
  return [...found.values()];
}

const all = reachableFrom(sending);

test("each mishap leads to its state", () => {
  for (const [names, want] of [
    ["begun", "unstarted"],
    ["begun started", "sending"],
    ["begun refused retried", "unstarted"],
    ["begun refused rearranged", "refused"],
    ["begun barred started", "sending"],
    ["begunAsSequel rearranged", "following"],
    ["begunAsSequel released", "sending"],
    ["begunAsSequel releasedOtherwise", "comparing"],
    ["refused retried", "sending"],
    ["refused rearranged", "comparing"],
    ["rivalled rearranged disputed settled", "sending"],
    ["barred delivered", "sending"],
    ["disputed barred disputed", "disputed"],
    ["foundAhead retried", "ahead"],
    ["foundAhead disputed", "ahead"],
    ["foundAhead approved", "comparing"],
    ["disputed matchClosed", "handing_in"],
    ["matchClosed barred handedIn", "sending"],
  ])
    assert.equal(after(...names.split(" ")).name, want, names);
});

test("there are twelve states, and none is a dead end", () => {
  assert.equal(new Set(all.map(({ name }) => name)).size, 12);
  for (const state of all) assert.ok(reachableFrom(state).includes(sending), JSON.stringify(state));
});

test("only its own transition takes a start, a lot or a game's place in line away", () => {
  for (const state of all)
    for (const [name, move] of Object.entries(moves)) {
      const [next, told] = [move(state), `${name} from ${JSON.stringify(state)}`];
      if (startOf(state) && name !== "started") assert.equal(startOf(next), start, told);
      if (lotOf(state) && name !== "handedIn") assert.equal(lotOf(next), lot, told);
      if (isBeforeStart(state) && !/^(started|released)/.test(name)) assert.ok(isBeforeStart(next), told);
    }
});

test("a bar takes the place of another, and keeps the task", () => {
  assert.deepEqual(transitions.barred("watching")(after("begun", "barred")), {
    name: "watching",
    task: after("begun"),
  });
});

test("a person is called only where a connection is not enough", () => {
  const quiet = new Set(all.filter((state) => !needsPerson(state)).map(({ name }) => name));
  assert.deepEqual([...quiet].sort(), ["comparing", "following", "handing_in", "sending", "unstarted"]);
});

test("the flags of earlier releases become states", () => {
  for (const [flags, want] of [
    [{}, sending],
    [{ diverged: false }, sending],
    [{ diverged: true }, after("rearranged")],
    [{ start }, after("begun")],
    [{ start, refusal: "This link no longer works." }, after("begun")],
    [{ follows: "game_1", diverged: true }, after("begunAsSequel")],
    [{ refusal: "No." }, after("refused")],
    [{ refusal: "No.", rivalSequel: "game_2" }, after("rivalled")],
    [{ late: lot, diverged: true }, after("matchClosed")],
  ])
    assert.deepEqual(asSent(stateOfFlags(flags)), asSent(want));
});
