import type { JSX } from "preact";

import { dismiss, messages } from "../store/messages";
import { Button, Notice } from "./controls";

export function Messages(): JSX.Element {
  return (
    <div class="messages" data-testid="messages" aria-live="polite">
      {messages.value.map((message) => (
        <div class="floating" key={message.text}>
          <Notice tone={message.tone}>{message.text}</Notice>
          <Button quiet icon="close" label="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
    </div>
  );
}
