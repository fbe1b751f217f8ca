// A small game on open ground, whose player can attack while it runs.
import { folderOf } from "./server";

export const markup = "<img onerror=alert(1) src=x>";

const player = `
behaviour: player
animator: body.yaml
variables:
  health: { type: float, initial: 40, min: 0, max: 100, visible_to: all }
update: { set: { Attacking: input.attack.held } }
states:
  Idle:
    transitions:
      - { to: Moving, when: length(input.move) > 0 }
      - { to: "${markup}", when: input.boast.pressed }
  Moving:
    transitions:
      - { to: Jump, when: input.jump.pressed }
      - { to: Idle, when: length(input.move) == 0 }
    states:
      Walk:
        do: { move: { direction: input.move, speed: 2 } }
        transitions: [{ to: Run, when: input.run.held }]
      Run:
        do: { move: { direction: input.move, speed: 5 } }
  Jump:
    enter: { jump: 1 }
    transitions: [{ to: Idle, when: grounded and not input.jump.held }]
  "${markup}":
`;

const guard = `
behaviour: guard
animator: body.yaml
senses:
  target: { sight: { notices: player, range: 8 } }
states:
  Watch:
    transitions: [{ to: Chase, when: target.visible }]
  Chase:
    do: { follow: { target: target.position, speed: 5, stop_at: 2 } }
`;

const body = (clips: string, [idle, walk, run, attack]: string[]) => `
animator: body
${clips}
parameters:
  Speed: { type: float, follows: speed }
  Attacking: bool
layers:
  Base:
    states:
      Move:
        blend:
          by: Speed
          motions: [{ at: 0, clip: ${idle} }, { at: 2, clip: ${walk} }, { at: 5, clip: ${run} }]
  Upper:
    mask: [spine]
    states:
      Ready: { empty: true, transitions: [{ to: Swing, when: Attacking }] }
      Swing: { clip: ${attack}, transitions: [{ to: Ready, when: not Attacking }] }
`;

/** The player starts 10 m from the guard, and faces it. `model` must have these four clips. */
export function yard(model?: { bytes: Uint8Array; clips: string[] }): string {
  const clips = model?.clips ?? ["Idle", "Walk", "Run", "Attack"];
  const table = clips.map((clip) => `${clip}: { loop: true${model ? "" : ", length: 1s"} }`).join();
  const look = model ? ", model: art/hero.glb" : "";
  return folderOf({
    "game.yaml": `
game: "${markup}"
settings: { view_radius: 1000 }
inputs: { move: stick, run: button, jump: button, attack: button, boast: button }
kinds:
  player: { behaviour: player.yaml${look} }
  guard: { behaviour: guard.yaml${look} }
players: { kind: player, at: [0, 0, 0], yaw: 90 }
spawn: [{ kind: guard, at: [10, 0, 0], yaw: 270 }]
`,
    "player.yaml": player,
    "guard.yaml": guard,
    "body.yaml": body(`${model ? "model: art/hero.glb\n" : ""}clips: { ${table} }`, clips),
    ...(model && { "art/hero.glb": model.bytes }),
  });
}
