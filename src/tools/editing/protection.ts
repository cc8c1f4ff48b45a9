import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { PERMISSIONS } from "../../base/permissions.ts";
import { secret } from "../../executor/fields.ts";
import type { Arguments } from "../../executor/tool.ts";
import type { Protection } from "../../pdf/mod.ts";

/** Spread into the input of a tool that can encrypt. */
export const protectionInput = () => ({
  new_password: secret(z.string().min(1)).optional(),
  owner_password: secret(z.string().min(1)).optional(),
  permissions: z.array(z.enum(PERMISSIONS)).optional(),
});

/** Undefined if the arguments ask for none. */
export function protectionOf(args: Arguments<ReturnType<typeof protectionInput>>): Protection | undefined {
  const { new_password: password, owner_password: ownerPassword, permissions } = args;
  if (!password && !ownerPassword && !permissions) return undefined;
  const restricts = PERMISSIONS.some((name) => permissions?.includes(name) === false);
  if (!password && !restricts) {
    throw new Failure(
      "with no new password and no permission withheld, encrypting protects nothing",
      "give a new password, or name only the permissions to grant",
    );
  }
  if (restricts && password && password === ownerPassword) {
    throw new Failure("the owner password lifts the restrictions, so it must differ from the new password");
  }
  return { password, ownerPassword, permissions };
}
