const FRONT_MATTER =
  /^\ufeff?(?:[ \t]*\n)*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*["']?[\w-]+["']?[ \t]*:)([^]*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** Parts YAML between `---` lines from the Markdown under it. The body keeps its line numbers. */
export function splitFrontMatter(source: string): { yaml?: string; body: string } {
  const text = source.replace(/\r\n?/g, "\n");
  const [whole, yaml] = text.match(FRONT_MATTER) ?? [];
  return whole ? { yaml, body: whole.replace(/[^\n]/g, "") + text.slice(whole.length) } : { body: text };
}
