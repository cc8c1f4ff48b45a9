import { randomBytes } from "node:crypto";
import { toHex } from "../../base/bytes.ts";
import { newPasswordBytes } from "../../base/password_forms.ts";
import { type Permission, permissionFlags, PERMISSIONS } from "../../base/permissions.ts";
import { dictionary } from "../syntax.ts";
import { newKey } from "./file_key.ts";
import type { Security } from "./security.ts";

export interface Protection {
  /** Opens the file. Without one, anyone can. */
  password?: string;
  /** Opens it free of the permissions. */
  ownerPassword?: string;
  /** All, if absent. */
  permissions?: readonly Permission[];
}

/** AES-256 under revision 6, the only scheme that ISO 32000-2 does not deprecate. */
export function newSecurity({ password, ownerPassword, permissions = PERMISSIONS }: Protection): Security {
  const flags = permissionFlags(permissions);
  const restricts = flags !== permissionFlags(PERMISSIONS);
  const user = password ? newPasswordBytes(password) : new Uint8Array();
  // A reader that is given the owner's password lifts the restrictions, so with any it cannot be the user's.
  const owner = ownerPassword ? newPasswordBytes(ownerPassword) : restricts ? randomBytes(32) : user;
  const { key, strings } = newKey({ user, owner }, flags);
  return {
    key,
    dictionary: dictionary({
      Filter: "/Standard",
      V: 5,
      R: 6,
      Length: 256,
      P: flags,
      CF: "<</StdCF<</CFM/AESV3/AuthEvent/DocOpen/Length 32>>>>",
      StmF: "/StdCF",
      StrF: "/StdCF",
      ...Object.fromEntries(Object.entries(strings).map(([name, bytes]) => [name, `<${toHex(bytes)}>`])),
    }),
    isOwner: true,
    restricts,
    methods: { strings: "AESV3", streams: "AESV3", attachments: "AESV3", metadata: "AESV3" },
    filters: new Map([["StdCF", "AESV3"]]),
  };
}
