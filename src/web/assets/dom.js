// Draws a page from a description of it, and changes only the nodes that differ from the last drawing.
// So scroll, focus, selection and a click in progress all survive an update.

/**
 * Most props become attributes. Besides those there are `key`, which tells an item of a list from its siblings,
 * `style`, `on…` handlers, `value`, `checked`, and `html` with `onhtml`, which is only for what the server has made safe.
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Part
 * @typedef {Part | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();
/** @type {WeakMap<Element, Props>} */
const drawnProps = new WeakMap();

/**
 * Describes an element. Text among its children always stays text.
 * @param {string} selector A tag, with any classes after dots.
 * @param {Props} props @param {Child[]} children @returns {Part}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].flat().filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children };
}

/** @param {Element} parent @param {Child} content @returns {void} */
export function draw(parent, content) {
  const wanted = byKey(content, "", new Map());
  /** @type {Map<string, Node>} */
  const nodes = new Map();
  for (const node of [...parent.childNodes]) {
    const key = keys.get(node) ?? "";
    if (wanted.has(key)) nodes.set(key, node);
    else node.remove();
  }
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const [key, part] of wanted) {
    const node = nodes.get(key) ?? create(part, parent);
    keys.set(node, key);
    // Moving a node would interrupt what the user is doing in it, so move the other nodes round it.
    if (node === next || (nodes.has(key) && isInUse(node))) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof part !== "string") update(/** @type {HTMLElement} */ (node), part);
    else if (node.nodeValue !== part) node.nodeValue = part;
  }
}

/**
 * Collects the children by key. One without a `key` is keyed by its position, which omitted siblings do not shift.
 * @param {Child} child @param {string} place @param {Map<string, Part | string>} found
 * @returns {Map<string, Part | string>}
 */
function byKey(child, place, found) {
  if (Array.isArray(child)) child.forEach((item, index) => byKey(item, `${place}/${index}`, found));
  else if (typeof child === "object" && child) found.set(`${child.tag} ${child.props.key ?? place}`, child);
  else if (child || child === 0) found.set(`text ${place}`, String(child));
  return found;
}

/** @param {Part | string} part @param {Element} parent @returns {Node} */
function create(part, parent) {
  if (typeof part === "string") return document.createTextNode(part);
  const isSvg = part.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, part.tag) : document.createElement(part.tag);
}

/** @param {Node} node @returns {boolean} */
function isInUse(node) {
  const isPressed = node instanceof Element && node.matches(":active");
  return isPressed || node.contains(document.activeElement) || node.contains(getSelection()?.anchorNode ?? null);
}

/** @param {HTMLElement} element @param {Part} part @returns {void} */
function update(element, { props, children }) {
  const before = drawnProps.get(element) ?? {};
  drawnProps.set(element, props);
  // Draw the children first, because a `select` takes a value only once it has its options.
  if (!("html" in props)) draw(element, children);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || name === "onhtml") continue;
    if (name.startsWith("on") || ["value", "defaultValue", "checked"].includes(name)) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value ?? {})) {
        if (before.style?.[property] !== setting) element.style.setProperty(property, setting);
      }
    } else if (value !== before[name]) {
      if (name === "html") fill(element, props);
      else if (value === false || value === null || value === undefined) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? "" : value);
    }
  }
}

/** @param {HTMLElement} element @param {Props} props @returns {void} */
function fill(element, { html, onhtml }) {
  element.innerHTML = html;
  onhtml?.(element);
}
