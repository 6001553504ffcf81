import { encode } from "uqr";
import { element, make, onClick } from "../dom.ts";
import { saveText } from "../files/export.ts";
import type { Workbench } from "../workbench.ts";
import { writeViewOptions } from "./view-options.ts";

const LONGEST_SAFE_LINK = 2000;
const MOST_IN_A_QR_CODE = 2953;

/** Where the clipboard is out of reach, the text is selected for copying by hand. */
async function copy(field: HTMLInputElement, what: string): Promise<void> {
  const note = element("share-note", HTMLElement);
  field.focus();
  field.setSelectionRange(0, field.value.length, "backward");
  field.scrollLeft = 0;
  try {
    await navigator.clipboard.writeText(field.value);
    note.textContent = `Copied the ${what} to the clipboard.`;
  } catch {
    note.textContent = `The ${what} is selected: copy it with the keyboard or the menu.`;
  }
}

function showQrCode(link: string): void {
  const { data, size } = encode(link, { border: 4, boostEcc: true });
  const canvas = Object.assign(element("qr-code", HTMLCanvasElement), { width: size, height: size });
  const pixels = data.flat().flatMap((dark) => (dark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), size), 0, 0);
  element("qr-dialog", HTMLDialogElement).showModal();
}

export function installSharing(workbench: Workbench): void {
  const link = element("share-link", HTMLInputElement);
  const snippet = element("share-snippet", HTMLInputElement);
  const asShown = element("share-as-shown", HTMLInputElement);
  let shown = workbench.viewOptions;

  const refresh = (): void => {
    const view = asShown.checked ? shown : {};
    const address = new URL(workbench.fragment, location.href).href;
    link.value = address + writeViewOptions(view);
    const src = address + writeViewOptions({ ...view, player: true });
    snippet.value = make("iframe", {
      src,
      title: workbench.title || "Pincer scene",
      width: "800",
      height: "600",
    }).outerHTML;
    const { length } = link.value;
    element("share-long", HTMLElement).hidden = length <= LONGEST_SAFE_LINK;
    element("share-length", HTMLElement).textContent =
      `This link has ${length.toLocaleString("en")} characters. Some chat programs cut links of more than 2,000` +
      (length > MOST_IN_A_QR_CODE ? ", and no QR code holds it." : ".");
    element("share-qr", HTMLButtonElement).disabled = length > MOST_IN_A_QR_CODE;
    void copy(link, "link");
  };

  onClick("share", () => {
    shown = workbench.viewOptions;
    element("share-dialog", HTMLDialogElement).showModal();
    refresh();
  });
  asShown.addEventListener("change", refresh);
  onClick("share-copy", () => void copy(link, "link"));
  onClick("share-copy-snippet", () => void copy(snippet, "snippet"));
  onClick("share-qr", () => {
    showQrCode(link.value);
  });
  onClick("share-file", () => {
    saveText(workbench);
  });
}
