import { h } from "../../dom.js";
import { BASE } from "../../page.js";
import { button } from "../../widgets.js";
import { plain } from "../../words.js";

export const emotionName = (emotion) => plain(`emotion.${emotion}`);

export const tint = (emotion) => ({ "--tint": `var(--${emotion})` });

export const face = (emotion, alt = "") =>
  h("img.face", { src: `${BASE}/static/emotions/${emotion}.svg`, alt });

/** A face with its name, under a caption. */
export const emotionCard = (caption, emotion) =>
  h(
    "p.emotion-card",
    { "data-emotion": emotion, ...tint(emotion) },
    face(emotion),
    h("span", h("small", caption), " ", h("strong", emotionName(emotion))),
  );

/** Each emotion's face, with its `count`. */
export const tally = ({ emotions }, count) =>
  h(
    "p.tally",
    emotions.map((emotion) =>
      h("span", face(emotion, emotionName(emotion)), h("b", count(emotion))),
    ),
  );

export const emotionButtons = (action, { emotions }, chosen, onTap, { extra, sends } = {}) =>
  emotions.map((emotion) =>
    button(
      action,
      [face(emotion), h("strong", emotionName(emotion)), extra?.(emotion)],
      () => onTap(emotion),
      {
        key: emotion,
        look: "emotion",
        sends,
        "data-emotion": emotion,
        "aria-pressed": emotion === chosen,
        ...tint(emotion),
      },
    ),
  );
