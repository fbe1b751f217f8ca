// Shows the outcome of the last command for a while.
import { useEffect } from "react";
import type { Session } from "../session/session";
import { useStore } from "../session/store";

/** It stays for as long as it takes to read. */
const millisecondsFor = (text: string) => 4000 + 100 * text.length;

export function Notice({ session }: { session: Session }) {
  const { notice } = useStore(session);
  useEffect(() => {
    if (!notice) return;
    const dismiss = () => session.update({ notice: undefined });
    const timer = setTimeout(dismiss, millisecondsFor(notice.text));
    return () => clearTimeout(timer);
  }, [session, notice]);
  return (
    <p className={notice?.isError ? "toast error" : "toast"} role="status" aria-label="Outcome">
      {notice?.text}
    </p>
  );
}
