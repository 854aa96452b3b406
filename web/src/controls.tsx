// The controls that all three parts use.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Choice } from "./library.ts";
import { say } from "./words.ts";

/** Outlines, on a square of 24. */
const ICONS = {
  file: "M14 3H6v18h12V7zM14 3v4h4",
  folder: "M3 6h6l2 2h10v11H3z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  save: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  close: "m6 6 12 12M18 6 6 18",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  play: "M7 4v16l13-8z",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
};

interface ButtonProps {
  id?: string;
  class?: string;
  icon?: keyof typeof ICONS;
  /** For a button that shows only its icon. */
  label?: string;
  pressed?: boolean;
  /** Without one the button is dimmed. One that was truly disabled would drop the keyboard's focus. */
  action: (() => void) | false | null | undefined;
  children?: ComponentChildren;
}

export function Button({ icon, label, pressed, action, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={!action}
      onClick={action ? () => action() : undefined}
      {...rest}
    >
      {icon && (
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {children}
    </button>
  );
}

interface CopyProps {
  id: string;
  /** Without one the button is dimmed. */
  text: string | undefined;
  icon?: keyof typeof ICONS;
  /** What to say once it is copied. */
  done: string;
  children: ComponentChildren;
}

/** Says that the text is copied, for as long as the text stays the same. */
export function CopyButton({ id, text, icon, done, children }: CopyProps): JSX.Element {
  const last = useSignal<{ text: string; isCopied: boolean } | null>(null);
  const copy = async (text: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      last.value = { text, isCopied: true };
    } catch {
      last.value = { text, isCopied: false };
    }
  };
  const tried = last.value?.text === text ? last.value : null;
  return (
    <>
      <Button id={id} icon={icon} action={text !== undefined && (() => copy(text))}>
        {children}
      </Button>
      <span id={`${id}-status`} class="status hint" role="status">
        {tried && (tried.isCopied ? done : say("notCopied"))}
        {tried?.isCopied === false && <input readOnly value={text} aria-labelledby={id} />}
      </span>
    </>
  );
}

export function CopyLink({ id, link }: { id: string; link: string | undefined }): JSX.Element {
  return (
    <CopyButton id={id} icon="link" text={link} done={say(location.protocol === "file:" ? "copiedFromDisk" : "copied")}>
      {say("copyLink")}
    </CopyButton>
  );
}

export function CommandLine({ id, line }: { id: string; line: string }): JSX.Element {
  return (
    <div class="command">
      <code id={id}>{line}</code>
      <CopyButton id={`copy-${id}`} text={line} done={say("copiedLine")}>
        {say("copy")}
      </CopyButton>
    </div>
  );
}

/** Later lines may point at a column of the one above, so they keep their widths. */
export function Problem({ id, text }: { id: string; text: string }): JSX.Element {
  const [cause, ...details] = text.split("\n");
  return (
    <div id={id} class="refusal">
      {cause}
      {details.length > 0 && <pre>{details.join("\n")}</pre>}
    </div>
  );
}

interface ChoicesProps {
  choices: Choice[];
  /** What a choice would do, if it can be made here. */
  actionOf: (choice: Choice) => (() => void) | undefined;
}

/** Where the command would name a flag, the page has a button. */
export function Choices({ choices, actionOf }: ChoicesProps): JSX.Element {
  const distinct = new Map(choices.map((choice) => [choice.label.replace(/^“|”$/g, ""), actionOf(choice)]));
  const offered = Array.from(distinct).filter(([, action]) => action);
  return (
    <div class="controls choices">
      {offered.map(([label, action]) => (
        <Button key={label} class="offer" action={action}>
          {label}
        </Button>
      ))}
    </div>
  );
}

export function download(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
