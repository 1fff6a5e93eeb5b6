// What MDN's compatibility data says of a feature, named by its path there.
import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @type {(path: string) => any} */
const entry = (path) =>
  path.split(".").reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), data);

/** @type {(path: string) => boolean} */
export const isKnown = (path) => Boolean(entry(path)?.__compat);

/**
 * The paths of the features under this one, down to `depth`.
 * @type {(path: string, depth?: number) => string[]}
 */
export const below = (path, depth = Infinity) =>
  Object.keys((depth && entry(path)) || {})
    .filter((key) => key !== "__compat")
    .flatMap((key) => [`${path}.${key}`, ...below(`${path}.${key}`, depth - 1)]);

/** @type {(a: string, b: string) => boolean} */
const isAtMost = (a, b) => a.replace("≤", "").localeCompare(b, "en", { numeric: true }) <= 0;

/**
 * Those of these browsers that lack a feature, each as "Chrome 87".
 * @param {string} path
 * @param {[browser: string, version: string][]} browsers
 * @param {string} [prefix] Under which the feature is also asked for.
 * @returns {string[]}
 */
export function lacking(path, browsers, prefix) {
  const has = ([browser, version]) =>
    [entry(path).__compat.support[browser]]
      .flat()
      .filter(
        (how) => !how.flags && !how.alternative_name && (!how.prefix || how.prefix === prefix),
      )
      .filter((how) => !how.version_removed || !isAtMost(how.version_removed, version))
      .some((how) => how.version_added && isAtMost(how.version_added, version));
  return browsers
    .filter((browser) => !has(browser))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}
