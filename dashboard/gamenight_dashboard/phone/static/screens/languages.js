import { h } from "../dom.js";
import { LANGUAGES } from "../page.js";
import { prefer } from "../state.js";
import { button } from "../widgets.js";

/** @returns {unknown} */
export function languageChoice() {
  /** @param {[string, any]} language */
  const choice = ([tag, { name }]) =>
    button("language", name, () => prefer({ language: tag }), {
      key: tag,
      look: "link",
      lang: tag,
      "aria-pressed": tag === document.documentElement.lang,
    });
  return h("div.languages", Object.entries(LANGUAGES).map(choice));
}
