// The error by which an edit is refused.

/** The edit cannot be made safely. The message tells the user why. */
export class EditError extends Error {}

/** The YAML that was typed for one key is malformed, from `offset` on. */
export class ValueError extends EditError {
  constructor(
    message: string,
    readonly key: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
