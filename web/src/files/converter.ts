import type { Converted, Converter } from "pincer:converter";

let loading: Promise<Converter> | undefined;

/** Fetched on first use, which keeps it out of the first load. */
export function converter(): Promise<Converter> {
  loading ??= import("pincer:converter")
    .then(({ default: load }) => load({ locateFile: (name) => new URL(name, document.baseURI).href }))
    .catch(() => {
      loading = undefined;
      throw new Error(
        "The part of Pincer that reads and writes files could not be fetched. Check your connection.",
      );
    });
  return loading;
}

export function textOf(converted: Converted): string {
  if ("error" in converted) throw new Error(converted.error);
  return converted.text;
}
