/** Short messages over the page. */

import { signal } from "@preact/signals";

import { Cancelled } from "../jobs/lane";

export interface Message {
  tone: "plain" | "bad";
  text: string;
}

const MOST_MESSAGES = 3;
const MILLISECONDS_ON_SHOW = 6000;

export const messages = signal<Message[]>([]);

function post(message: Message): void {
  const others = messages.peek().filter(({ text }) => text !== message.text);
  messages.value = [...others, message].slice(-MOST_MESSAGES);
}

export function dismiss(message: Message): void {
  messages.value = messages.peek().filter((other) => other !== message);
}

export function dismissComplaints(): void {
  if (messages.peek().length > 0)
    messages.value = messages.peek().filter(({ tone }) => tone !== "bad");
}

/** A remark, which goes by itself. */
export function say(text: string): void {
  const message: Message = { tone: "plain", text };
  post(message);
  setTimeout(() => dismiss(message), MILLISECONDS_ON_SHOW);
}

/** A refusal or any other error, which stays until it is dismissed or the work goes on. */
export function complain(error: unknown, lead?: string): void {
  if (error instanceof Cancelled) return;
  const text = error instanceof Error ? error.message : String(error);
  post({ tone: "bad", text: lead ? `${lead}: ${text}` : text });
}
