// Whether the page is laid out for fingers. It follows the device that was used last.

export const isTouchMode = () => document.body.classList.contains("touch");

export function watchTouchMode(): void {
  const set = (on: boolean) => document.body.classList.toggle("touch", on);
  set(matchMedia("(pointer: coarse)").matches);
  // On release, so that what is being pressed does not move away.
  addEventListener("pointerup", ({ pointerType }) => set(pointerType !== "mouse"));
  addEventListener("keydown", ({ target, code }) => {
    // An on-screen keyboard types only into fields, and a phone's own keys are not letters.
    if (target === document.body && /^(Key|Arrow)/.test(code)) set(false);
  });
}
