// The list of controls on the screen.
import { element } from "../dom";
import {
  type Binding,
  cameraKeys,
  isAimed,
  padButtonNames,
  rightStick,
  triggers,
} from "../input/bindings";

const keyCap = (code: string) => element("kbd", "", code.replace(/^(Key|Digit)|Left$/, ""));

function padName({ type, pad }: Binding): string | undefined {
  if (pad === undefined) return undefined;
  if (type === "button") return padButtonNames[pad];
  return pad === triggers ? "LT RT" : pad === rightStick ? "Right stick" : "Left stick";
}

function mouseName(binding: Binding): string | undefined {
  if (isAimed(binding)) return "Pointer";
  return binding.click && (binding.click === "left" ? "Click" : "Right click");
}

export function showControls(
  list: HTMLElement,
  bindings: readonly Binding[],
  cameraTurns: boolean,
): void {
  for (const binding of bindings) {
    const [mouse, pad] = [mouseName(binding), padName(binding)];
    const ways = binding.keys.map(keyCap);
    if (mouse) ways.push(element("kbd", "", mouse));
    if (pad) ways.push(element("kbd", "pad", pad));
    const name = binding.keys.length > 0 || mouse ? binding.name : `${binding.name} (no key left)`;
    list.append(element("li", "", ...ways, element("span", "", name)));
  }
  const look = `or ${bindings.some(isAimed) ? "middle drag" : "drag"}: look`;
  const [keys, action] = cameraTurns ? [cameraKeys, look] : [["Wheel"], "zoom"];
  list.append(element("li", "", ...keys.map(keyCap), element("span", "", action)));
}
