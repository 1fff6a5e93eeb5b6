// With the sound on, reads each of the narrator's lines once, in the browser's own voice.
(() => {
  const speech = window.speechSynthesis;
  if (speech) speech.getVoices(); // Chromium starts to look for its voices when first asked.

  let turn = "";
  let said = 0;

  /** @param {string} tag */
  const subtags = (tag) => tag.toLowerCase().split(/[-_]/);

  /**
   * Another language's voice would garble the puns. One on this machine needs no internet.
   * @param {string} language
   */
  function voiceFor(language) {
    const [wanted, region] = subtags(language);
    /** @param {SpeechSynthesisVoice} voice */
    const merit = ({ localService, lang, default: usual }) =>
      4 * Number(localService) + 2 * Number(subtags(lang)[1] === region) + Number(usual);
    const voices = speech.getVoices().filter(({ lang }) => subtags(lang)[0] === wanted);
    return voices.sort((one, other) => merit(other) - merit(one))[0];
  }

  function hush() {
    if (speech.speaking || speech.pending) speech.cancel();
  }

  window.dash_clientside = {
    ...window.dash_clientside,
    narrator: {
      /**
       * @param {{narration?: {turn: string, language: string, lines: string[]} | null}} [shown]
       * @param {string} [soundOn]
       */
      read(shown, soundOn) {
        const narration = shown?.narration;
        if (!speech) return;
        if (!narration || soundOn !== "true") return hush();
        if (narration.turn !== turn) {
          hush();
          [turn, said] = [narration.turn, 0];
        }
        const voice = voiceFor(narration.language);
        for (; voice && said < narration.lines.length; said++) {
          const line = new SpeechSynthesisUtterance(narration.lines[said]);
          speech.speak(Object.assign(line, { voice, lang: voice.lang }));
        }
      },
    },
  };
})();
