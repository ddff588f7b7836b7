// On the offline page, what the reader has typed and chosen belongs to the entry in the history.

const fields = ["search", "order", "typed"].map(byId).filter(Boolean);

function remember() {
  history.replaceState({ values: fields.map(field => field.value), showingAll }, "");
}

// An entry that has no state yet is a new visit, and goes to the row that its address names.
function restore() {
  const { state } = history;
  if (state) {
    fields.forEach((field, i) => { field.value = state.values[i] ?? ""; });
    showingAll = state.showingAll;
  }
  listRows();
  judgeTyped();
  if (!state) reveal(location.hash);
  remember();
}

startReport();
document.addEventListener("input", remember);
byId("more").addEventListener("click", remember);
addEventListener("pageshow", restore);
addEventListener("popstate", restore);
document.addEventListener("click", event => {
  const hash = event.target.closest("a")?.hash;
  if (!/^#c\d+$/.test(hash)) return;
  event.preventDefault();
  history.pushState(null, "", hash);
  reveal(hash);
  remember();
});
