// Talking to the server. It answers a long job with its progress, and is then asked again.

const GONE = "The workbench has stopped. Its grammar can still be downloaded from this page.";

async function post(name, given = {}) {
  const request = given instanceof FormData
    ? { body: given }
    : { body: JSON.stringify(given), headers: { "Content-Type": "application/json" } };
  let problem = GONE;
  try {
    const response = await fetch(`/${name}${location.search}`, { method: "POST", ...request });
    if (response.ok) return await response.json();
    problem = `The workbench refused this: ${response.statusText}.`;
  } catch { /* Nobody answers. */ }
  return { html: element("p", "warning", problem).outerHTML, place: {} };
}

// The reply to a request, or null if it is cancelled or no longer wanted. Progress goes in `line`.
async function outcome(name, given, line, isWanted, send = post) {
  const start = performance.now();
  const said = element("span");
  let cancelled = false;
  const cancel = button("Cancel", () => { cancelled = true; });
  let reply = await send(name, given);
  while (reply.progress && !cancelled && isWanted()) {
    said.textContent = `${Math.round((performance.now() - start) / 1000)} s: ${reply.progress}`;
    if (!cancel.isConnected && performance.now() - start > 700) line.replaceChildren(element("progress"), cancel, said);
    reply = await send(name, given);
  }
  if (cancelled) await post(`cancel/${name}`);
  if (cancel.isConnected) line.replaceChildren();
  return reply.progress ? null : reply;
}

// What a control or a panel tells the server: its own values, and those of its fields.
function argumentsOf({ dataset }) {
  const values = pieces(dataset.fields ?? "").map(byId).map(field => [field.id, field.type === "checkbox" ? field.checked : field.value]);
  return { ...JSON.parse(dataset.given ?? "{}"), ...Object.fromEntries(values) };
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
