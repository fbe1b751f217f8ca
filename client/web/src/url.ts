// The core takes a URL only in its plain form, which is in ASCII.

/** Text that is no URL is left for the core to refuse. */
export function normalise(text: string): string {
  try {
    return new URL(text).href;
  } catch {
    return text;
  }
}
