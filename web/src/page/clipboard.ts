/** Returns false where the clipboard is out of reach. The field's text is then selected, for copying by hand. */
export async function copyField(field: HTMLInputElement): Promise<boolean> {
  field.focus();
  field.setSelectionRange(0, field.value.length, "backward");
  field.scrollLeft = 0;
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}
