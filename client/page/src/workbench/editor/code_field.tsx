// A field of code. CodeMirror is downloaded when the first one is shown.
import { lazy, Suspense } from "react";
import type { Problem } from "../api/files";
import type { Suggestions } from "./completion";

export interface Mark extends Pick<Problem, "severity" | "message"> {
  readonly offset: number;
}

export interface CodeProps {
  readonly label: string;
  /** Its lines end with line feeds. */
  readonly value: string;
  readonly language: "yaml" | "text";
  /** Lines are numbered from this. Without it they have no numbers. */
  readonly firstLine?: number;
  /** Shown while it is empty. */
  readonly hint?: string;
  /** Enter submits it. */
  readonly isOneLine?: boolean;
  readonly marks?: readonly Mark[];
  /** Each new object moves the cursor and the focus there. */
  readonly cursor?: { readonly offset: number };
  /** Without this it is read-only. */
  readonly onChange?: (text: string) => void;
  readonly onSubmit?: () => void;
  readonly complete?: (before: string) => Suggestions;
}

function PlainCode({ value }: CodeProps) {
  return <pre className="editor-code">{value}</pre>;
}

// If the download fails, the text can still be read.
const CodeView = lazy(() => import("./code_view").catch(() => ({ default: PlainCode })));

export function CodeField(props: CodeProps) {
  return (
    <Suspense fallback={<PlainCode {...props} />}>
      <CodeView {...props} />
    </Suspense>
  );
}
