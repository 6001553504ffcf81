// Small choices that are remembered where storage allows.

export function recall(setting: string): string | null {
  try {
    return localStorage.getItem(`pincer:${setting}`);
  } catch {
    return null;
  }
}

export function remember(setting: string, value: string): void {
  try {
    localStorage.setItem(`pincer:${setting}`, value);
  } catch {
    // It then lasts for this visit.
  }
}
