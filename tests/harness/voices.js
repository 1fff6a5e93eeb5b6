/** @param {object[]} voices Stand in for the browser's own. They never finish a line. */
(voices) => {
  /** @type {unknown[]} */
  const heard = [];
  const speech = {
    speaking: false,
    getVoices: () => voices,
    /** @param {SpeechSynthesisUtterance} line */
    speak({ voice, text }) {
      speech.speaking = true;
      heard.push([voice?.name, text]);
    },
    cancel() {
      speech.speaking = false;
      heard.push("hush");
    },
  };
  class Utterance {
    /** @param {string} text */
    constructor(text) {
      this.text = text;
    }
  }
  Object.defineProperty(window, "speechSynthesis", { value: speech });
  Object.assign(window, { heard, SpeechSynthesisUtterance: Utterance });
};
