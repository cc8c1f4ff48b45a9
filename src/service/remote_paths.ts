import { PolicyFailure } from "../base/failure.ts";
import { join, normalize } from "../base/path.ts";
import { type PathPolicy, serverPaths } from "../executor/path_policy.ts";
import type { Config } from "../host/config.ts";
import type { Setup } from "./task.ts";

const NO_FILES: PathPolicy = {
  folders: () => [],
  exists: () => false,
  pdfsIn: () => undefined,
  read(path): never {
    throw new PolicyFailure(
      `Input path rejected by security policy: ${path}`,
      "this server reads no file for a client; upload it with the request, or pass it as a data: URI",
    );
  },
  destination(path): never {
    throw new PolicyFailure(
      `Output path rejected by security policy: ${path}`,
      "this server writes no file for a client; without file_path a PDF is returned, or the operator can give --write-dir",
    );
  },
};

/** The configuration as it holds for one key: it reads the operator's folders, and writes in a folder of its own. */
export function configFor({ config, readDirs, writeDir }: Setup, key: string): Config {
  // Without an authority nothing is stamped and no revocation data is sought, so no request makes the server fetch a URL.
  return {
    ...config,
    tsa_url: undefined,
    read_dirs: readDirs,
    host_roots: false,
    ...writeDir && { temp_dir: join(writeDir, key) },
  };
}

export function remotePaths(setup: Setup, key: string): PathPolicy {
  const config = configFor(setup, key);
  if (setup.writeDir) return serverPaths(config)({ roots: [] });
  if (setup.readDirs.length === 0) return NO_FILES;
  // The policy lets a client read `temp_dir`, which here must give it nothing more.
  return {
    ...serverPaths({ ...config, temp_dir: setup.readDirs[0] })({ roots: [] }),
    destination: NO_FILES.destination,
  };
}

/** An upload hides a file of the same name. */
export function withUploads(paths: PathPolicy, uploads: Map<string, Uint8Array>): PathPolicy {
  const files = new Map([...uploads].map(([name, bytes]) => [normalize(name), { name, bytes }]));
  return {
    ...paths,
    exists: (path) => files.has(normalize(path)) || paths.exists(path),
    pdfsIn: (path) => files.has(normalize(path)) ? undefined : paths.pdfsIn(path),
    read: (path) => files.get(normalize(path)) ?? paths.read(path),
  };
}
