import "../styles/shell.css";

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { keepChecking, report } from "../store/verdict";
import { adopt, isMaking, openView, shown } from "../store/work";
import { panelSlot } from "../ui/Panel";
import { ActiveView, Tabs, isLoadingView } from "./Stage";

export default function Shell(): JSX.Element {
  useEffect(keepChecking, []);
  useEffect(() => {
    const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const { generator = "cave", seed = "1", view = "picture", ...params } = address;
    openView(view);
    void adopt({ recipe: { generator, seed, params } });
  }, []);
  return (
    <div class="shell" data-state={isMaking.value || isLoadingView.value ? "busy" : "ready"}>
      <header class="bar" />
      <aside class="side shape" />
      <main class="centre">
        <Tabs />
        <div class="stage">
          <ActiveView />
        </div>
      </main>
      <aside class="side inspector">
        <div ref={(slot) => void (panelSlot.value = slot)} />
        <code data-testid="fingerprint">{shown.value?.fingerprint}</code>
        <p data-testid="verdict">{report.value?.verdict}</p>
      </aside>
    </div>
  );
}
