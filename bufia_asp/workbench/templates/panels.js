// A panel shows a job's reply, and asks again when the grammar or one of its fields changes.

let state = { version: "", has: {} };

const isShown = panel => panel.checkVisibility() && !panel.closest("details:not([open])");
const questionOf = panel => isShown(panel) && state.version + JSON.stringify(argumentsOf(panel));

function refreshPanels() {
  document.querySelectorAll("[data-job]").forEach(refresh);
}

async function refresh(panel) {
  if (!panel.firstChild) panel.append(element("p", "tools aside"), element("div", "reply"));
  const [line, content] = panel.children;
  const question = questionOf(panel);
  if (!question || question === panel.answered || panel.ariaBusy) return;
  panel.ariaBusy = "true";
  line.replaceChildren();
  const reply = await outcome(panel.dataset.job, argumentsOf(panel), line, () => questionOf(panel) === question);
  panel.ariaBusy = null;
  // A reply that a keystroke has overtaken is still better than the one before it.
  if (reply && question.startsWith(state.version)) fill(content, reply, panel);
  if (reply || questionOf(panel) === question) panel.answered = question;
  if (!reply && panel.answered === question) {
    content.replaceChildren();
    line.replaceChildren("Cancelled.", button("Run it again", () => { panel.answered = null; refresh(panel); }));
  }
  refreshPanels();
}

function fill(content, { html, place }, panel) {
  // Several panels fail for one mistake in the text. The list of laws is the one to say so.
  const isSaidElsewhere = place?.source === "the grammar" && ["changed_words", "comparison", "proof"].includes(panel.dataset.job);
  keepingFocus(() => { content.innerHTML = isSaidElsewhere ? "" : html; });
  if (panel.dataset.job === "live_report" && !place) startReport();
  startTables(content);
  const fields = { matches: ["constraint", "tier"], laws: ["text"] }[panel.dataset.job] ?? [];
  for (const field of fields.map(byId)) markError(field, place?.source === field.dataset.source ? place : null);
  content.querySelector("[data-at-once]")?.click();
}

function keepingFocus(change) {
  const { id } = document.activeElement;
  change();
  if (id) byId(id)?.focus({ preventScroll: true });
}

// The mark lies behind the field, at the end of an invisible copy of the text before it.
function markError(field, place) {
  field.previousElementSibling?.remove();
  field.ariaInvalid = place ? "true" : null;
  if (!place?.column) return;
  const line = [...(field.value.split("\n")[(place.line ?? 1) - 1] ?? "").normalize()];
  const at = Math.max(0, place.column - 1 - ([...place.text].length - line.length));
  const [wrong] = line.slice(at).join("").match(/^[-+]?[\p{L}\p{N}\p{M}_]+|^./u) ?? [" "];
  const before = "\n".repeat((place.line ?? 1) - 1) + line.slice(0, at).join("");
  const copy = element("span", "", before, element("mark", "", wrong));
  field.before(Object.assign(element("span", "backdrop", copy), { ariaHidden: "true" }));
  field.onscroll = () => { copy.style.translate = `${-field.scrollLeft}px ${-field.scrollTop}px`; };
  field.onscroll();
}
