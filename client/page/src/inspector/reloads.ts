// Shows the result of the last reload: its errors, or briefly that it worked.
import type { FileError, Status } from "./api";
import { html, Rows, setText } from "./dom";

const newsMilliseconds = 4000;

function errorRow({ file, line, message }: FileError) {
  const place = line > 0 ? `${file}:${line}` : file;
  const element = html("li", "", html("code", "", place), html("span", "", message));
  return { element, update: () => undefined };
}

export class Reloads {
  private readonly news = html("p", "reloaded");
  private readonly errors = new Rows<FileError>(
    html("ul"),
    (error, index) => JSON.stringify([index, error]),
    errorRow,
  );
  private readonly failure = html(
    "div",
    "reload-errors",
    html("p", "", html("b", "", "The game was not reloaded."), " The last good version plays on."),
    this.errors.element,
  );
  readonly elements = [this.failure, this.news];
  private epoch: number | undefined;
  private newsTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.failure.role = "alert";
    this.failure.hidden = true;
    this.news.role = "status";
  }

  update({ epoch, reloaded_on, errors, replay }: Status): void {
    this.errors.update(errors);
    this.failure.hidden = errors.length === 0;
    // In a replay it is a seek that starts an epoch.
    if (epoch !== (this.epoch ?? epoch) && reloaded_on !== null && !replay) {
      setText(this.news, `Reloaded on tick ${reloaded_on}`);
      clearTimeout(this.newsTimer);
      this.newsTimer = setTimeout(() => setText(this.news, ""), newsMilliseconds);
    }
    if (errors.length > 0) setText(this.news, "");
    this.epoch = epoch;
  }
}
