// Copies a link. A page on a LAN has no `navigator.clipboard`, so this copies a selection.
(() => {
  /** @param {Element} link @returns {boolean} Whether the browser did it. */
  function copy(link) {
    /** Without this, the link would be pasted in our colours. @param {ClipboardEvent} event */
    const asPlainText = (event) => {
      event.clipboardData?.setData("text/plain", link.textContent ?? "");
      event.preventDefault();
    };
    getSelection()?.selectAllChildren(link);
    document.addEventListener("copy", asPlainText);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", asPlainText);
    return isCopied;
  }

  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-copied]");
    const part = button && button.closest(".copyable");
    const link = part && part.querySelector("code");
    if (!link) return;
    const said = button.getAttribute(copy(link) ? "data-copied" : "data-not-copied");
    for (const status of document.querySelectorAll(".copyable [role=status]")) {
      status.textContent = part.contains(status) ? said : "";
    }
  });
})();
