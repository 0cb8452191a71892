// Plays the tour over the real pages. Its whole state is in the address, so it survives a reload.

import { $ } from "./common.js";
import { STEPS } from "./tour-steps.js";

const tour = $("#tour");
const query = new URLSearchParams(location.search);
// The tour leaves out the pages that this visitor may not see.
const steps = STEPS.filter(({ page }) => ["/demo", "run"].includes(page) || $(`nav a[href="${page}"]`));
let at = Math.min(Math.max(parseInt(query.get("tour")) || 0, 0), steps.length - 1);
let busy = false;

function pathOf({ page }) {
  if (page !== "run") return page;
  return query.has("run") ? `/runs/${encodeURIComponent(query.get("run"))}` : null;
}

async function go(to, pressed = true) {
  const step = steps[to];
  if (busy || to < 0) return;
  if (!step || !pathOf(step)) return leave();
  busy = true;
  query.set("tour", to);
  const address = `${pathOf(step)}?${query}`;
  if (pathOf(step) !== location.pathname) return location.replace(address);
  at = to;
  // Closed and shown again, so that it lies above a dialog that the step opens.
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  try {
    await step.set?.();
    show(step);
    // Opening an address must not save a run: only a press does.
    if (step.checks && pressed) await check();
  } finally {
    history.replaceState(null, "", `${location.pathname}?${query}${location.hash}`);
    busy = false;
  }
  if (step.checks && !pressed) return go(to - 1);
  tour.dataset.step = at;
}

async function check() {
  const { check } = await import("./check.js");
  const id = await check();
  if (id) query.set("run", id);
  light();
}

function show(step) {
  $("#tour-title").textContent = step.title;
  $("#tour-text").textContent = step.text;
  $("#tour-notes").textContent = step.notes.replaceAll("`", "");
  $("#tour-count").textContent = `${at + 1} of ${steps.length}`;
  $("[data-key=ArrowLeft]").disabled = at === 0;
  $("[data-key=ArrowRight]").firstChild.data = at === steps.length - 1 ? "Finish" : "Next";
  showNotes();
  tour.showModal();
  tour.focus();
  light();
}

function showNotes() {
  $("#tour-notes").hidden = !query.has("notes");
  $("[data-key=n]").ariaExpanded = query.has("notes");
}

function light() {
  const spot = $(steps[at].spot);
  if (!spot) return;
  const room = $("#caption").getBoundingClientRect().top;
  const { top, bottom, height } = spot.getBoundingClientRect();
  const hidden = top < 16 || bottom > room - 16;
  if (hidden && !spot.closest("dialog")) scrollBy(0, top - Math.max(24, (room - height) / 2));
  follow();
}

function follow() {
  const box = $(steps[at].spot)?.getBoundingClientRect();
  if (!box) return;
  const edges = { top: box.top - 8, left: box.left - 8, width: box.width + 16, height: box.height + 16 };
  for (const [name, size] of Object.entries(edges)) $("#spotlight").style[name] = `${size}px`;
}

function leave() {
  location.replace(location.pathname === "/demo" ? "/" : location.pathname);
}

const KEYS = {
  ArrowRight: () => go(at + 1),
  " ": () => go(at + 1),
  ArrowLeft: () => go(at - 1),
  Escape: leave,
  n() {
    query.has("notes") ? query.delete("notes") : query.set("notes", "1");
    showNotes();
    light();
  },
};

addEventListener("keydown", (event) => {
  const act = KEYS[event.key === "N" ? "n" : event.key];
  const pressesButton = event.key === " " && event.target.closest("#tour button");
  if (!act || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
tour.addEventListener("click", (event) => KEYS[event.target.closest("[data-key]")?.dataset.key]?.());
addEventListener("resize", light);
addEventListener("scroll", follow, true);
go(at, false);
