// The features that a script needs, leaving out those that it tests for.
import { parse } from "acorn";
import ts from "typescript";
import { below, isKnown, lacking } from "./support.js";

// The newest syntax that every stated browser has in full, but for lookbehind.
const ECMASCRIPT = 2021;
const LOOKBEHIND = "javascript.regular_expressions.lookbehind_assertion";
const ROOTS = ["javascript.builtins", "api"];
const MEMBERS = ROOTS.flatMap((root) => below(root, 2));
const COMPILER = { allowJs: true, noEmit: true, target: ts.ScriptTarget.ESNext, types: [] };

const paths = (...names) => ROOTS.flatMap((root) => names.map((name) => `${root}.${name}`));
const descendants = (node) => [node, ...node.getChildren().flatMap(descendants)];
const isCalled = (node) => ts.isCallExpression(node.parent) && node.parent.expression === node;

/** Whether it stands before `?.`, `??` or `&&`, after `typeof` or `!`, or as a condition. */
function isTest(node) {
  const { parent } = node;
  const { AmpersandAmpersandToken, ExclamationToken, QuestionQuestionToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(parent))
    return (
      parent.left === node &&
      [AmpersandAmpersandToken, QuestionQuestionToken].includes(parent.operatorToken.kind)
    );
  return (
    ts.isTypeOfExpression(parent) ||
    parent.operator === ExclamationToken ||
    parent.condition === node ||
    (parent.expression === node && Boolean(parent.questionDotToken || ts.isIfStatement(parent)))
  );
}

/**
 * Reads these scripts together, so that the types of what they import are known.
 * @param {string[]} files
 * @returns {(file: string, browsers: [string, string][]) => import("./main.js").Gap[]}
 */
export function readScripts(files) {
  const program = ts.createProgram(files, COMPILER);
  const checker = program.getTypeChecker();

  const isOurs = (symbol) =>
    symbol?.declarations?.every((at) => !program.isSourceFileDefaultLibrary(at.getSourceFile()));

  function lineage(type) {
    const bases = type.isUnionOrIntersection() ? type.types : (type.target ?? type).getBaseTypes();
    const name = type.symbol?.name.replace(/^Readonly|(?<=Iterator)Object$/, "");
    const listed = name?.replace(/^(Uint|Int|Float)\d+Array$/, "TypedArray");
    return [listed, ...(bases ?? []).flatMap(lineage)];
  }

  /** Each feature that `receiver.name` may be. */
  function member(node) {
    const { expression, name } = node;
    const symbol = checker.getSymbolAtLocation(name);
    const type = checker.getApparentType(
      checker.getTypeAtLocation(expression).getNonNullableType(),
    );
    const holder = ts.isIdentifier(expression) ? expression.text : "";
    if (["window", "globalThis"].includes(holder)) return global(name);
    if (isOurs(symbol)) return [];
    const qualified = `${expression.getText()}.${name.text}`;
    const inherited = lineage(type).map((owner) => `${owner}.${name.text}`);
    const exact = paths(`${qualified}_static`, qualified, ...inherited).find(isKnown);
    if (exact) return [exact];
    // Of a value with no known type, a call is taken for any method of that name.
    if (symbol || !isCalled(node)) return [];
    return MEMBERS.filter((path) => path.endsWith(`.${name.text}`));
  }

  function global(node) {
    if (isOurs(checker.getSymbolAtLocation(node))) return [];
    return paths(node.text, `Window.${node.text}`).filter(isKnown).slice(0, 1);
  }

  function meanings(node) {
    if (ts.isPropertyAccessExpression(node)) return member(node);
    if (ts.isIdentifier(node)) return node.parent.name === node ? [] : global(node);
    if (ts.isRegularExpressionLiteral(node)) return /\(\?<[=!]/.test(node.text) ? [LOOKBEHIND] : [];
    const call = ts.isObjectLiteralElementLike(node) && node.parent.parent;
    if (!call || !ts.isCallOrNewExpression(call)) return [];
    const option = new RegExp(`\\.(options_)?${node.name?.text}_(parameter|option)$`);
    return meanings(call.expression).flatMap((path) => below(path).filter((at) => option.test(at)));
  }

  return (file, browsers) => {
    const source = program.getSourceFile(file);
    try {
      parse(source.text, { ecmaVersion: ECMASCRIPT, sourceType: "module" });
    } catch ({ loc, message }) {
      return [{ line: loc.line, feature: `Not ES${ECMASCRIPT}: ${message}`, browsers: [] }];
    }
    const uses = descendants(source)
      .map((node) => ({ node, features: meanings(node) }))
      .filter(({ features }) => features.length);
    const tested = new Set(uses.flatMap(({ node, features }) => (isTest(node) ? features : [])));
    const isMissing = (feature) => !tested.has(feature) && lacking(feature, browsers).length > 0;
    // A browser with no such object never gets as far as its members. An element is made by name.
    const isBeyondReach = (feature) => {
      const owner = feature.replace(/\.[^.]+$/, "");
      return /^api\.(?!HTML)/.test(owner) && lacking(owner, browsers).length > 0;
    };
    return uses
      .filter(({ features }) => features.every(isMissing))
      .map(({ node, features }) => ({ node, feature: features.find((at) => !isBeyondReach(at)) }))
      .filter(({ feature }) => feature)
      .map(({ node, feature }) => ({
        line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1,
        feature,
        browsers: lacking(feature, browsers),
      }));
  };
}
