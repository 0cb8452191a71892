import { $, ask, attempt, fetchPart, showLocalTimes, showSteps } from "./common.js";

const form = $("#check");
const fields = form.elements;
const tabs = [...form.querySelectorAll("[role=tab]")];
let way = "paste";
let checking = false;
let progress = $("#progress");

function choose(name) {
  way = name;
  for (const tab of tabs) {
    const chosen = tab.id === `${name}-tab`;
    tab.ariaSelected = chosen;
    tab.tabIndex = chosen ? 0 : -1;
    $(`#${tab.getAttribute("aria-controls")}`).hidden = !chosen;
  }
  $("#submit").hidden = name === "local";
  $("#checking").hidden = name === "live";
  progress.hidden = !checking;
  attempt(async () => {
    if (name !== "local") return;
    $("#local").replaceChildren(await fetchPart("/sessions"));
    showLocalTimes();
  });
}

function hold(file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  fields.file.files = transfer.files;
  $("#file-name").textContent = file.name;
  $("#file-about").textContent = `${Math.ceil(file.size / 1000).toLocaleString()} kB, ready to check`;
  choose("file");
}

export function load({ dataset: { example, message, log } }) {
  if (!message) return hold(new File([log], `made-up-${example}.jsonl`));
  fields.message.value = message;
  fields.log.value = log;
  choose("paste");
}

function required(field, complaint) {
  if (field.value.trim()) return field.value;
  field.focus();
  throw new Error(complaint);
}

async function submission() {
  if (way === "live") return { ticket: fields.ticket.value || required(fields.own_ticket, "write a ticket first") };
  if (way === "pull") return { pull_request: required(fields.pull_request, "give a pull request’s URL").trim() };
  if (way === "paste") {
    return { message: fields.message.value, log: required(fields.log, "paste the log to check against") };
  }
  required(fields.file, "choose a file first");
  const [file] = fields.file.files;
  if (!file.size) throw new Error("that file is empty");
  // Base64 adds a third.
  if ((file.size * 4) / 3 > form.dataset.maxSize) {
    throw new Error("that file is too large for this server: check it with sayso in a terminal");
  }
  return { file: await base64(file), name: file.name };
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(new Error("that file cannot be read"));
    reader.readAsDataURL(file);
  });
}

// EventSource cannot send a body.
async function* events(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    const blocks = (rest + piece.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const found = /^event: (\w+)\ndata: (.*)$/s.exec(block);
      if (found) yield [found[1], JSON.parse(found[2])];
    }
  }
}

async function stream(sent) {
  const steps = [];
  progress.hidden = true;
  progress = $(sent.ticket ? "#live-progress" : "#progress");
  showSteps(progress, steps);
  progress.hidden = false;
  progress.scrollIntoView({ block: "nearest" });
  let id;
  for await (const [name, data] of events(await ask(sent.ticket ? "/api/live" : "/api/run", "POST", sent))) {
    if (name === "error") throw new Error(data.detail);
    if (name === "done") id = data.id;
    if (name === "step") steps.push(data);
    showSteps(progress, steps);
  }
  if (!id) throw new Error("the connection ended before the check did: try again");
  // Most checks end too soon to be watched, so the run's page shows the steps again.
  sessionStorage.setItem(id, JSON.stringify(steps));
  return id;
}

/** The id of the saved run, unless the check failed. */
export async function check(sent) {
  if (checking) return;
  checking = true;
  const id = await attempt(async () => stream(sent ?? (await submission())));
  checking = false;
  progress.hidden = !id;
  return id;
}

async function checkAndShow(sent) {
  const id = await check(sent);
  if (id) location.assign(`/runs/${id}`);
}

tabs.forEach((tab, at) => {
  tab.addEventListener("click", () => choose(tab.getAttribute("aria-controls")));
  tab.addEventListener("keydown", ({ key }) => {
    const next = tabs.at({ ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[key] ?? at);
    if (next === tab) return;
    next.focus();
    next.click();
  });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  checkAndShow();
});
$("#local")?.addEventListener("click", ({ target }) => {
  const picked = target.closest("[data-session]");
  if (picked) checkAndShow({ session: picked.dataset.session });
});
$("#live")?.addEventListener("change", () => $("#own-ticket")?.toggleAttribute("hidden", fields.ticket.value !== ""));
fields.file.addEventListener("change", () => fields.file.files[0] && hold(fields.file.files[0]));
for (const example of document.querySelectorAll("[data-example]")) {
  example.addEventListener("click", () => {
    load(example);
    $("#submit").focus();
  });
}

// A file may be dropped anywhere, or the browser would open it in place of the page.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("dragging");
  if (way !== "file") choose("file");
});
addEventListener("dragleave", () => form.classList.remove("dragging"));
addEventListener("drop", (event) => {
  form.classList.remove("dragging");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  hold(event.dataTransfer.files[0]);
  checkAndShow();
});
