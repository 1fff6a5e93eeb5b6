// Short tunes, made by the browser itself. They are off until switched on.
(() => {
  const LAST_SECONDS = 5;
  // Each note is a pitch in hertz and a length in seconds.
  const TUNES = {
    on: ["sine", [660, 0.1], [880, 0.15]],
    tick: ["sine", [1000, 0.06]],
    buzz: ["square", [330, 0.08], [440, 0.25]],
    right: ["triangle", [523, 0.11], [659, 0.11], [784, 0.11], [1047, 0.35]],
    wrong: ["sawtooth", [233, 0.2], [220, 0.2], [196, 0.45]],
    finish: ["triangle", [392, 0.14], [523, 0.14], [659, 0.14], [784, 0.28], [659, 0.14], [784, 0.6]],
  };

  let speaker = null;

  function play(tune) {
    if (!speaker || !TUNES[tune]) return;
    const [type, ...notes] = TUNES[tune];
    let at = speaker.currentTime;
    for (const [frequency, seconds] of notes) {
      const voice = new OscillatorNode(speaker, { type, frequency });
      const volume = new GainNode(speaker);
      volume.gain.setValueAtTime(0.2, at);
      volume.gain.exponentialRampToValueAtTime(0.01, at + seconds);
      voice.connect(volume).connect(speaker.destination);
      voice.start(at);
      voice.stop((at += seconds));
    }
  }

  document.addEventListener("gamenight:second", ({ target, detail: seconds }) => {
    if (target.matches(".ticking") && seconds > 0 && seconds <= LAST_SECONDS) play("tick");
  });

  window.dash_clientside = {
    ...window.dash_clientside,
    sound: {
      toggle() {
        speaker?.close();
        speaker = speaker ? null : new AudioContext();
        play("on");
        return `${Boolean(speaker)}`;
      },
      cue(cue) {
        play(cue?.tune);
      },
    },
  };
})();
