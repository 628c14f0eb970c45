/** A refusal, in the words of the command. */
export class LevelsmithError extends Error {
  override name = "LevelsmithError";

  constructor(
    /** The cause alone. `message` has the help too. */
    readonly reason: string,
    /** `input` if an argument or a file is wrong, and `budget` if no level met valid parameters. */
    readonly kind: "input" | "budget",
    /** What to do about it. */
    readonly help?: string,
    /** The parameter at fault. */
    readonly param?: string,
  ) {
    super(help === undefined ? reason : `${reason}\nhelp: ${help}`);
  }
}
