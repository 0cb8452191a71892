export const $ = (selector) => document.querySelector(selector);

/** The server's reply. It throws an Error in the server's own words if that is a refusal. */
export async function ask(path, method = "GET", body = undefined) {
  const headers = body ? { "Content-Type": "application/json" } : {};
  const reply = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the server cannot be reached: is it still running?");
  });
  if (reply.redirected) throw new Error("you are no longer signed in: reload the page");
  if (reply.ok) return reply;
  const refusal = await reply.json().catch(() => ({}));
  throw new Error(refusal.detail ?? `the server answered ${reply.status}`);
}

/** Does the work, and shows the person what went wrong. */
export async function attempt(work) {
  const problem = $("main .problem[role=alert]") ?? {};
  problem.textContent = "";
  try {
    return await work();
  } catch ({ message }) {
    problem.textContent = message[0].toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
    problem.scrollIntoView?.({ block: "nearest" });
  }
}

/** A part of a page, which the server has escaped. */
export async function fetchPart(path) {
  const holder = document.createElement("template");
  holder.innerHTML = await (await ask(path)).text();
  return holder.content;
}

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

/** Marks these steps as done, each with its time, and the next one as running. */
export function showSteps(holder, done) {
  holder.querySelectorAll(".steps li").forEach((item, at) => {
    const step = done.find(({ step }) => step === item.dataset.step);
    item.className = step ? "done" : at === done.length ? "running" : "";
    item.lastElementChild.textContent = step ? [step.by, step.detail, duration(step.seconds)].filter(Boolean).join(" · ") : "";
  });
}

function duration(seconds) {
  return seconds < 1 ? `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms` : `${seconds.toFixed(1)} s`;
}
