/** The picture of a game, which eases toward its state and rests once it is there. */

import type { Happening, Point } from "levelsmith";

import type { Area } from "../../../canvas/camera";
import { isStill } from "../../../ui/theme";
import { paintGround } from "../art/ground";
import { sign, stamp } from "../art/signs";
import { INK, disc, paintHero, paintThings } from "../art/things";
import { STEPS, type Spot, apart, indexOf, middleOf } from "../places";
import { PACE } from "./pilot";
import type { Session } from "./session";
import { REACH } from "./sight";

type Context = CanvasRenderingContext2D;

const NIGHT = [16, 14, 22];
const FLOURISH_MILLISECONDS = 650;

const centre = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });

function toward(from: Point, to: Point, length: number): Point {
  const share = length / apart(from, to);
  if (!(share < 1)) return to;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export class Scene {
  /** The tiles on show. */
  view: Area = { x: 0, y: 0, width: 1, height: 1 };
  #hero: Point;
  #camera: Point;
  #walked = 0;
  #openings = new Map<number, number>();
  #flourishes: { happening: Happening; age: number }[] = [];
  #told?: Happening;

  constructor(private readonly session: Session) {
    this.#hero = this.#camera = centre(session.place.peek());
  }

  /** Lets time pass, and gives whether anything is still under way. */
  advance(milliseconds: number): boolean {
    const { place, news, progress, level, passed } = this.session;
    const [goal, time] = [centre(place.value), isStill.value ? Infinity : milliseconds];
    if (news.value !== this.#told && news.value) {
      this.#flourishes.push({ happening: news.value, age: 0 });
      if (news.value.event === "linked") this.#hero = this.#camera = goal;
    }
    this.#told = news.value;
    this.#flourishes = this.#flourishes.filter((one) => (one.age += time) < FLOURISH_MILLISECONDS);

    this.#hero = toward(this.#hero, goal, (Math.max(1, apart(this.#hero, goal)) * time) / PACE);
    this.#walked = this.#hero === goal ? 0 : this.#walked + time / PACE;
    const lag = apart(this.#camera, this.#hero);
    this.#camera = toward(this.#camera, this.#hero, (lag + 0.1) * (1 - Math.exp(-time / 130)));

    // A door that a kept key fits slides open only as the hero comes up to it.
    const open = new Set(progress.value.open);
    let isSliding = false;
    for (const number of new Set([...open, ...this.#openings.keys()])) {
      const door = level.entities[number];
      if (!door) continue;
      const isNear = apart(middleOf(door), goal) < 3 && (door.floor ?? 0) === place.value.floor;
      const wanted = Number(open.has(number) && (!door.needs || isNear || passed.has(number)));
      const now = this.#openings.get(number) ?? (this.#told ? 0 : wanted);
      const next = now + Math.max(-time / 220, Math.min(time / 220, wanted - now));
      this.#openings.set(number, next);
      isSliding ||= Math.abs(next - wanted) > 1e-6;
    }
    return isSliding || apart(this.#camera, goal) > 0 || this.#flourishes.length > 0;
  }

  /** `marks` are tiles to point out. */
  paint(context: Context, marks: readonly Spot[]): void {
    const { level, place, progress, looted, facing } = this.session;
    const [{ width, height, clientWidth }, { floor }] = [context.canvas, place.value];
    const ratio = width / clientWidth;
    const unit = Math.round(Math.max(26 * ratio, Math.min(width / 21, height / 17, 56 * ratio)));
    const [left, top] = [width / 2 - this.#camera.x * unit, height / 2 - this.#camera.y * unit];
    const view = { x: -left / unit, y: -top / unit, width: width / unit, height: height / unit };
    this.view = view;
    context.resetTransform();
    context.fillStyle = `rgb(${NIGHT.join()})`;
    context.fillRect(0, 0, width, height);
    context.setTransform(unit, 0, 0, unit, Math.round(left), Math.round(top));

    paintGround(context, level, floor, view);
    const { taken, flipped } = progress.value;
    const wear = {
      isGone: (entity: number) =>
        taken.includes(entity) ||
        looted.value.has(entity) ||
        level.entities[entity]?.type === "start",
      isFlipped: (entity: number) => flipped.includes(entity),
      opening: (entity: number) => this.#openings.get(entity) ?? 0,
    };
    paintThings(context, level, { floor, view, wear });
    this.#paintNight(context, floor);
    for (const mark of marks.filter((mark) => mark.floor === floor)) {
      disc(context, centre(mark), 0.17, INK);
      disc(context, centre(mark), 0.11, "#ffffff");
    }

    const knock = this.#flourishes.findLast(({ happening }) => happening.event === "barred");
    const lunge = knock && knock.age < 160 ? 0.25 * Math.sin((knock.age / 160) * Math.PI) : 0;
    const { x, y } = STEPS[facing.value];
    const stride = Math.sin((this.#walked * Math.PI) / 1.5);
    const feet = { x: this.#hero.x + x * lunge, y: this.#hero.y + y * lunge - 0.08 };
    paintHero(context, feet, { facing: facing.value, stride });
    for (const { happening, age } of this.#flourishes) {
      this.#paintFlourish(context, happening, age / FLOURISH_MILLISECONDS);
    }
  }

  /** One pixel a tile, which smoothing turns into soft light. */
  #paintNight(context: Context, floor: number): void {
    const { level, sight } = this.session;
    const [left, top] = [Math.floor(this.view.x) - 1, Math.floor(this.view.y) - 1];
    const night = new ImageData(Math.ceil(this.view.width) + 3, Math.ceil(this.view.height) + 3);
    for (let pixel = 0; pixel < night.width * night.height; pixel++) {
      const tile = { x: left + (pixel % night.width), y: top + Math.floor(pixel / night.width) };
      const index = indexOf(level, { ...tile, floor });
      const dusk = sight.lit.has(index) ? (apart(centre(tile), this.#hero) / REACH) ** 2.5 : 1;
      night.data.set(NIGHT, 4 * pixel);
      night.data[4 * pixel + 3] = sight.seen[index] ? 140 * Math.min(dusk, 1) : 255;
    }
    const image = new OffscreenCanvas(night.width, night.height);
    image.getContext("2d")?.putImageData(night, 0, 0);
    [context.imageSmoothingEnabled, context.imageSmoothingQuality] = [true, "low"];
    context.drawImage(image, left, top);
  }

  /** `time` runs from 0 to 1. */
  #paintFlourish(context: Context, { event, entity }: Happening, time: number): void {
    const { level } = this.session;
    const subject = level.entities[entity ?? -1];
    if (["walked", "blocked", "idle"].includes(event)) return;
    const middle =
      subject && event !== "linked" && event !== "won" ? middleOf(subject) : this.#hero;
    const [isGrand, eased] = [subject?.item === "boss" || event === "won", 1 - (1 - time) ** 3];
    context.save();
    context.globalAlpha = 1 - time ** 2;
    if (subject && event === "barred") {
      const shake = 0.12 * Math.sin(time * 28) * (1 - time);
      stamp(context, sign(level, subject), { ...middle, x: middle.x + shake }, 1.5);
    } else {
      const [sparks, reach] = isGrand ? [28, 4.5] : [10, 1.4];
      for (let spark = 0; spark < sparks; spark++) {
        const [angle, far] = [spark * 2.4, reach * eased * (0.55 + (spark % 3) * 0.22)];
        const at = { x: middle.x + far * Math.cos(angle), y: middle.y + far * Math.sin(angle) };
        const colour = spark % 2 && subject ? sign(level, subject).colour : "#fff3c4";
        disc(context, at, (isGrand ? 0.24 : 0.12) * (1.1 - time), colour);
      }
    }
    if (subject && event === "took") {
      const above = { ...middle, y: middle.y - 1.4 * eased };
      stamp(context, sign(level, subject), above, isGrand ? 2.4 * (1 - time) : 1.1);
    }
    context.restore();
  }
}
