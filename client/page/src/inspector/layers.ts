// An animator's layers: what each is playing, and with what weights.
import type { Layer } from "./api";
import { html, type Row, Rows, setText } from "./dom";

type Clip = Layer["clips"][number];

export function layerRows(): Rows<Layer> {
  return new Rows(html("div"), ({ name }) => name, layerRow);
}

function percent(weight: number): string {
  return `${Math.round(weight * 100)}%`;
}

function layerRow({ name }: Layer): Row<Layer> {
  const playing = html("span", "playing");
  const weight = html("span", "verdict");
  const clips = new Rows<Clip>(html("div"), (_, index) => `${index}`, clipRow);
  return {
    element: html(
      "div",
      "layer",
      html("div", "line", html("b", "", name), playing, weight),
      clips.element,
    ),
    update(layer) {
      const fading = layer.states.length > 1;
      const states = layer.states.map((each) =>
        fading ? `${each.name} ${percent(each.weight)}` : each.name,
      );
      setText(playing, states.join(" ← "));
      setText(weight, `weight ${percent(layer.weight)}`);
      clips.update(layer.clips);
    },
  };
}

function clipRow(): Row<Clip> {
  const [name, bar, figures] = [html("span"), html("i", "active"), html("span", "figures")];
  return {
    element: html("div", "lane", name, html("div", "track", bar), figures),
    update(clip) {
      setText(name, clip.name);
      bar.style.width = percent(Math.min(clip.weight, 1));
      setText(figures, `${percent(clip.weight)} at ${clip.seconds.toFixed(2)} s`);
    },
  };
}
