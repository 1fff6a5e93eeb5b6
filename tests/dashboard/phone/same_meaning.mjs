// Prints the name of each file whose two texts parse differently. Reads {name: [text, text]}.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const tool = createRequire(new URL("../../javascript/", import.meta.url));
const [acorn, cssTree] = [tool("acorn"), tool("css-tree")];

const script = (text) =>
  JSON.stringify(acorn.parse(text, { ecmaVersion: 2021, sourceType: "module" }), (key, value) =>
    key === "start" || key === "end" ? undefined : value,
  );

const sheet = (text) =>
  cssTree.generate(cssTree.parse(text, { parseCustomProperty: true })).replaceAll(": ", ":");

for (const [name, texts] of Object.entries(JSON.parse(readFileSync("texts.json", "utf8")))) {
  const [written, served] = texts.map(name.endsWith(".css") ? sheet : script);
  if (written !== served) console.log(name);
}
