import { lazy } from "../base/lazy.ts";
import { readAsset } from "../host/assets.ts";

/** Makes instances of one of jSquash's codecs: a new one for each picture, since a module's memory never shrinks. */
export function codecOf<Codec>(asset: string, create: unknown): () => Codec {
  const compiled = lazy(() => new WebAssembly.Module(readAsset(asset)));
  return () => {
    const module = {
      instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object {
        const instance = new WebAssembly.Instance(compiled(), imports);
        receive(instance);
        return instance.exports;
      },
    };
    // Emscripten fills the object that it is given.
    (create as (module: object) => void)(module);
    return module as Codec;
  };
}
