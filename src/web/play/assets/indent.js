// Lets Tab indent a program. As in other editors, Escape and then Tab leaves the field.

let isLeaving = false;

/** Replaces the selection as typing would. @param {string} text @returns {void} */
const insert = (text) => void document.execCommand(text ? "insertText" : "delete", false, text);

/** @param {KeyboardEvent} event @returns {void} */
export function indentOnTab(event) {
  if (event.key === "Shift") return;
  const wasLeaving = isLeaving;
  isLeaving = event.key === "Escape";
  if (event.key !== "Tab" || wasLeaving || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  const field = /** @type {HTMLTextAreaElement} */ (event.target);
  const { value, selectionStart, selectionEnd } = field;
  // Python refuses a mix of tabs and spaces.
  const step = /^\t/m.test(value) ? "\t" : "    ";
  if (selectionStart === selectionEnd && !event.shiftKey) return insert(step);

  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const lines = value.slice(start, selectionEnd);
  const moved = event.shiftKey ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, step);
  if (moved === lines) return;
  field.setSelectionRange(start, selectionEnd);
  insert(moved);
  if (selectionStart !== selectionEnd) field.setSelectionRange(start, start + moved.length);
}
