import type { Field, Form } from "pincer:app";
import { element, make } from "../page/dom.ts";

/** Returns why the value was refused, or nothing. */
type Submit = (label: string, value: string) => string;

interface Widget {
  node: HTMLElement;
  /** What takes the focus, if anything does. */
  control?: HTMLElement;
  show(field: Field): void;
}

function inputWidget(field: Field, enter: (value: string) => void): Widget {
  const input = make("input", {
    className: field.kind,
    ariaLabel: field.label,
    autocomplete: "off",
    spellcheck: false,
    enterKeyHint: "done",
  });
  if (field.kind === "number") input.inputMode = "decimal";
  // Its default value is the last that was shown or entered.
  input.defaultValue = field.value;
  const send = (): void => {
    input.defaultValue = input.value;
    enter(input.value);
  };
  input.addEventListener("change", send);
  input.addEventListener("keydown", ({ key }) => {
    const step = key === "ArrowUp" ? 1 : key === "ArrowDown" ? -1 : 0;
    if (key === "Escape") input.value = input.defaultValue;
    if (step === 0 || field.kind !== "number" || !/^[\d.]+$/.test(input.value)) return;
    input.value = String(Math.max(0, Math.round(Number(input.value)) + step));
    send();
  });
  return {
    node: input,
    control: input,
    show({ value, placeholder }) {
      // What is half typed, or was refused, stays for the user to finish.
      const unfinished =
        input === document.activeElement &&
        (input.value !== input.defaultValue || input.ariaInvalid === "true");
      if (!unfinished) input.value = input.defaultValue = value;
      input.placeholder = placeholder;
    },
  };
}

function choiceWidget(field: Field, enter: (value: string) => void): Widget {
  const select = make(
    "select",
    { ariaLabel: field.label },
    ...field.choices.map((value) => make("option", { value }, value)),
  );
  select.addEventListener("change", () => {
    enter(select.value);
  });
  return { node: select, control: select, show: ({ value }) => (select.value = value) };
}

function toggleWidget(field: Field, enter: (value: string) => void): Widget {
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => {
    enter(box.checked ? "on" : "");
  });
  return {
    node: make("label", {}, box, field.label),
    control: box,
    show: ({ value }) => (box.checked = value !== ""),
  };
}

function buttonWidget(field: Field, enter: (value: string) => void): Widget {
  const button = make("button", { className: field.kind });
  if (field.kind !== "link") button.ariaLabel = field.label;
  button.addEventListener("click", () => {
    enter("");
  });
  const consequence = make("p", { className: "consequence" });
  return {
    node: make("span", { className: "pair" }, button, consequence),
    control: button,
    show({ value, placeholder }) {
      button.textContent = value;
      consequence.textContent = placeholder;
    },
  };
}

function captionWidget({ kind }: Field): Widget {
  const node = make("span", { className: kind });
  return { node, show: ({ value }) => (node.textContent = value) };
}

const WIDGETS: Record<Field["kind"], (field: Field, enter: (value: string) => void) => Widget> = {
  text: inputWidget,
  number: inputWidget,
  choice: choiceWidget,
  toggle: toggleWidget,
  button: buttonWidget,
  danger: buttonWidget,
  chip: buttonWidget,
  link: buttonWidget,
  caption: captionWidget,
  finding: captionWidget,
};

/** Lays out the form that the app makes for the selection. */
export class Inspector {
  readonly #rows = element("inspector-rows", HTMLElement);
  readonly #refusal = make("p", { className: "refusal", role: "alert" });
  readonly #submit: Submit;
  #form: Form | undefined;
  /** Set while a button is pressed. Leaving a field for it may change the form, which must not move it away. */
  #afterClick: (() => void) | undefined;
  #layout = "";
  #widgets: Widget[] = [];

  constructor(submit: Submit) {
    this.#submit = submit;
    this.#rows.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof HTMLButtonElement || (target instanceof HTMLElement && target.closest("label")))
        this.#afterClick = () => undefined;
    });
    for (const lifted of ["pointerup", "pointercancel"]) {
      addEventListener(lifted, () => {
        setTimeout(() => {
          const step = this.#afterClick;
          this.#afterClick = undefined;
          step?.();
        });
      });
    }
  }

  show(form: Form, selected: boolean): void {
    if (this.#afterClick) {
      this.#afterClick = () => {
        this.show(form, selected);
      };
      return;
    }
    element("inspector", HTMLElement).classList.toggle("selected", selected);
    this.#rows.classList.toggle("wide-labels", form.wideLabels);
    if (form.title !== this.#form?.title) this.#forgive();
    element("inspector-kind", HTMLElement).textContent = form.kind;
    element("inspector-title", HTMLElement).textContent = form.title;
    element("inspector-note", HTMLElement).textContent = form.note;
    element("deselect", HTMLElement).hidden = !selected;
    const layout = JSON.stringify(form.rows, (key, value: unknown) =>
      key === "value" || key === "placeholder" ? undefined : value,
    );
    if (layout !== this.#layout) this.#build(form);
    this.#layout = layout;
    this.#form = form;
    form.rows.flatMap((row) => row.fields).forEach((field, index) => this.#widgets[index]?.show(field));
  }

  /** For the same selection. An open list of choices is not disturbed unless something has changed. */
  refresh(form: Form): void {
    if (JSON.stringify(form) !== JSON.stringify(this.#form)) this.show(form, true);
  }

  #forgive(): void {
    this.#refusal.remove();
    for (const { control } of this.#widgets) control?.removeAttribute("aria-invalid");
  }

  #build(form: Form): void {
    const hadFocus = this.#rows.contains(document.activeElement);
    const labels = this.#form?.rows.flatMap((row) => row.fields.map(({ label }) => label));
    const focused = labels?.[this.#widgets.findIndex(({ control }) => control === document.activeElement)];
    const earlier = this.#widgets;
    this.#widgets = [];
    // Removing a field that is being typed in would send its text to the next selection.
    for (const { control } of earlier) control?.setAttribute("data-gone", "");
    this.#rows.replaceChildren(...form.rows.map((row) => this.#buildRow(row)));
    if (!hadFocus) return;
    const index = form.rows.flatMap((row) => row.fields).findIndex(({ label }) => label === focused);
    (this.#widgets[index]?.control ?? element("inspector", HTMLElement)).focus({ preventScroll: true });
  }

  #buildRow({ label, fields }: Form["rows"][number]): HTMLElement {
    if (fields.length === 0) return make("h3", {}, label);
    const line = make("div", { className: "fields" });
    const row = make(
      "div",
      { className: "form-row" },
      ...(label === "" ? [] : [make("span", {}, label)]),
      line,
    );
    for (const field of fields) {
      const widget = WIDGETS[field.kind](field, (value) => {
        if (widget.control?.hasAttribute("data-gone")) return;
        this.#forgive();
        const refusal = this.#submit(field.label, value);
        if (refusal === "") return;
        this.#refusal.textContent = refusal;
        row.after(this.#refusal);
        if (field.kind !== "text" && field.kind !== "number") return;
        widget.control?.setAttribute("aria-invalid", "true");
        (widget.control as HTMLInputElement).value = value;
      });
      this.#widgets.push(widget);
      line.append(widget.node);
    }
    return row;
  }
}
