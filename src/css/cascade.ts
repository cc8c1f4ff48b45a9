import type { Cascade, CascadeOptions } from "./cascade_types.ts";

export declare function openCascade(options: CascadeOptions): Cascade;
