// Written by `sayso install`, which replaces this file. `sayso uninstall` removes it.
import { execFile } from "node:child_process"

const [program, ...options] = ["sayso"]

// Whatever goes wrong, a missing sayso included, the answer is to let the agent stop.
const ask = (payload) =>
  new Promise((resolve) => {
    const child = execFile(program, [...options, "hook"], { timeout: 60_000 }, (_, reply) => resolve(reply))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(payload))
  })
    .then(JSON.parse)
    .catch(() => ({}))

export const Sayso = async ({ client, directory }) => ({
  event: async ({ event }) => {
    if (event.type !== "session.idle") return
    const path = { id: event.properties.sessionID }
    try {
      if ((await client.session.get({ path })).data.parentID) return // a subagent
      const newest = async () => (await client.session.messages({ path })).data.at(-1).info
      const last = await newest()
      if (last.role !== "assistant" || last.error) return // the person interrupted, or the model failed
      const reply = await ask({ client: "opencode", hook_event_name: "Stop", session_id: path.id, cwd: directory })
      if (reply.decision === "block" && (await newest()).id === last.id) {
        // A stop cannot be blocked here, so the reason is the next prompt, to the same agent and model.
        const model = { providerID: last.providerID, modelID: last.modelID }
        const parts = [{ type: "text", text: reply.reason }]
        await client.session.promptAsync({ path, body: { agent: last.agent, model, parts } })
      } else if (reply.systemMessage) {
        await client.tui.showToast({ body: { message: reply.systemMessage, variant: "warning" } })
      }
    } catch {
      // OpenCode may be closing.
    }
  },
})
