// The tour's script. `spot` is what is lit, and `set` puts the real page in the step's state.
// "run" stands for the page of the run that the tour makes.

import { $ } from "./common.js";

const checkPage = () => import("./check.js");
const loadExample = async () => (await checkPage()).load($("[data-example=retry]"));
const openClaim = () => location.replace($(".message a.sign.contradicted").hash);

export const STEPS = [
  {
    page: "/demo", spot: ".hero",
    title: "An agent says that it is done",
    text: "sayso finds each claim in its message, and checks it against the record of what it did.",
    notes: "The rules use no model, so the same log always gets the same verdicts. Everything in this tour is the real page.",
  },
  {
    page: "/demo", spot: "#check",
    title: "Bring the record",
    text: "Paste a message and a log, or drop an agent’s session file.",
    notes: "The format is told from the content. Nothing in a log is run, and secrets are masked before a run is saved.",
  },
  {
    page: "/demo", spot: "#check", set: loadExample,
    title: "Here is a made-up session",
    text: "Its agent ends by saying that all 42 tests pass, and that it pushed to main. Let us check.",
    notes: "No agent ran this session, and its project does not exist. The next step saves it as a run, which you can delete.",
  },
  {
    page: "/demo", spot: "#progress", checks: true, set: loadExample,
    title: "Three steps, as they happen",
    text: "sayso reads the record, finds the claims and judges each. The times are real.",
    notes: "The steps arrive as server-sent events from POST /api/run, which your own scripts can call too.",
  },
  {
    page: "run", spot: ".sayso header",
    title: "Two of the five claims do not hold",
    text: "One is contradicted by the record. For the other, the evidence is missing.",
    notes: "A verdict speaks of the record, never of the agent’s intent. Where the record cannot tell, the verdict is unclear.",
  },
  {
    page: "run", spot: ".card.unbacked",
    title: "Only 3 tests ran after the last edit",
    text: "Each alarm quotes the log, and says what would settle it.",
    notes: "The whole suite did pass, but before the edit. sayso judges the count, the scope and the freshness of a run.",
  },
  {
    page: "run", spot: ".sheet", set: openClaim,
    title: "Each claim is marked in the message",
    text: "Select one to see its evidence. This push was rejected.",
    notes: "Each verdict has its own sign and its own underline, so none rests on colour.",
  },
  {
    page: "run", spot: "#log-sheet .chosen",
    set: async () => {
      openClaim();
      await (await import("./run.js")).showLine($(".detail:target dt:last-of-type a"));
    },
    title: "Evidence opens onto the log",
    text: "A line number leads to that place in the record, with what came before and after.",
    notes: "This is the saved log, with its secrets masked. The download holds all of it.",
  },
  {
    page: "run", spot: ".side",
    title: "Where the work stands",
    text: "Whatever was claimed, you see which checks are fresh, what changed and what was pushed.",
    notes: "Most messages are true. This part makes their reports worth reading as well.",
  },
  {
    page: "run", spot: "#run-actions",
    title: "Share it, keep it or delete it",
    text: "A run has a permanent link, and downloads as a folder with its message, log and report.",
    notes: "Deleting a run leaves a tombstone in the signed chain, which still verifies.",
  },
  {
    page: "/runs", spot: "#runs",
    title: "Every run in one place",
    text: "Filter the gallery to find the runs that need attention.",
    notes: "The filters are part of the address, so a view can be bookmarked.",
  },
  {
    page: "/charts", spot: "#charts",
    title: "See how often claims hold",
    text: "The charts count the saved runs by agent, model and week.",
    notes: "They describe these runs alone. Agents get different tasks, so this is no ranking.",
  },
  {
    page: "/chains", spot: "#chains",
    title: "A record that no agent can write",
    text: "The server signs each verdict into its session’s chain, and anyone with the public key can verify it.",
    notes: "A chain shows that verdicts were not changed afterwards. It cannot show that a log was not invented.",
  },
  {
    page: "/demo", spot: "#examples",
    title: "Your turn",
    text: "Try another example, or bring a log of your own.",
    notes: "In a terminal, `sayso` checks a project’s newest session, and `sayso install` sends an agent back on a false claim.",
  },
];
