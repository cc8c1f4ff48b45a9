// Colours code by Prism's grammars. Each token becomes a `span` with Prism's classes, so that its themes apply.
import { refractor } from "refractor";
import batch from "refractor/batch";
import cmake from "refractor/cmake";
import dart from "refractor/dart";
import docker from "refractor/docker";
import elixir from "refractor/elixir";
import graphql from "refractor/graphql";
import haskell from "refractor/haskell";
import hcl from "refractor/hcl";
import http from "refractor/http";
import json5 from "refractor/json5";
import julia from "refractor/julia";
import latex from "refractor/latex";
import matlab from "refractor/matlab";
import nginx from "refractor/nginx";
import powershell from "refractor/powershell";
import protobuf from "refractor/protobuf";
import scala from "refractor/scala";
import shellSession from "refractor/shell-session";
import toml from "refractor/toml";
import tsx from "refractor/tsx";
import { LIMITS } from "../base/limits.ts";
import { createElement, type Element, type Node, setChildren, textWithin } from "../model/element.ts";

type Token = ReturnType<typeof refractor.highlight>["children"][number];

[batch, cmake, dart, docker, elixir, graphql, haskell, hcl, http, json5].forEach(refractor.register);
[julia, latex, matlab, nginx, powershell, protobuf, scala, shellSession, toml, tsx].forEach(refractor.register);
refractor.alias({
  bash: ["zsh"],
  batch: ["bat", "cmd"],
  cpp: ["c++"],
  csharp: ["c#"],
  go: ["golang"],
  hcl: ["terraform", "tf"],
  json: ["jsonc", "jsonl"],
  powershell: ["ps1", "pwsh"],
  protobuf: ["proto"],
  rust: ["rs"],
  "shell-session": ["console"],
});

/** Code in a language that has no grammar here stays plain, as on GitHub. */
export function highlight(code: Element, language: string, warn: (message: string) => void): void {
  if (!refractor.registered(language)) return;
  const text = textWithin(code);
  if (text.length > LIMITS.colouredCharacters) {
    return warn(`code of more than ${LIMITS.colouredCharacters} characters is not coloured`);
  }
  setChildren(code, refractor.highlight(text, language).children.map(nodeOf));
}

function nodeOf(token: Token): Node {
  if (token.type !== "element") return { value: "value" in token ? token.value : "" };
  const classes = token.properties.className as string[];
  return createElement("span", { class: classes.join(" ") }, token.children.map(nodeOf));
}
