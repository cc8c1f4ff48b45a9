const SAMPLE = "Smoke 請求書";

async function pipe(program: string, args: string[], input: BlobPart): Promise<Uint8Array<ArrayBuffer>> {
  const signal = AbortSignal.timeout(60_000);
  const child = new Deno.Command(program, { args, stdin: "piped", stdout: "piped", stderr: "piped", signal }).spawn();
  // A program that fails at once does not read its input; its exit code tells.
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { success, stdout, stderr } = await child.output();
  await fed;
  if (!success) throw new Error(`nextpdf ${args[0]} failed: ${new TextDecoder().decode(stderr).trim().slice(0, 300)}`);
  return stdout;
}

/** Makes a PDF and reads it back, which takes fonts and both wasm engines; pipes need no folder. Gives what went wrong. */
export async function smokeTest(program: string): Promise<string | undefined> {
  try {
    const pdf = await pipe(program, ["create", "-", "-o", "-"], SAMPLE);
    const text = new TextDecoder().decode(await pipe(program, ["text", "-"], pdf)).trim();
    return text === SAMPLE ? undefined : `it read back ${JSON.stringify(text)} for ${JSON.stringify(SAMPLE)}`;
  } catch (error) {
    return (error as Error).message;
  }
}
