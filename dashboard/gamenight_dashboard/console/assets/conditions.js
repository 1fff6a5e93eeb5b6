// Shows the fields that depend on a tick box as it is ticked. Python draws a dialog only once.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const toggle = target.closest("[data-field]")?.getAttribute("data-field");
  for (const field of target.form?.querySelectorAll(`[data-toggle="${toggle}"]`) ?? []) {
    field.toggleAttribute("hidden", field.getAttribute("data-when") !== String(target.checked));
  }
});
