// The transport's buttons that have pictures for names.

const paths = {
  "Previous change of state": "M2 3h2v10H2zM9.5 3v10L4 8zM15 3v10L9.5 8z",
  "Step back": "M3 3h2v10H3zM13 3v10L6 8z",
  Resume: "M5 2.5v11l9-5.5z",
  Pause: "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z",
  "Step forward": "M11 3h2v10h-2zM3 3v10l7-5z",
  "Next change of state": "M12 3h2v10h-2zM6.5 3v10L12 8zM1 3v10l5.5-5z",
};

interface Props {
  readonly name: keyof typeof paths;
  readonly keys: string;
  /** Without it, the button is disabled. */
  readonly onClick: (() => void) | undefined;
  readonly className?: string;
}

export function IconButton({ name, keys, onClick, className }: Props) {
  return (
    <button
      className={className}
      aria-label={name}
      title={`${name} (${keys})`}
      disabled={!onClick}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden>
        <path d={paths[name]} />
      </svg>
    </button>
  );
}
