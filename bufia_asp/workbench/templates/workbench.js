// The views, the controls and the editor. All that is known of phonology comes from the server.

const EDITING_PAUSE = 400;
const editor = byId("text");
const remembered = [...document.querySelectorAll("input[id], select[id], #typed")];
let [lastChange, sentText, pause] = [Promise.resolve(), "", 0];

function show(newState) {
  const isNew = newState.materials !== state.materials;
  state = newState;
  if (!state.has.grammar) location.hash = "words";
  if (isNew) keepingFocus(showMaterials);
  if (editor.value === sentText && state.text !== sentText) sentText = editor.value = state.text;
  for (const each of document.querySelectorAll("[data-needs]")) each.hidden = state.has[each.dataset.needs] === false;
  for (const each of document.querySelectorAll("[data-enabled-by]")) each.disabled = !state.has[each.dataset.enabledBy];
  refreshPanels();
}

// Changes the state, or makes a file. A change takes the place of an earlier one that is not done.
let doing = null;
async function act(name, given) {
  const line = element("p", "tools aside");
  const isDownload = name.endsWith("_file");
  if (!isDownload) doing = line;
  byId("doing").querySelector(".warning")?.remove();
  byId("doing").append(line);
  const send = () => inTurn(() => post(name, given));
  const reply = await outcome(name, given, line, () => isDownload || doing === line, send);
  line.remove();
  if (reply?.state) show(reply.state);
  if (reply?.file) download(...reply.file);
  if (reply?.place) warn(reply.html);
}

function warn(html) {
  byId("doing").querySelector(".warning")?.remove();
  byId("doing").insertAdjacentHTML("beforeend", html);
  const warning = byId("doing").lastElementChild;
  warning.prepend(Object.assign(button("×", () => warning.remove()), { ariaLabel: "Close" }));
}

// Changes reach the server in the order in which they were made.
function inTurn(change) {
  lastChange = lastChange.then(change, change);
  return lastChange;
}

// The text goes to the server at once, so that a reload loses none. The panels wait for a pause.
editor.addEventListener("input", () => inTurn(async () => {
  const text = editor.value;
  if (text === sentText) return;
  const reply = await post("edit", { text });
  if (!reply.state) return warn(reply.html);
  sentText = text;
  clearTimeout(pause);
  pause = setTimeout(catchUp, EDITING_PAUSE);
}));
addEventListener("beforeunload", event => editor.value !== sentText && event.preventDefault());

// The files may have been mended, or the grammar changed in another tab.
function catchUp() {
  inTurn(async () => show((await post("state")).state ?? state));
}
addEventListener("focus", catchUp);

function goToLine(number) {
  byId("editing").open = true;
  const start = editor.value.split("\n").slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.setSelectionRange(start, start);
  editor.focus();
  editor.scrollTop = (number - 3) * parseFloat(getComputedStyle(editor).lineHeight);
}
byId("editing").addEventListener("toggle", () => {
  const first = document.querySelector(".laws input");
  if (first && !editor.scrollTop) editor.scrollTop = (first.id.slice(4) - 3) * parseFloat(getComputedStyle(editor).lineHeight);
});

function showView() {
  const views = [...document.querySelectorAll("[data-view]")];
  const named = location.hash.slice(1) || "words";
  const view = views.find(each => each.dataset.view === named) ?? views.at(-1);
  for (const each of views) each.hidden = each !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view.dataset.view}` ? "page" : null;
  if (view === views.at(-1) && byId("rows")) {
    drawMaps();
    reveal(location.hash);
  }
  if (state.version) refreshPanels();
}
addEventListener("hashchange", showView);

async function upload(kind, file) {
  const form = new FormData();
  form.append("file", file);
  await act(`upload/${kind}`, form);
  location.hash = "words";
}

// Each picker listens for itself, since it may be redrawn while its dialog is open.
function showMaterials() {
  byId("materials").innerHTML = state.materials;
  for (const picker of byId("materials").querySelectorAll("input[type=file]")) {
    const { kind } = picker.closest("[data-kind]").dataset;
    picker.addEventListener("change", async () => {
      if (picker.files.length) await upload(kind, picker.files[0]);
      picker.value = "";
    });
  }
}

document.addEventListener("dragover", event => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", async event => {
  const files = [...event.dataTransfer.files];
  if (!files.length) return;
  event.preventDefault();
  const kindOf = ({ name }) => /\.grammar$/i.test(name) ? "grammar" : /\.lp$/i.test(name) ? "model" : /feat/i.test(name) ? "features" : "words";
  const kinds = Object.groupBy(files, kindOf);
  const row = event.target.closest("[data-kind]");
  if (row && files.length === 1) return upload(row.dataset.kind, files[0]);
  if (Object.keys(kinds).length < files.length) {
    return warn(element("p", "warning", "Which file is which? Drop each on its own line under Words.").outerHTML);
  }
  for (const kind of ["words", "features", "model", "grammar"].filter(each => kinds[each])) await upload(kind, kinds[kind][0]);
});

function fieldChanged() {
  byId("violate").parentElement.hidden = byId("kind").value !== "violate";
  sessionStorage.fields = JSON.stringify(remembered.map(field => [field.id, field.value, field.checked]));
  if (state.version) refreshPanels();
}
document.addEventListener("input", ({ target }) => remembered.includes(target) && fieldChanged());
document.addEventListener("toggle", refreshPanels, true);

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button, input");
  const { do: action, line, constraint, tier } = control?.dataset ?? {};
  if (action) act(action, argumentsOf(control));
  if (line) goToLine(Number(line));
  if (constraint) {
    [byId("constraint").value, byId("tier").value] = [constraint, tier];
    byId("constraint").focus();
    fieldChanged();
  }
});

document.addEventListener("keydown", event => {
  if (event.key === "Enter" && event.target.id === "value") byId("choose").click();
  const isTyping = event.target.matches("textarea, input:not([type=checkbox])");
  if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !isTyping) act(event.shiftKey ? "redo" : "undo");
});

byId("save").addEventListener("click", () => inTurn(async () => {
  const { file } = (await post("state")).state ?? state;
  download(file, editor.value);
}));
byId("again").addEventListener("click", () => {
  byId("seed").stepUp();
  fieldChanged();
});
// In a constraint, segments side by side would be one name.
byId("constraint").needsSpaces = () => true;
for (const [label, format] of [["CSV", "csv"], ["LaTeX", "latex"]]) {
  Table.actions.push([label, ({ name, columns, chosen }) => act("table_file", { name, columns, rows: chosen, format })]);
}

for (const [id, value, checked] of JSON.parse(sessionStorage.fields ?? "[]")) Object.assign(byId(id) ?? {}, { value, checked });
fieldChanged();
showView();
catchUp();
