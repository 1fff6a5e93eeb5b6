// Nobody touches the TV's laptop during a game, so ask it not to sleep. Only a secure page may.
(() => {
  const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
