import { element } from "./dom.ts";

const LONGEST_SAFE_LINK = 2000;

/** Shows the link and copies it. Where the clipboard is out of reach, the link is selected for copying by hand. */
export function openShareDialog(link: string): void {
  const field = element("share-link", HTMLInputElement);
  const note = element("share-note", HTMLElement);
  const caution =
    link.length > LONGEST_SAFE_LINK
      ? ` It has ${link.length} characters, and some chat programs cut links that long.`
      : "";
  const copy = async (): Promise<void> => {
    field.focus();
    field.setSelectionRange(0, link.length, "backward");
    field.scrollLeft = 0;
    try {
      await navigator.clipboard.writeText(link);
      note.textContent = `Copied to the clipboard.${caution}`;
    } catch {
      note.textContent = `The link is selected: copy it with the keyboard or the menu.${caution}`;
    }
  };
  field.value = link;
  note.textContent = "";
  element("share-copy", HTMLButtonElement).onclick = () => void copy();
  element("share-dialog", HTMLDialogElement).showModal();
  void copy();
}
