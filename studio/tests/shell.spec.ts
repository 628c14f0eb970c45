import { expect, levelsmith, test } from "./fixture";

test("a link gives the command's fingerprint", async ({ studio }) => {
  await studio.open("generator=cave&seed=912");
  const line = levelsmith(["cave", "--seed", "912", "--format", "fingerprint"]);
  await expect(studio.fingerprint).toHaveText(line.trim().split("\t")[1] as string);
});
