import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import type { EntityDetails, EntityList } from "../src/workbench/api/entities";
import { openPage } from "./browser";
import { folderOf, startServer } from "./server";

const range = (length: number) => Array.from({ length }, (_, i) => i);

/** Ten acts of nineteen steps: 200 states. It starts far from the first, and then stays put. */
const play = {
  behaviour: "play",
  initial: "Act7/Step12",
  variables: { cue: "int" },
  states: Object.fromEntries(
    range(10).map((act) => {
      const steps = range(19).map((step) => {
        const transitions = [
          {
            to: step < 18 ? `Step${step + 1}` : `Act${(act + 1) % 10}`,
            when: "cue == 1",
            after: "1s",
          },
          { to: `Step${(step + 16) % 19}`, when: "cue == 2", after: "1s" },
        ];
        return [`Step${step}`, { transitions }] as const;
      });
      return [`Act${act}`, { states: Object.fromEntries(steps) }];
    }),
  ),
};
const game = {
  "game.yaml": "game: theatre\nlevel: { width: 10, depth: 10 }\nroom: play.yaml\nkinds: {}",
  "play.yaml": JSON.stringify(play, null, 2),
};

const stateOf = (page: Page, path: string) =>
  page.getByRole("button", { name: `State ${path}`, exact: true });

/** The height in pixels of an element's type on screen, or 0 unless all of it can be seen. */
function typeSizeOf(text: Locator) {
  return expect.poll(() =>
    text.evaluate((element: HTMLElement) => {
      const { left, right, top, bottom, height } = element.getBoundingClientRect();
      const isSeen = (x: number, y: number) => document.elementFromPoint(x, y) === element;
      const scale = height / element.offsetHeight;
      const isWhole = isSeen(left + 1, top + 1) && isSeen(right - 1, bottom - 1);
      return isWhole ? scale * parseFloat(getComputedStyle(element).fontSize) : 0;
    }),
  );
}

test("the active state of 200 is found and readable, and only Force changes it", async () => {
  const server = await startServer(folderOf(game));
  const { entities } = await server.admin<EntityList>("/entities");
  const path = `/entities/${entities[0]?.id ?? 0}`;
  const leaves = async () => (await server.admin<EntityDetails>(path)).leaves;
  const page = await openPage(server.link, { width: 1200, height: 720 });
  const orders: string[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("/force")) orders.push(request.postData() ?? "");
  });
  const follow = page.getByRole("button", { name: "Follow the active state" });
  const active = stateOf(page, "Act7/Step12");
  await typeSizeOf(active.getByText("Step12")).toBeGreaterThanOrEqual(12);
  expect(await active.getAttribute("aria-current")).toBe("true");

  // The game is slow to draw in software.
  await page.getByRole("button", { name: "Canvas", exact: true }).click();
  await active.hover();
  await page.getByRole("region", { name: "Verdicts" }).getByText("cue = 0").first().waitFor();
  const { x, y } = (await active.boundingBox()) ?? { x: 0, y: 0 };
  const space = { x: x - 5, y: y + 16 };
  const groupAt = ({ x, y }: typeof space) =>
    document.elementFromPoint(x, y)?.getAttribute("data-state");
  expect(await page.evaluate(groupAt, space)).toBe("Act7");
  await page.mouse.click(space.x, space.y);
  await page.mouse.down();
  await page.mouse.move(space.x + 60, space.y + 30, { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => follow.getAttribute("aria-pressed")).toBe("false");
  expect((await active.boundingBox())?.x).toBeCloseTo(x + 60, 0);

  await page.getByRole("combobox", { name: "Find a state" }).fill("act2 step5");
  await page.keyboard.press("Enter");
  const found = stateOf(page, "Act2/Step5");
  await typeSizeOf(found.getByText("Step5")).toBeGreaterThanOrEqual(12);
  await found.click();
  expect([orders, await leaves()]).toEqual([[], ["Step12"]]);
  await page.getByRole("toolbar", { name: "Selection" }).getByText("Force").click();
  await expect.poll(leaves).toEqual(["Step5"]);
  expect(orders).toHaveLength(1);

  await follow.click();
  await server.admin(`${path}/force`, { state: "Act4/Step9" });
  await typeSizeOf(stateOf(page, "Act4").getByText("Step9")).toBeGreaterThanOrEqual(12);
});
