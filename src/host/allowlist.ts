// The one definition of what the program may touch. Every way of running it takes its flags from here.

export interface Allowlist {
  read: string[];
  write: string[];
}

export const CONFIG_KEYS = [
  "temp_dir",
  "read_dirs",
  "host_roots",
  "enabled_tools",
  "risk_level_overrides",
  "document_ttl",
  "max_documents",
  "approval",
  "font_dirs",
  "ocr_dirs",
  "signing_identities",
  "trust_roots",
  "tsa_url",
  "network_timeout",
] as const;

export const ENVIRONMENT_NAMES = [
  "NEXTPDF_MCP_CONFIG",
  ...CONFIG_KEYS.map((key) => `NEXTPDF_MCP_${key.toUpperCase() as Uppercase<typeof key>}` as const),
  "NEXTPDF_API_KEYS_FILE",
  "NEXTPDF_ENVELOPE_KEY",
  "NEXTPDF_NEW_PASSWORD",
  "NEXTPDF_OWNER_PASSWORD",
  "NEXTPDF_PASSWORD",
  "NEXTPDF_SIGN_CERT",
  "NEXTPDF_SIGN_KEY",
  "NEXTPDF_SIGN_PASSPHRASE",
  "NEXTPDF_WORKER_COUNT",
  "SOURCE_DATE_EPOCH",
  "HOME",
  "USERPROFILE",
  "TMPDIR",
  "TEMP",
] as const;

// Windows' temp folder is per user, so it cannot be baked in.
const TEMP_FOLDERS: Record<string, string[]> = {
  linux: ["/tmp", "/var/tmp"],
  darwin: ["/tmp", "/private/tmp", "/var/folders", "/private/var/folders"],
};

const FONT_FOLDERS: Record<string, string[]> = {
  linux: ["/usr/share/fonts", "/usr/local/share/fonts"],
  darwin: ["/System/Library/Fonts", "/Library/Fonts"],
  windows: ["C:\\Windows\\Fonts"],
};

/** "." is the folder that the program starts in. */
export function defaultAllowlist(os: string): Allowlist {
  const write = [".", ...TEMP_FOLDERS[os] ?? []];
  return { read: [...write, ...FONT_FOLDERS[os] ?? []], write };
}

export function permissionFlags({ read, write }: Allowlist): string[] {
  return [
    "--no-prompt",
    `--allow-read=${read.join(",")}`,
    `--allow-write=${write.join(",")}`,
    `--allow-env=${ENVIRONMENT_NAMES.join(",")}`,
  ];
}

/** What nextpdf-net alone has besides. An empty list means every host. */
export function networkFlags(hosts: string[]): string[] {
  return [
    hosts.length > 0 ? `--allow-net=${hosts.join(",")}` : "--allow-net",
    // The gRPC library reads these as it loads. To it they are unset.
    "--ignore-env=GRPC_*",
    // A request's signal then means only that its client has gone.
    "--unstable-no-legacy-abort",
  ];
}
