import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

import { COMMAND, ROOT, type Studio, expect, fingerprintOf, levelsmith, test } from "./fixture";

const example = (name: string) => readFileSync(join(ROOT, "examples", name));

/** Goes to another link as the address bar would, without loading the page again. */
async function follow(studio: Studio, link: string) {
  await studio.page.evaluate(async (link) => {
    const changed = new Promise((resolve) => addEventListener("hashchange", resolve));
    location.hash = link;
    await changed;
  }, link);
}

/** Runs the command on the page in a real shell. */
async function expectCommandToAgree({ page, fingerprint }: Studio) {
  const shown = (await page.getByTestId("command").textContent()) ?? "";
  const env = { PATH: dirname(COMMAND) + delimiter + process.env.PATH };
  const line = execSync(shown.replace(/$/m, " --format fingerprint"), { env, encoding: "utf8" });
  expect(line.trim().split("\t")[1], shown).toBe(await fingerprint.innerText());
}

test("links and the shown command give the command's fingerprint", async ({ page, studio }) => {
  await studio.open("generator=dungeon&seed=912");
  await expect(studio.fingerprint).toHaveText(fingerprintOf("dungeon --seed 912"));
  const links = {
    "generator=dungeon&seed=18446744073709551615&preset=tower&areas=9..12":
      "dungeon --seed 18446744073709551615 --preset tower --areas 9..12",
    "generator=cave&seed=-x&method=noise&threshold=-0.1&chunk=-2,3":
      "cave --seed=-x --method noise --threshold -0.1 --chunk -2,3",
    "generator=rooms&seed=a%0Ab&list_rooms=true": "rooms --seed a\nb --list-rooms",
    "Seed=Moria&Generator=Cave&min-region=5": "cave --seed Moria --min-region 5",
    "generator%3Dcave%26seed%3Da%2526b": "cave --seed a&b",
  };
  for (const [link, words] of Object.entries(links)) {
    await follow(studio, link);
    await expect(studio.fingerprint).toHaveText(fingerprintOf(words));
    await expectCommandToAgree(studio);
  }

  await test.step("a link that comes just as the address is written is not lost", async () => {
    await studio.settled();
    await page.evaluate(() => {
      const write = URLSearchParams.prototype.toString;
      URLSearchParams.prototype.toString = function () {
        URLSearchParams.prototype.toString = write;
        location.hash = "generator=rooms&seed=2";
        return write.call(this);
      };
    });
    await page.getByRole("button", { name: "Next seed" }).click();
    await expect(studio.fingerprint).toHaveText(fingerprintOf("rooms --seed 2"));
  });

  await test.step("markup in a seed stays text", async () => {
    const seed = `<img src=x onerror=alert(1)> it's "$HOME" \`id\` & é`;
    await follow(studio, `generator=cave&seed=${encodeURIComponent(seed)}&view=seeds`);
    await expect(page.locator(".seeds .caption").first()).toHaveText(seed);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    await expectCommandToAgree(studio);
  });

  await test.step("a mask is part of the link and of the command", async () => {
    await studio.drop({ "mask.txt": example("arena-mask.txt") }, page.locator("[data-param=mask]"));
    await expect(page).toHaveURL(/&mask=/);
    await expectCommandToAgree(studio);
    const masked = await studio.fingerprint.innerText();
    await page.reload();
    await expect(studio.fingerprint).toHaveText(masked);
  });
});

test("broken links and files, and other revisions, leave the work alone", async ({
  page,
  studio,
}) => {
  await studio.open("generator=cave&seed=3&loops=2");
  const [address, fingerprint] = [page.url(), await studio.fingerprint.innerText()];
  const expectNothingLost = async () => {
    await expect(page).toHaveURL(address);
    await expect(studio.fingerprint).toHaveText(fingerprint);
    await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  };
  const links = {
    "generator=castle": "unknown generator castle",
    "generator=cave&fill=7": "from 0 to 1",
    "generator=cave&__proto__=1": "unknown parameter",
    "generator=cave&mask=eJwr": "cut short",
    "generator=cave&seed=1&seed=2": "given twice",
    "generator=cave&seed=%E0%A4": "seed is damaged",
    "generator=rooms&rooms=9999": "Use a larger Size,",
    "%E0%A4%A": "names no generator",
  };
  for (const [link, message] of Object.entries(links)) {
    await follow(studio, link);
    await expect(studio.messages).toContainText(message);
  }
  const files = {
    "<b>bold.json": '{"format": 1, "width": ',
    "empty.txt": "",
    "noise.png": Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 1, 2, 3),
    "slip.toml": 'generator = "cave"\n[params]\nsecerts = 2',
    "cut.dot": "digraph { a -> ",
    "islands.tsx": example("tilesets/islands.tsx"),
  };
  for (const [name, content] of Object.entries(files)) {
    await studio.drop({ [name]: content });
    await expect(studio.messages).toContainText(`${name} cannot be opened`, { ignoreCase: true });
  }
  await expectNothingLost();

  await follow(studio, "generator=rooms&seed=4&revision=0&loops=3");
  await page.getByRole("button", { name: "Keep my work" }).click();
  await expectNothingLost();
  await follow(studio, "generator=rooms&seed=4&revision=0&loops=3");
  await expect(page.getByRole("dialog")).toContainText("revision 0 of rooms");
  await page.getByRole("button", { name: "Make it with revision" }).click();
  await expect(studio.fingerprint).toHaveText(fingerprintOf("rooms --seed 4 --loops 3"));
});

