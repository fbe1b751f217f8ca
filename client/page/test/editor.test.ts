// Editing in the workbench, in Chromium, against the real server.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import type { EntityDetails, EntityList } from "../src/workbench/api/entities";
import { openPage } from "./browser";
import { textsIn } from "./editing";
import { folderOf, root, startServer } from "./server";
import { textsOf } from "./watching";
import { expectMode, openTab, setVariable } from "./workbench";

const starter = textsIn(join(root, "examples/starter"));
const original = starter["guard.yaml"] ?? "";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const canvas = (page: Page) => page.getByRole("application", { name: "State machine" });
const panel = (page: Page) => page.getByRole("region", { name: "Definition" });

async function command(page: Page, name: string): Promise<void> {
  await button(page, "More commands").click();
  await page.getByRole("menuitem", { name }).click();
}

async function enter(page: Page, role: "textbox" | "combobox", name: string, text: string) {
  await page.getByRole(role, { name, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** With the game out of view, software rendering takes no time. */
async function openCanvas(link: string): Promise<Page> {
  const page = await openPage(link, { width: 1280, height: 760 });
  // A drag aims at where its target is at that moment, so the camera must not glide.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await button(page, "Canvas").click();
  return page;
}

/** Serves the tutorial's game, and opens the workbench on its guard. */
async function openGuard(...flags: string[]) {
  const folder = folderOf(starter);
  const server = await startServer(folder, ...flags);
  const page = await openCanvas(server.link);
  await button(page, "State Patrol").waitFor();
  const { entities } = await server.admin<EntityList>("/entities?search=guard");
  const id = entities.find(({ kind }) => kind === "guard")?.id ?? 0;
  const path = join(folder, "guard.yaml");
  return {
    page,
    server,
    id,
    guard: () => server.admin<EntityDetails>(`/entities/${id}`),
    text: () => readFileSync(path, "utf8"),
    save: (text: string) => writeFileSync(path, text),
  };
}

test("the tutorial's Flee state is added in the workbench alone, and a live guard flees", async () => {
  const { page, guard, text } = await openGuard("--watch");
  const messages = () => panel(page).getByRole("group", { name: "Fields" }).innerText();
  await button(page, "Add state").click();
  await enter(page, "textbox", "State name", "Flee");
  await panel(page).getByRole("heading", { name: "Flee" }).waitFor();

  const added = text();
  await field(page, "rates").fill("health: 5");
  await field(page, "do").fill("flee: { from: target.position, speed: run_sped }");
  await expect.poll(messages).toContain('nothing is named "run_sped"; did you mean "run_speed"?');
  await textsOf(page, ".cm-lintRange-error").toBe("run_sped");
  await button(page, "Apply").click();
  await page.getByText("Not saved.").waitFor();
  expect(text()).toBe(added);

  await field(page, "do").press("End");
  for (const key of ["ArrowLeft", "ArrowLeft", "Backspace", "Control+Space"]) {
    await page.keyboard.press(key);
  }
  await page.getByRole("option", { name: /^run_speed/ }).click();
  await page.keyboard.press("Control+Enter");
  await page.getByText("Saved: Edit Flee").waitFor();

  await page
    .getByRole("toolbar", { name: "Selection" })
    .getByRole("button", { name: "Add transition" })
    .click();
  await enter(page, "combobox", "Find a state", "Patrol");
  await panel(page).getByRole("heading", { name: "New transition from Flee" }).waitFor();
  await enter(page, "textbox", "when", "health >= 30");
  await button(page, "Transition Flee → Patrol").waitFor();

  await canvas(page).press("Escape");
  await command(page, "Add transition from any state");
  await enter(page, "combobox", "Find a state", "Flee");
  await panel(page).getByRole("heading", { name: "New transition from any state" }).waitFor();
  await field(page, "when").fill("health < 30");
  await expect.poll(messages).toContain("will flicker");
  await page.keyboard.press("Enter");
  await button(page, "Transition Any state → Flee").waitFor();
  await button(page, "Fit").click();
  await button(page, "Transition Flee → Patrol").click();
  await panel(page).getByRole("heading", { name: "Transition 1 of Flee" }).waitFor();
  await enter(page, "textbox", "when", "health >= 60");

  await expect.poll(text).toBe(
    `${original.replace("min_time.\n", "min_time.\n  - { to: Flee, when: health < 30 }\n")}
  Flee:
    do: { flee: { from: target.position, speed: run_speed } }
    rates: { health: 5 }
    transitions:
      - { to: Patrol, when: health >= 60 }
`,
  );
  await setVariable(page, "health", "5");
  await expect.poll(guard).toMatchObject({
    leaves: ["Flee"],
    activities: [{ name: "flee", status: "running" }],
  });
});

test("a live guard stays in a state that is renamed, and on undo and redo", async () => {
  const { page, server, id, guard, text } = await openGuard("--watch");
  await button(page, "Pause").click();
  await expectMode(page, "Paused");
  await server.admin(`/entities/${id}/force`, { state: "Chase" });
  await server.admin("/step", {});
  await expect.poll(guard).toMatchObject({ leaves: ["Chase"] });
  const { active } = await guard();

  await button(page, "State Chase").click();
  await command(page, "Rename");
  await enter(page, "textbox", "State name", "Hunt");
  await expect.poll(guard).toMatchObject({ leaves: ["Hunt"], active });
  expect(text()).toBe(original.replaceAll("Chase", "Hunt"));

  await page.keyboard.press("Control+z");
  await expect.poll(guard).toMatchObject({ leaves: ["Chase"], active });
  expect(text()).toBe(original);
  await button(page, "Redo").click();
  await expect.poll(guard).toMatchObject({ leaves: ["Hunt"], active });
});

test("a change from another editor shows, is not overwritten, and loses no draft", async () => {
  const { page, text, save } = await openGuard("--watch");
  await button(page, "State Chase").click();
  await field(page, "do").fill("{ wait: 1s }");

  // A change to another key merges with the draft.
  const withExit = original.replace("  Chase:\n", "  Chase:\n    exit: { trigger: Attack }\n");
  save(withExit);
  await expect.poll(() => field(page, "exit").innerText()).toBe("{ trigger: Attack }");

  // A broken file leaves the running version to be read, until it is mended in the workbench.
  const broken = withExit.replace("stop_at: 1.5", "stop_at: near");
  save(broken);
  await panel(page).getByText("Draft of Chase in guard.yaml").waitFor();
  expect(await field(page, "do").innerText()).toContain("stop_at: 1.5");
  await panel(page).getByRole("button", { name: "guard.yaml:28" }).click();
  await panel(page).getByText('nothing is named "near"').waitFor();
  for (const key of [...Array<string>(4).fill("Delete"), "2", "Control+Enter"]) {
    await page.keyboard.press(key);
  }
  const mended = broken.replace("stop_at: near", "stop_at: 2");
  await expect.poll(text).toBe(mended);
  await panel(page).getByRole("button", { name: "Back" }).click();

  // The draft's own key has changed now, so the user has to choose.
  expect(await field(page, "do in the file").innerText()).toContain("stop_at: 2");
  await field(page, "do").press("Control+Enter");
  await button(page, "Keep mine").click();
  expect(text()).toBe(mended);
  await button(page, "Apply").click();
  await expect.poll(text).toBe(withExit.replace(/\{ follow: .*/, "{ wait: 1s }"));
});

test("a draft stays with its transition when the transitions are reordered", async () => {
  const { page, text } = await openGuard("--watch");
  await button(page, "Transition Any state → Dead").click();
  await field(page, "when").fill("health <= 1");
  await button(page, "Move earlier").click();
  await panel(page).getByRole("heading", { name: "Transition 1 of the machine" }).waitFor();
  await button(page, "Apply").click();
  await expect.poll(text).toMatch(/to: Dead, when: health <= 1,.*\n.*event: hurt, run:/);
});

test("an arrow that is being drawn outlasts a reload", async () => {
  const { page, save } = await openGuard("--watch");
  await button(page, "State Patrol").click();
  await canvas(page).press("t");
  await page.getByText("Choose the target of a transition from Patrol").waitFor();
  save(`${original}  Rest:\n`);
  await button(page, "State Rest").waitFor({ state: "attached" });
  await enter(page, "combobox", "Find a state", "Chase");
  await panel(page).getByRole("heading", { name: "New transition from Patrol" }).waitFor();
});

test("a warning is listed with its place, which opens the file", async () => {
  const { page, save } = await openGuard("--watch");
  await button(page, "Split").click();
  await openTab(page, "Problems");
  await page.getByText("No errors or warnings.").waitFor();
  save(`${original}  Lost:\n`);
  await textsOf(page, ".editor-problems li").toMatch(/^warningguard.yaml:36.*"Lost"/);
  await page.locator(".editor-problems").getByRole("button").click();
  await panel(page).getByRole("heading", { name: "guard.yaml" }).waitFor();
});

test("without --watch, a selection's actions and source are shown, read-only", async () => {
  const { page } = await openGuard();
  await page.getByText("Read-only: the server was started without --watch").waitFor();
  await button(page, "State Dead").click();
  await panel(page).getByText("guard.yaml:31").waitFor();
  expect(await field(page, "enter").innerText()).toContain("- remove: { after: 2s }");
  expect(await field(page, "Source").innerText()).toMatch(/^Dead:\n {2}final: true\n/);
  expect(await field(page, "Source").getAttribute("aria-readonly")).toBe("true");

  await page.getByRole("tab", { name: "Base" }).click();
  await button(page, "State Attack").click();
  await panel(page).getByText("body.yaml:27").waitFor();
  await expect.poll(() => field(page, "Source").innerText()).toMatch(/^Attack:\n.*exit_time/s);
});

test("an arrow is not deleted while the files are ahead of the canvas", async () => {
  const { page, text, save } = await openGuard("--watch");
  await button(page, "Pause").click();
  await expectMode(page, "Paused");
  await button(page, "Transition Patrol → Chase").click();
  const theirs = original.replace("      - { to: Chase", "      - { to: Dead, after: 9s }\n$&");
  save(theirs);
  await expect.poll(() => field(page, "after").innerText()).toBe("9s");
  await command(page, "Delete");
  await page.getByText("The game has yet to load the last change.").waitFor();
  expect(text()).toBe(theirs);
});

test("an SCXML machine shows its source, and says how to make it editable", async () => {
  const folder = folderOf({
    "game.yaml": "game: gate\nkinds: { door: door.scxml }\nspawn: { kind: door }\n",
    "door.scxml": `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="Shut">
    <transition event="open" target="Open"/>
  </state>
  <state id="Open"/>
</scxml>`,
  });
  const page = await openCanvas((await startServer(folder, "--watch")).link);
  await button(page, "State Shut").click();
  await panel(page).getByText("statecast import").waitFor();
  expect(await field(page, "Source").innerText()).toBe(
    '<state id="Shut">\n  <transition event="open" target="Open"/>\n</state>',
  );
});

async function drag(page: Page, from: Locator, to: Locator): Promise<void> {
  await from.hover();
  await page.mouse.down();
  const { x = 0, y = 0, width = 0, height = 0 } = (await to.boundingBox()) ?? {};
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

test("dragging draws an arrow, changes its target and moves a state, and Delete removes it", async () => {
  const folder = folderOf({
    "game.yaml": "game: g\nkinds: { it: it.yaml }\nspawn: { kind: it }\n",
    "it.yaml": "behaviour: it\nstates:\n  A:\n  B:\n  Group:\n    states:\n      C:\n",
  });
  const page = await openCanvas((await startServer(folder, "--watch")).link);
  const text = () => readFileSync(join(folder, "it.yaml"), "utf8");
  const state = (path: string) => button(page, `State ${path}`);
  const fit = async (shown: Locator) => {
    await shown.waitFor();
    await button(page, "Fit").click();
  };

  await fit(state("Group/C"));
  await state("A").hover();
  await drag(page, state("A").locator("~ [data-drag=connect]"), state("B"));
  await enter(page, "textbox", "when", "time > 999");
  await fit(button(page, "Transition A → B"));
  await button(page, "Transition A → B").click();
  await drag(page, page.locator("[data-drag=target]"), state("Group/C"));
  await expect.poll(text).toContain("{ to: C, when: time > 999 }");

  await fit(button(page, "Transition A → C"));
  await drag(page, state("B"), state("Group/C"));
  await fit(state("Group/B"));
  expect(text()).toContain("      C:\n      B:\n");
  await state("Group/C").click();
  await page.keyboard.press("Delete");
  await expect
    .poll(text)
    .toBe("behaviour: it\nstates:\n  A: {}\n  Group:\n    states:\n      B:\n");
});
