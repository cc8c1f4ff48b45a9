const FRONT_MATTER =
  /^\ufeff?(?:[ \t]*\r?\n)*---[ \t]*\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n)*["']?[\w-]+["']?[ \t]*:)([^]*?\n)(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/;

/** Parts YAML between `---` lines from the Markdown under it. The body keeps its line numbers. */
export function splitFrontMatter(text: string): { yaml?: string; body: string } {
  const [whole, yaml] = text.match(FRONT_MATTER) ?? [];
  return whole ? { yaml, body: whole.replace(/[^\n]/g, "") + text.slice(whole.length) } : { body: text };
}
