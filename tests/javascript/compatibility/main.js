// Checks the scripts and style sheets that it is given against each page's oldest browsers.
import { readFileSync } from "node:fs";
import process from "node:process";
import { readScripts } from "./scripts.js";
import { gapsInStyles } from "./styles.js";

/**
 * @typedef {object} Gap
 * @property {number} line
 * @property {string} feature Its path in MDN's data, or why the file cannot be read.
 * @property {string[]} browsers Those that lack it.
 * @property {boolean} [spreads] Whether more is lost than the feature itself.
 */

const read = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));
const PAGES = Object.values(read("pages.json"));
const DISPENSABLE = read("dispensable.json");

/** A file that is no page's own may be loaded by any. */
function oldestFor(file) {
  const owners = PAGES.filter(({ own }) => new RegExp(own).test(file));
  return (owners.length ? owners : PAGES).flatMap(({ oldest }) => Object.entries(oldest));
}

const matters = ({ feature, spreads }) =>
  spreads || !Object.keys(DISPENSABLE).some((path) => `${feature}.`.startsWith(`${path}.`));

const files = process.argv.slice(2);
const gapsInScript = readScripts(files.filter((file) => !file.endsWith(".css")));
for (const file of files) {
  const gapsIn = file.endsWith(".css") ? gapsInStyles : gapsInScript;
  for (const { line, feature, browsers } of gapsIn(file, oldestFor(file)).filter(matters)) {
    const where = browsers.length ? ` is not in ${[...new Set(browsers)].join(", ")}` : "";
    console.log(`${file}:${line}: ${feature}${where}`);
    process.exitCode = 1;
  }
}
