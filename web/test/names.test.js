import assert from "node:assert/strict";
import { test } from "node:test";
import { readNames, shortNames } from "../page/base/names.js";

for (const [how, text, want] of [
  ["nothing", " \n", []],
  ["spaces", "Mei Jun  Ana Bo", ["Mei", "Jun", "Ana", "Bo"]],
  ["commas, which keep a name's spaces", "Mei Li, Jun, Ana, Bo", ["Mei Li", "Jun", "Ana", "Bo"]],
  ["Chinese punctuation", "小梅、阿俊，安娜；老波", ["小梅", "阿俊", "安娜", "老波"]],
  ["numbers", "1. Mei Li 2) Jun 3、Ana\n4．Bo", ["Mei Li", "Jun", "Ana", "Bo"]],
  ["lines, which keep a name's commas", "Li, Mei\nJun,\n\nAna\nBo\n", ["Li, Mei", "Jun", "Ana", "Bo"]],
  ["a first line alone", "Mei Li\n", ["Mei Li"]],
  ["a list under a heading", "Players:\nMei\nJun\nAna\nBo", ["Mei", "Jun", "Ana", "Bo"]],
  ["a line that begins with a heading", "Players tonight: Mei, Jun, Ana, Bo", ["Mei", "Jun", "Ana", "Bo"]],
  [
    "a WeChat chain",
    "#接龙\n周五 19:30 打升级\n例 张三\n\n1. 小梅\n2. 阿俊\n3. 安娜\n4. 老波",
    ["小梅", "阿俊", "安娜", "老波"],
  ],
  ["a chain with no numbers", "#接龙\n小梅\n阿俊\n安娜\n老波", ["小梅", "阿俊", "安娜", "老波"]],
  ["a sentence", "Mei, Jun, Ana and Bo", ["Mei", "Jun", "Ana", "Bo"]],
  ["a sentence with a last comma", "Mei, Jun, Bo, and Ana.", ["Mei", "Jun", "Bo", "Ana"]],
  ["a sentence with no commas", "Mei Jun Ana & Bo", ["Mei", "Jun", "Ana", "Bo"]],
  ["a Chinese sentence", "小梅、阿俊、安娜和老波。", ["小梅", "阿俊", "安娜", "老波"]],
  ["a list that ends in a name with 和", "小梅、阿俊、安娜、王和平", ["小梅", "阿俊", "安娜", "王和平"]],
  ["a question", "Who is in tonight?\nMei\nJun\nAna\nBo", ["Mei", "Jun", "Ana", "Bo"]],
  ["mentions in one line", "@Mei @Jun Chen\u2005@Ana @Bo", ["Mei", "Jun Chen", "Ana", "Bo"]],
  ["bullets and mentions", "- Mei\n• Jun\n@Ana\n* Bo", ["Mei", "Jun", "Ana", "Bo"]],
]) {
  test(`names are read from ${how}`, () => assert.deepEqual(readNames(text), want));
}

for (const [names, room, want] of [
  [["Christopher", "Bo"], 8, ["Christo…", "Bo"]],
  [["Christopher Lee", "Christopher Wong"], 8, ["Chri…Lee", "Chri…Won"]],
  [["Christopher", "Christophe"], 6, ["Chri…r", "Chri…e"]],
  [["欧阳司马小雨", "欧阳司马小云"], 6, ["欧…雨", "欧…云"]],
]) {
  test(`${names} are cut to ${want}`, () => assert.deepEqual(shortNames(names, room), want));
}

test("names that are cut stay apart", () => {
  const names = ["Annabel 1 Smith A", "Annabel 1 Smith B", "Annabel 2 Smith A", "Annabel 2 Smith B", "Annabel", "Anna"];
  for (let room = 4; room < 20; room++) assert.equal(new Set(shortNames(names, room)).size, names.length, `in ${room}`);
});
