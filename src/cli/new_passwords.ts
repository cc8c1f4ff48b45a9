import { Failure } from "../base/failure.ts";
import { PERMISSIONS } from "../base/permissions.ts";
import { environment } from "../host/environment.ts";
import { askSecret, canAsk } from "../host/terminal.ts";
import type { Option } from "./command.ts";
import type { Invocation } from "./invocation.ts";

/** For a command that can encrypt; read with `protectionArguments`. */
export const PROTECTION_OPTIONS: Record<string, Option> = {
  "new-password-file": {
    value: "FILE",
    help: "Read the password that will open the PDF from this file (or set NEXTPDF_NEW_PASSWORD)",
  },
  "owner-password-file": {
    value: "FILE",
    help: "Read the password that lifts the restrictions from this file (or set NEXTPDF_OWNER_PASSWORD)",
  },
  permissions: {
    value: "LIST",
    multiple: true,
    choices: [...PERMISSIONS, "none"],
    help: `Grant only these: ${PERMISSIONS.join(", ")}, or none (default: all)`,
  },
  "no-open-password": { help: "Let anyone open it, and only restrict it" },
};

export interface ProtectionArguments {
  new_password?: string;
  owner_password?: string;
  permissions?: string[];
}

/** A slip in a password that no one has seen would lock the file for good, so it is typed twice. */
function askNewPassword(): string {
  if (!canAsk()) {
    throw new Failure("no new password was given", "give it with --new-password-file FILE or in NEXTPDF_NEW_PASSWORD");
  }
  const password = askSecret("New password: ");
  if (!password) throw new Failure("the new password is empty");
  if (askSecret("Again: ") !== password) throw new Failure("the two passwords differ; nothing was written");
  return password;
}

export function protectionArguments(cli: Invocation): ProtectionArguments {
  const fromFile = (option: string): string | undefined => {
    const path = cli.value(option), password = path && cli.readSecret(path);
    if (path && !password) throw new Failure(`--${option}: ${path} is empty`);
    return password;
  };
  const isOpen = cli.has("no-open-password");
  if (isOpen && cli.has("new-password-file")) throw new Failure("--no-open-password does not go with a new password");
  const named = cli.values("permissions").flatMap((list) => list.toLowerCase().split(/\s*,\s*/));
  if (isOpen && named.length === 0) throw new Failure("--no-open-password needs --permissions, or protects nothing");
  return {
    new_password: isOpen
      ? undefined
      : fromFile("new-password-file") ?? environment("NEXTPDF_NEW_PASSWORD") ?? askNewPassword(),
    owner_password: fromFile("owner-password-file") ?? environment("NEXTPDF_OWNER_PASSWORD"),
    permissions: named.length > 0 ? named.filter((name) => name !== "none") : undefined,
  };
}
