// What the other scripts share. Users' text enters the page only as text nodes.

const byId = id => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const pieces = text => text.normalize().split(/\s+/).filter(Boolean);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(label, action) {
  return Object.assign(element("button", "", label), { type: "button", onclick: action });
}

// The first items, and the others behind a line that says how many they are.
function firstOf(items, most) {
  if (items.length <= most + 1) return items;
  const summary = element("summary", "", `and ${(items.length - most).toLocaleString("en")} more`);
  return [...items.slice(0, most), element("details", "", summary, ...items.slice(most))];
}

// A key types its segment where the caret is. A field may ask for spaces around it.
document.addEventListener("click", event => {
  const key = event.target.closest(".keys button");
  if (!key) return;
  const field = byId(key.closest(".keys").dataset.field);
  const before = field.value.slice(0, field.selectionStart).split("\n").at(-1);
  const after = field.value.slice(field.selectionEnd).split("\n")[0];
  let text = key.dataset.text ?? key.textContent;
  if (!key.closest(".unspaced") && (field.needsSpaces?.(before, text, after) || /\S\s/.test(before + after))) {
    text = `${/[^\s*{]$/.test(before) ? " " : ""}${text}${after.startsWith(" ") ? "" : " "}`;
  }
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus({ preventScroll: true });
});
