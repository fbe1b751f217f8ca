// How states and variables are shown.
import type { Sample, Value, Values, VariableInfo } from "@statecast/client";
import { MathUtils } from "three";
import { element } from "../dom";

export const stateText = (sample: Sample) => sample.leaves.map(({ name }) => name).join(" · ");

export const titleOf = (name: string) => name.replaceAll("_", " ");

export const isName = ({ name, type }: VariableInfo) => name === "name" && type === "text";

export const isNotice = ({ name, type }: VariableInfo) => name === "notice" && type === "text";

function textOf({ variables }: Sample, name: string): string | undefined {
  const text = variables.get(name);
  return typeof text === "string" && text.trim() !== "" ? text : undefined;
}

/** Absent unless the entity has a name of its own. */
export const nameOf = (sample: Sample) => textOf(sample, "name");

/** Absent while the entity has nothing to tell the player. */
export const noticeOf = (sample: Sample) => textOf(sample, "notice");

export function valueText(value: Value | undefined): string {
  if (typeof value === "number") return String(Number(value.toFixed(Math.abs(value) < 10 ? 1 : 0)));
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "object") return (Object.values(value) as Value[]).map(valueText).join(", ");
  return value ?? "";
}

/** A room's parameters. Numbers are not rounded, since a quick match needs exactly equal ones. */
export const parametersText = (parameters: Values) =>
  Object.entries(parameters)
    .map(([name, value]) => {
      return `${titleOf(name)}: ${typeof value === "number" ? value : valueText(value ?? undefined)}`;
    })
    .join(" · ");

export const isNumber = ({ type }: VariableInfo) => type === "float" || type === "int";
export const isHealth = (variable: VariableInfo) =>
  isNumber(variable) && /^(health|hp|hit_?points|life)$/i.test(variable.name);

/** A bar that shows a number. A number with no maximum is measured against its peak so far. */
export class Bar {
  private readonly fill = element("i", "");
  readonly element = element("span", "bar", this.fill);
  private most = 0;

  constructor(private readonly variable: VariableInfo) {
    this.element.classList.toggle("health", isHealth(variable));
    this.element.role = "meter";
    this.element.ariaLabel = variable.name;
  }

  update(sample: Sample): void {
    const { name, min, max } = this.variable;
    this.element.hidden = !sample.variables.has(name);
    if (this.element.hidden) return;
    const value = Number(sample.variables.get(name));
    this.most = Number.isFinite(max) ? max : Math.max(this.most, value);
    const part = MathUtils.inverseLerp(Number.isFinite(min) ? min : 0, this.most, value);
    const percent = String(Math.round(100 * MathUtils.clamp(part, 0, 1)));
    if (percent === this.element.ariaValueNow) return;
    this.element.ariaValueNow = percent;
    this.element.classList.toggle("low", part < 0.35);
    this.fill.style.width = `${percent}%`;
  }
}
