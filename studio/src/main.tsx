/** Loads the library, and shows the studio or the page that the address names. */

import "./styles/tokens.css";
import "./styles/controls.css";

import { LevelsmithError } from "levelsmith";
import { render } from "preact";

import { Cancelled } from "./jobs/lane";
import { loadLibrary } from "./jobs/library";
import { pageFor } from "./registry";
import { complain } from "./store/messages";
import { Messages } from "./ui/Messages";

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<void> {
  const page = pageFor(location.hash);
  // The shell and a page share nothing, so going from one to the other starts afresh.
  addEventListener("hashchange", () => {
    if (page !== undefined || pageFor(location.hash) !== undefined) location.reload();
  });
  const [{ default: Page }] = await Promise.all([
    page ? page.load() : import("./shell/Shell"),
    loadLibrary(),
  ]);
  document.title = page?.title ?? "levelsmith studio";
  root.replaceChildren();
  render(
    <>
      <Page />
      <Messages />
    </>,
    root,
  );
}

addEventListener("unhandledrejection", (event) => {
  const reason: unknown = event.reason;
  if (reason instanceof Cancelled || reason instanceof LevelsmithError) event.preventDefault();
  complain(reason);
});

start().catch((error: unknown) => {
  document.title = "This page cannot start";
  root.replaceChildren();
  render(
    <p class="splash" role="alert">
      {error instanceof Error ? error.message : String(error)}
    </p>,
    root,
  );
});
