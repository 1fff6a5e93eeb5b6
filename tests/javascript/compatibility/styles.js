// The features that a style sheet needs, leaving out those that have a fallback.
import { readFileSync } from "node:fs";
import { parse, walk, find } from "css-tree";
import { below, isKnown, lacking } from "./support.js";

const FUNCTIONS = below("css.types");
const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^cq/, "container_query_length_units"],
];

function featureOf(node, { atrule, declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return `css.at-rules.${node.name}`;
    case "Feature":
      return `css.at-rules.${node.kind}.${node.name}`;
    case "FeatureRange":
      return "css.at-rules.media.range_syntax";
    case "Rule":
      return rule && "css.selectors.nesting";
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      if (node.name === "not" && node.children.first.children.size > 1)
        return "css.selectors.not.selector_list";
      return !node.name.startsWith("-") && `css.selectors.${node.name}`;
    case "Nth":
      return node.selector && "css.selectors.nth-child.of_syntax";
    case "Declaration":
      if (node.property.startsWith("-")) return;
      return `css.${rule ? "properties" : `at-rules.${atrule.name}`}.${node.property}`;
    case "Identifier":
      return declaration && `css.properties.${declaration.property}.${node.name}`;
    case "Function":
      return FUNCTIONS.filter((path) => path.endsWith(`.${node.name}`)).find(isKnown);
    case "Dimension":
      return `css.types.length.${UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit}`;
  }
}

const declares = (block, property) =>
  block.children.toArray().filter((d) => d.property === property);

/** A value with `var()` is never dropped as it is read, so the one before it would be lost too. */
function hasFallback(declaration, block) {
  const usesVariable = find(declaration, ({ name }) => name === "var");
  const isFirst = declares(block, declaration.property)[0] === declaration;
  return !isFirst && !usesVariable && !declaration.property.startsWith("--");
}

/**
 * @param {string} file
 * @param {[string, string][]} browsers
 * @returns {import("./main.js").Gap[]}
 */
export function gapsInStyles(file, browsers) {
  const gaps = [];
  const onParseError = ({ line, message }) => gaps.push({ line, feature: message, browsers: [] });
  const options = { positions: true, parseCustomProperty: true, onParseError };
  walk(parse(readFileSync(file, "utf8"), options), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const feature = featureOf(node, this);
    if (!feature || !isKnown(feature)) return;
    const { block, declaration, rule } = this;
    if (declaration && hasFallback(declaration, block)) return;
    const property = (declaration ?? node).property;
    const prefix =
      property && declares(block, `-webkit-${property}`).length ? "-webkit-" : undefined;
    const without = lacking(feature, browsers, prefix);
    // An unknown selector takes the others of its rule with it.
    const spreads = node.type.startsWith("Pseudo") && takesOthers(node, rule);
    if (without.length)
      gaps.push({ line: node.loc.start.line, feature, browsers: without, spreads });
  });
  return gaps;
}

const takesOthers = ({ name }, rule) =>
  rule.prelude.children.some((selector) => !find(selector, (node) => node.name === name));