test("dropped files are shown and checked", async ({ page, studio }) => {
  await studio.open("generator=cave&seed=3&size=40x24");

  await test.step("a tileset lays the picture and the downloads", async () => {
    const [set, picture] = [example("tilesets/ruins.tsx"), example("tilesets/ruins.png")];
    await studio.drop({ "ruins.png": picture, "ruins.tsx": set });
    await expect(page.getByRole("button", { name: "Tileset", pressed: true })).toBeVisible();
    await expect(page.locator(".canvas canvas")).toBeVisible();
    await page.getByRole("combobox", { name: "Format" }).selectOption("tmx");
    const { bytes } = await studio.download(page.getByRole("button", { name: "Download" }));
    expect(bytes.toString()).toContain("ruins");
    await page.getByRole("button", { name: "Remove the tileset" }).click();
  });

  await test.step("a level survives a reload, though no recipe makes it", async () => {
    const map = "#######\r\n#S.#.G#\r\n#######\r\n";
    await studio.drop({ "<i>two rooms.txt": map });
    await expect(studio.verdict).toHaveText("Disconnected");
    await expect(page.getByRole("region", { name: "Level" })).toContainText("<i>two rooms");
    await studio.settled();
    await page.reload();
    await expect(studio.fingerprint).toHaveText(fingerprintOf("convert -", map));
  });

  await test.step("a Tiled map, and a recipe", async () => {
    const map = levelsmith("rooms --seed 8 --format tmx".split(" "));
    await studio.drop({ "rooms.tmx": map });
    await expect(studio.fingerprint).toHaveText(fingerprintOf("rooms --seed 8"));
    const recipe = example("deep-roots.toml");
    await page
      .locator(".bar input[type=file]")
      .setInputFiles(join(ROOT, "examples/deep-roots.toml"));
    await expect(studio.fingerprint).toHaveText(fingerprintOf("make -", recipe));
  });

  await test.step("a recipe with a file that it names", async () => {
    const recipe = 'generator = "cave"\nseed = "2"\n[params]\noutline = "examples/ring.txt"';
    await studio.drop({ "ring.txt": example("ring.txt"), "ring.toml": recipe });
    const words = "cave --seed 2 --outline -";
    await expect(studio.fingerprint).toHaveText(fingerprintOf(words, example("ring.txt")));
  });

  await test.step("a room graph is judged, and a sound one is built", async () => {
    await studio.drop({ "trap.dot": example("trap.dot") });
    await expect(page.getByRole("dialog")).toContainText("Softlock");
    await page.keyboard.press("Escape");
    await studio.drop({ "abbey.dot": example("sunken-abbey.dot") });
    await page.getByRole("button", { name: "Build a dungeon from it" }).click();
    await expect(page).toHaveURL(/generator=dungeon.*&graph=/);
    await expectCommandToAgree(studio);
  });
});

test("the command accepts what is downloaded", async ({ page, studio }) => {
  await studio.open("generator=dungeon&seed=4&size=3x2&areas=5");
  const fingerprint = await studio.fingerprint.innerText();
  const download = async (format: string) => {
    await page.getByRole("combobox", { name: "Format" }).selectOption(format);
    const { name, bytes } = await studio.download(page.getByRole("button", { name: "Download" }));
    const path = test.info().outputPath(name);
    writeFileSync(path, bytes);
    return path;
  };
  const panel = page.getByRole("region", { name: "Download" });
  expect(fingerprintOf("make -", readFileSync(await download("recipe")))).toBe(fingerprint);
  await download("csv");
  await expect(panel).toContainText("does not hold");
  for (const format of ["json", "tmx"]) {
    const path = await download(format);
    expect(JSON.parse(levelsmith(["check", path, "--json"])).verdict).toBe("proved");
    expect(levelsmith(["convert", path, "--format", "fingerprint"])).toContain(fingerprint);
  }
  const picture = await studio.download(panel.getByRole("button", { name: /^Save .* again/ }));
  expect(readFileSync(test.info().outputPath("dungeon-4.tmx"), "utf8")).toContain(picture.name);

  await page.getByRole("combobox", { name: "Format" }).selectOption("lightbot");
  await panel.getByRole("button", { name: "Download" }).click();
  await expect(panel.getByRole("alert")).toBeVisible();
});
