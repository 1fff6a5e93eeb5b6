// Screens describe elements with `h`; `patch` changes only what differs, so that an update
// keeps the focus, the caret and a tap in progress. Strings only ever become text nodes.

/** `h("p.note", {lang: "fr"}, ...children)`. The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasAttributes = children[0]?.constructor === Object && !children[0].tag;
  const { key, ...attributes } = hasAttributes ? children.shift() : {};
  attributes.class = [...classes, attributes.class].filter(Boolean).join(" ") || null;
  return { tag, key: key ?? selector, attributes, children };
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child.tag ? child : { text: `${child}` }));
}

const drawn = new WeakMap();

export function patch(parent, children) {
  const wanted = nodes(children);
  const spare = [...parent.childNodes].filter((node) => drawn.has(node));
  const kept = wanted.map(({ tag, key }) => {
    const index = spare.findIndex(
      (node) => drawn.get(node).tag === tag && drawn.get(node).key === key,
    );
    if (index >= 0) return spare.splice(index, 1)[0];
    return tag ? document.createElement(tag) : document.createTextNode("");
  });
  for (const node of spare) node.remove();
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
    redraw(node, wanted[index]);
  });
}

function redraw(node, wanted) {
  const before = drawn.get(node)?.attributes;
  drawn.set(node, wanted);
  if (!wanted.tag) {
    if (node.data !== wanted.text) node.data = wanted.text;
    return;
  }
  patch(node, wanted.children);
  for (const name in { ...before, ...wanted.attributes }) {
    const value = wanted.attributes[name];
    if (name.startsWith("on") || name === "value" || name === "checked") {
      if (node[name] !== value) node[name] = value;
    } else if (value !== before?.[name]) {
      setAttribute(node, name, value);
    }
  }
}

function setAttribute(node, name, value) {
  const isAria = name.startsWith("aria-");
  if (name.startsWith("--")) node.style.setProperty(name, value ?? "");
  else if (value === undefined || value === null || (value === false && !isAria))
    node.removeAttribute(name);
  else node.setAttribute(name, value === true && !isAria ? "" : value);
}
