// A part of a link that is packed as its text is, so that a checksum exposes any damage.
import type { AppModule } from "pincer:app";

const KEY = "#s=";

export function pack(module: AppModule, text: string): string {
  return module.makeLink(new TextEncoder().encode(text), new Uint8Array()).slice(KEY.length);
}

export function unpack(module: AppModule, packed: string): string {
  const { text, error } = module.openLink(KEY + packed);
  if (text === undefined) throw new Error(error);
  return text;
}
