"""Packages and images published, and deployments."""

import re
from collections.abc import Iterator

from sayso.facts.actions.scene import Scene, Site
from sayso.model.facts import Action, ActionKind
from sayso.model.lazy import regex

_PUBLISHERS = frozenset({
    "npm publish", "pnpm publish", "yarn publish", "yarn npm publish", "bun publish",
    "deno publish", "jsr publish", "lerna publish", "changeset publish", "twine upload",
    "uv publish", "poetry publish", "hatch publish", "flit publish", "pdm publish",
    "maturin publish", "cargo publish", "gem push", "dotnet nuget push", "nuget push",
    "mvn deploy", "gradle publish", "gradlew publish", "docker push", "podman push", "helm push",
    "vsce publish", "ovsx publish", "dart pub publish", "flutter pub publish", "mix hex.publish",
    "pod trunk push", "goreleaser release",
})  # fmt: skip
_DEPLOYERS = frozenset({
    "kubectl apply", "kubectl rollout restart", "kubectl set image", "helm install",
    "helm upgrade", "terraform apply", "tofu apply", "pulumi up", "railway up", "wrangler publish",
    "wrangler pages deploy", "gcloud run deploy", "gcloud app deploy", "gcloud functions deploy",
    "supabase functions deploy", "aws cloudformation deploy", "aws lambda update-function-code",
    "aws ecs update-service", "az webapp deploy", "az webapp up", "azd up", "docker stack deploy",
    "mkdocs gh-deploy", "cap production deploy", "eas update",
    *(f"{tool} deploy" for tool in (
        "vercel", "netlify", "fly", "flyctl", "wrangler", "firebase", "serverless", "sls", "cdk",
        "sam", "sst", "kamal", "eb", "azd", "convex", "modal",
    )),
})  # fmt: skip
_TOOLS = frozenset(command.split()[0] for command in _PUBLISHERS | _DEPLOYERS)
_TASK_RUNNERS = frozenset({"make", "just", "task", "mise", "npm", "pnpm", "yarn", "bun", "rake"})
_TASK = regex(r"(deploy|publish)(?:[:_-](?!check|test|dry|status|logs?|lint)[\w:-]+)?(?:\.\w+)?")
_DONE = {
    "publish": regex(
        r"^ {0,4}(?:\+ (?P<name>@?[\w./-]++)@(?P<version>\d\S*+)\r?$|View at:|Published \S+ v\d"
        r"|Successfully registered gem|Your package was pushed|\S+: digest: sha256:).*",
        re.M,
    ),
    "deploy": regex(
        r"^\W{0,6}(?:Production: https|Preview: https|Deploy(?:ment)? (?:is live|complete|succe)"
        r"|Apply complete!|Deployed \S+|Successfully deployed|STATUS: deployed|Service URL: "
        r"|Visit your newly deployed|deployment\.apps/\S+ (?:configured|created|restarted)).*",
        re.M,
    ),
}
_FAILED = regex(
    r"^\W{0,4}(?:npm (?:ERR!|error)|ERROR\b|[Ee]rror:|denied: "
    r"|unauthorized: |Deploy(?:ment)? failed).*",
    re.M,
)
_VALUED = ("-n", "--namespace", "--context", "--filter", "-C", "--tag", "--access", "-f", "-p")


def shipments(scene: Scene) -> Iterator[Action]:
    found = False
    for site in scene.sites:
        if site.rehearsal or not (kind := _kind(site)):
            continue
        found = True
        ok, line = scene.outcome(site, scene.line(_DONE[kind]), _FAILED)
        names = [line["name"], line["version"]] if ok and line and kind == "publish" else []
        if site.tool in ("docker", "podman"):
            names += [site.value("-t", "--tag")] if site.has("--push") else site.operands()[1:2]
        yield scene.action(site, kind, ok, line, names=names)
    if found or not (script := scene.script()):
        return
    if line := scene.line(_DONE["deploy"]):
        yield scene.action(script, "deploy", True, line)
    # Installers print `+ name@version` too.
    line = scene.line(_DONE["publish"])
    if (
        line
        and (not line["name"] or "npm notice Publishing to" in scene.output)
        and not _nothing_sent(line[0], scene)
    ):
        yield scene.action(script, "publish", True, line, names=[line["name"], line["version"]])


def _nothing_sent(line: str, scene: Scene) -> bool:
    return "(dry-run)" in scene.output or (
        "digest" in line and "The push refers" not in scene.output
    )


def _kind(site: Site) -> ActionKind | None:
    if site.tool in _TOOLS:
        words = [site.tool, *site.operands(_VALUED)[:3]]
        commands = {" ".join(words[:length]) for length in (2, 3, 4)}
        if commands & _PUBLISHERS or (site.tool == "docker" and site.has("--push")):
            return None if site.has("--snapshot") else "publish"
        if commands & _DEPLOYERS or (words == ["vercel"] and site.has("--prod", "--yes")):
            return "deploy"
    name = site.tool if "." in site.tool else ""
    if site.tool in _TASK_RUNNERS or site.tool in ("bash", "sh"):
        tasks = [word for word in site.operands(_VALUED) if word != "run"]
        name = "" if site.has("-n") or not tasks else tasks[0].rpartition("/")[2]
    if task := _TASK.fullmatch(name):
        return "deploy" if task[1] == "deploy" else "publish"
    return None
