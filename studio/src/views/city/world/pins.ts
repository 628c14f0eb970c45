/** Markers over the picture. Each role has its own shape and sign. */

export interface Pin {
  role: string;
  duty?: string;
  /** Whether a building hides what it marks. */
  isBehind: boolean;
  onClick?: () => void;
  /** Shares of the picture's width and height. */
  x: number;
  y: number;
}

/** The pixels that a goal which is out of the picture keeps from its edges. */
const MARGIN = 44;

export class Pins {
  readonly #layer = document.createElement("div");

  constructor(host: HTMLElement) {
    this.#layer.className = "city-pins";
    this.#layer.ariaHidden = "true";
    host.append(this.#layer);
  }

  show(pins: Pin[]): void {
    const { clientWidth: width, clientHeight: height, children } = this.#layer;
    const isOut = ({ x, y }: Pin): boolean => Math.min(x, y) < 0 || Math.max(x, y) > 1;
    const shown = pins.filter((pin) => pin.role === "goal" || !isOut(pin));
    while (children.length > shown.length) this.#layer.lastChild?.remove();
    shown.forEach((pin, index) => {
      const element = (children[index] ??
        this.#layer.appendChild(document.createElement("i"))) as HTMLElement;
      const [right, down] = [(pin.x - 0.5) * width, (pin.y - 0.5) * height];
      const room = [
        (width / 2 - MARGIN / 2) / Math.abs(right),
        (height / 2 - 2 * MARGIN) / Math.abs(down),
      ];
      const share = isOut(pin) ? Math.min(...room) : 1;
      element.className = "city-pin";
      element.onclick = pin.onClick ?? null;
      Object.assign(element.dataset, {
        role: pin.role,
        duty: pin.duty ?? "",
        behind: pin.isBehind,
        out: isOut(pin),
      });
      element.style.translate = `${width / 2 + share * right}px ${height / 2 + share * down}px`;
      element.style.setProperty("--bearing", `${Math.atan2(-right, down)}rad`);
    });
  }
}
