// What the bundler supplies, beside the Emscripten modules.

/** Each icon's letter in fonts/icons.ttf. */
declare const ICONS: Record<string, number>;

declare module "*.pincer" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const markup: string;
  export default markup;
}
