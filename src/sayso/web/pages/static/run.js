import { $, ask, attempt, fetchPart, showSteps } from "./common.js";

const { id } = $("#run").dataset;
const sheet = $("#log-sheet");

/** Opens the log, at the line that the link names. */
export async function showLine(link) {
  if (!$(".log")) {
    const log = await fetchPart(`/runs/${id}/log`);
    if (!$(".log")) sheet.append(log);
  }
  sheet.showModal();
  $(".log .chosen")?.classList.remove("chosen");
  const row = link && $(`.log [data-line="${link.dataset.line}"]`);
  row?.classList.add("chosen");
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "center" });
}

const onClick = (element, work) =>
  element?.addEventListener("click", (event) => {
    event.preventDefault();
    attempt(work);
  });

// A report also stands alone as a file, so its line numbers become links only here.
for (const place of $("#open-log") ? document.querySelectorAll(".evidence dt") : []) {
  const line = /^(?:line |session\.log:)(\d+)$/.exec(place.textContent)?.[1];
  if (!line) continue;
  const link = Object.assign(document.createElement("a"), { href: "#log-sheet", textContent: `line ${line}` });
  link.dataset.line = line;
  place.replaceChildren(link);
  onClick(link, () => showLine(link));
}

onClick($("#open-log"), showLine);
sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());

$("#copy").hidden = !navigator.clipboard; // which needs HTTPS or loopback
onClick($("#copy"), async () => {
  await navigator.clipboard.writeText(location.origin + location.pathname);
  $("#copy").textContent = "Copied";
  setTimeout(() => ($("#copy").textContent = "Copy link"), 2000);
});
onClick($("#publish"), async () => {
  await ask(`/api/runs/${id}/published`, $("#publish").dataset.method);
  location.reload();
});
onClick($("#delete"), () => $("#confirm").showModal());
onClick($("#really"), async () => {
  $("#confirm").close();
  await ask(`/api/runs/${id}`, "DELETE");
  location.replace("/runs");
});

if ($("#timings") && sessionStorage.getItem(id)) {
  showSteps($("#timings"), JSON.parse(sessionStorage.getItem(id)));
  $(".sayso header").append($("#timings"));
  $("#timings").hidden = false;
}
