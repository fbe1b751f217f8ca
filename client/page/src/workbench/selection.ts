// What is selected on the canvas. It names things in words, so it outlasts a reload.

export type Selection =
  | { readonly type: "state"; readonly path: string }
  | { readonly type: "transition"; readonly id: string }
  | { readonly type: "animator-state"; readonly layer: number; readonly path: string }
  | { readonly type: "animator-transition"; readonly layer: number; readonly id: string };
