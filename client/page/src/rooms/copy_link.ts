// The button that copies a link to the room.
import { byId, dropFocus } from "../dom";

const confirmationMilliseconds = 2000;

/** Browsers offer the clipboard only to pages from localhost or over HTTPS, and may refuse. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Without a clipboard, it shows the link in a box, selected for the player to copy. */
export function watchCopyLink(link: () => string): void {
  const button = byId("copy-link");
  const box = byId("link") as HTMLInputElement;
  const label = button.textContent;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const show = (isCopied: boolean) => {
    if (isCopied) {
      button.textContent = "Copied";
      clearTimeout(timer);
      timer = setTimeout(() => (button.textContent = label), confirmationMilliseconds);
    } else {
      Object.assign(box, { value: link(), hidden: false }).focus();
      box.select();
    }
  };
  button.addEventListener("click", () => {
    dropFocus();
    void copy(link()).then(show);
  });
  box.addEventListener("blur", () => (box.hidden = true));
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" || key === "Enter") dropFocus();
  });
}
