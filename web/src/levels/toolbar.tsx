// The ways to get a level, and to take one away.

import type { JSX } from "preact";
import { Button, CopyLink, download } from "../controls.tsx";
import { say } from "../words.ts";
import { EXAMPLES, newLevel } from "./examples.ts";
import { nameOf, open, stemOf, trouble } from "./open.ts";
import { chosen } from "./paint.ts";
import type { PictureFormat } from "./protocol.ts";
import { drawPicture, found } from "./results.ts";
import { fromFile, picked } from "./sources.ts";
import { begin, levelLink, work } from "./work.ts";

function Picker({ kind }: { kind: "files" | "folder" }): JSX.Element {
  const take = (event: Event): void => {
    const input = event.currentTarget as HTMLInputElement;
    open(Array.from(input.files ?? [], fromFile));
    input.value = "";
  };
  const folder = kind === "folder" ? { webkitdirectory: true } : {};
  return <input id={`pick-${kind}`} type="file" multiple hidden onChange={take} {...folder} />;
}

function startOn(level: Parameters<typeof begin>[0], brush?: string): void {
  trouble.value = undefined;
  chosen.value = brush;
  begin(level);
}

const savedName = (extension: string): string => `${stemOf(nameOf(work.value.path))}.${extension}`;

async function savePicture(format: PictureFormat): Promise<void> {
  const name = savedName(format);
  const { picture, refusal } = await drawPicture(format);
  if (picture) {
    download(name, picture);
  } else {
    trouble.value = () => refusal?.text ?? "";
  }
}

export function Toolbar(): JSX.Element {
  const { answer, sketch } = found.value;
  const text = sketch?.text;
  const savesText = text ? () => download(savedName("txt"), text) : answer && (() => savePicture("txt"));
  return (
    <div class="toolbar">
      <div class="controls">
        <Button id="open-files" class="primary" icon="file" action={() => open(picked("files"))}>
          {say("openFiles")}
        </Button>
        <Button id="open-folder" icon="folder" action={() => open(picked("folder"))}>
          {say("openFolder")}
        </Button>
        <Button id="new-level" icon="plus" action={() => startOn(newLevel(), "wall")}>
          {say("newLevel")}
        </Button>
        <Picker kind="files" />
        <Picker kind="folder" />
      </div>
      <div class="controls">
        <span class="hint">{say("examples")}</span>
        {EXAMPLES.map(({ name, level }) => (
          <Button key={name} id={name} class="chip" action={() => startOn(level)}>
            {say(name)}
          </Button>
        ))}
      </div>
      <div class="controls saving">
        <span class="hint">{say("saveAs")}</span>
        <Button id="save-txt" action={savesText}>
          {say("asText")}
        </Button>
        <Button id="save-svg" action={answer && (() => savePicture("svg"))}>
          SVG
        </Button>
        <Button id="save-png" action={answer && (() => savePicture("png"))}>
          PNG
        </Button>
        <CopyLink id="copy-level" link={text ? levelLink(text) : undefined} />
      </div>
      {trouble.value && (
        <p id="trouble" class="refusal" role="alert">
          {trouble.value()}
        </p>
      )}
    </div>
  );
}
