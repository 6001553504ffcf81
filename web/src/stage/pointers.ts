// What SDL leaves undone: the Shift key, pinching, and letting an embedding page scroll.
import type { App } from "pincer:app";

interface Grasp {
  x: number;
  y: number;
  width: number;
}

export function listenToPointers(canvas: HTMLCanvasElement, app: App, wake: () => void): void {
  const fingers = new Map<number, { x: number; y: number }>();
  const note = (event: PointerEvent): void => {
    const { left, top } = canvas.getBoundingClientRect();
    fingers.set(event.pointerId, {
      x: (event.clientX - left) * devicePixelRatio,
      y: (event.clientY - top) * devicePixelRatio,
    });
  };
  const grasp = (): Grasp | undefined => {
    const [a, b] = fingers.values();
    return (
      a &&
      b && { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, width: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)) }
    );
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.isPrimary) {
      fingers.clear();
      app.notePress(event.shiftKey);
    }
    note(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = grasp();
    if (fingers.has(event.pointerId)) note(event);
    const now = grasp();
    if (before && now) app.pinch(now.x, now.y, now.x - before.x, now.y - before.y, now.width / before.width);
  });
  for (const lifted of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(lifted, (event) => fingers.delete(event.pointerId));
  }
  for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave", "wheel"]) {
    canvas.addEventListener(kind, wake, { passive: true });
  }
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
  const letPageScroll = (event: WheelEvent): void => {
    if (self !== top && !event.ctrlKey) event.stopPropagation();
  };
  addEventListener("wheel", letPageScroll, { capture: true, passive: true });
}
