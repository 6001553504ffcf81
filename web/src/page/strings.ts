/** The modules' glue would encode a string letter by letter, which takes long for a crowd's. */
export function bytesOf(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** With commas between the thousands. */
export function figure(number: number): string {
  return number.toLocaleString("en");
}
