/** The control of any declared parameter. */

import { signal } from "@preact/signals";
import type { Declaration } from "levelsmith";
import type { ComponentChildren, JSX } from "preact";

import { counted, isContent, parse, spell, titleOf } from "../store/text";
import { Button, Select } from "../ui/controls";
import { FileButton, onDrop } from "../ui/files";
import { TextBox } from "./TextBox";
import { Track, type TrackProps } from "./Track";

export interface ControlProps extends TrackProps {
  /** The parameter that is set in this one's place. */
  rival?: string;
  invalid?: boolean;
  onFiles?: (files: File[]) => void;
  /** Opens a view in which its file can be drawn. */
  onEdit?: () => void;
  children?: ComponentChildren;
}

/** The parameter that the user last pointed at or went to. */
export const explained = signal<{ param: Declaration; rival?: string }>();

const SLIDING = ["whole", "number", "size", "span"];

export function Control(props: ControlProps): JSX.Element {
  const { param, value, rival, onChange, onFiles } = props;
  const title = titleOf(param.name);
  const explain = (): unknown => (explained.value = { param, rival });
  return (
    <div
      class={`control ${value === undefined ? "" : "set"} ${rival ? "displaced" : ""}`}
      data-param={param.name}
      onPointerEnter={explain}
      onFocusIn={explain}
      {...(onFiles && onDrop(onFiles))}
    >
      <span class="name" title={param.help}>
        <span>{title}</span>
        {value !== undefined && (
          <Button quiet icon="reset" label={`Reset ${title}`} onClick={() => onChange(undefined)} />
        )}
      </span>
      <Input {...props} />
      {props.children}
    </div>
  );
}

function Input(props: ControlProps): JSX.Element {
  const { param, value, invalid, onChange, onFiles } = props;
  const [label, now] = [titleOf(param.name), value ?? param.default];
  if (param.kind === "switch") {
    return (
      <input
        type="checkbox"
        role="switch"
        aria-label={label}
        aria-description={param.help}
        checked={now === true}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    );
  }
  if (param.kind === "choice") {
    const unset = param.unset ? [{ name: param.unset, about: "" }] : [];
    const choices = [...unset, ...param.choices];
    const options = choices.map(({ name, about }) => ({ value: name, title: name, about }));
    return <Select label={label} value={String(now)} options={options} onChange={onChange} />;
  }
  if (isContent(param) && onFiles) {
    return (
      <div class="row">
        <FileButton label={`Choose a file for ${label}`} onFiles={onFiles}>
          {Array.isArray(value) ? counted(value.length, "line") : "Choose a file"}
        </FileButton>
        {props.onEdit && <Button icon="brush" label={`Paint ${label}`} onClick={props.onEdit} />}
      </div>
    );
  }
  return (
    <>
      {SLIDING.includes(param.kind) && <Track {...props} />}
      <TextBox
        {...{ label, invalid, help: param.help }}
        text={now === param.unset ? "" : spell(now)}
        placeholder={spell(param.default)}
        onCommit={(text) => onChange(text.trim() === "" ? undefined : parse(param, text))}
      />
    </>
  );
}
