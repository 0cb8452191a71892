// What every page has: times in the reader's zone, and signing in and out.

import { $, ask, attempt, showLocalTimes } from "./common.js";

showLocalTimes();

$("#sign-in")?.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    await ask("/api/sign-in", "POST", { key: event.target.elements.key.value });
    location.assign(destination());
  });
});

// Anyone can write `next` into a link, so it must stay on this site.
function destination() {
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  try {
    const url = new URL(next, location.origin);
    return url.href.startsWith(`${location.origin}/`) ? url.href : "/";
  } catch {
    return "/";
  }
}

$("#sign-out")?.addEventListener("click", () =>
  attempt(async () => {
    await ask("/api/sign-out", "POST");
    location.assign("/");
  }),
);
