// Checks a text against its limits, by the server's rules.

/** Of UTF-8, in a text that is not declared longer. */
export const usualTextBytes = 64;

/** Spaces and invisible characters, as `without_blank_ends` lists them in shared/core/text.cpp. */
const blank =
  /[ \u00a0\u00ad\u115f\u1160\u1680\u180e\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u2800\u3000\u3164\ufeff\uffa0]/;

/** Why the server would refuse the text, or else "". The bounds count Unicode code points. */
export function textProblem(text: string, min = 0, max = Infinity, bytes = usualTextBytes): string {
  const isBlank = Array.from(text, (character) => blank.test(character));
  if (isBlank.length > max) return `Use at most ${max} characters. This has ${isBlank.length}.`;

  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  if (read < text.length) {
    const fitting = Array.from(text.slice(0, read)).length;
    return `Only the first ${fitting} of these characters fit, since a text holds ${bytes} bytes.`;
  }

  const first = isBlank.indexOf(false);
  const counted = first < 0 ? 0 : isBlank.lastIndexOf(false) - first + 1;
  if (counted >= min) return "";
  return min === 1
    ? "Type at least one character that is not a space."
    : `Use at least ${min} characters, not counting spaces at the ends.`;
}
