// Tells a browser that is older than its page allows. Written in ES5, so that any can read it.
(function () {
  var script = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  if (window.CSS && CSS.supports && CSS.supports(script.getAttribute("data-needs") || "")) return;

  /** @type {Record<string, string[]>} */
  var words = JSON.parse(script.getAttribute("data-words") || "");
  var asked = /[?&]lang=(\w+)/.exec(location.search) || [];
  var spoken = [asked[1] || ""]
    .concat(navigator.languages || [navigator.language], "en")
    .map(function (tag) {
      return tag.split("-")[0].toLowerCase();
    })
    .filter(function (language) {
      return Object.keys(words).indexOf(language) >= 0;
    })[0];

  var notice = document.createElement("div");
  var button = document.createElement("button");
  notice.lang = spoken;
  notice.setAttribute("role", "alert");
  // The page's own style sheets may be beyond this browser too.
  notice.style.cssText =
    "position:fixed;top:0;right:0;left:0;z-index:99;padding:1em;background:#fff;color:#000;" +
    "font:20px/1.4 sans-serif;font-size:calc(16px + 1vw);text-align:center";
  button.style.cssText =
    "display:block;margin:.7em auto 0;padding:.5em 1em;background:#000;color:#fff;font:inherit;" +
    "outline-color:#000";
  notice.textContent = words[spoken][0];
  button.textContent = words[spoken][1];
  button.onclick = function () {
    document.body.removeChild(notice);
  };
  notice.appendChild(button);
  document.body.insertBefore(notice, document.body.firstChild);
})();
