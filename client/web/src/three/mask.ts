// Which nodes of a three.js model a layer's mask covers.
import type { Object3D } from "three";
import type { LayerMask } from "../sample.js";

/** A glTF loader drops some characters from a name, and keeps the original here. */
const nameOf = (node: Object3D) => String(node.userData.name ?? node.name);

/** Exporters differ in case and punctuation: "UpperArm.L" is "upperarm_l". */
const plain = (path: string) => `/${path.toLowerCase().replace(/[\s._:-]/g, "")}`;

/** The first that is found in a bone's name decides. Those that start with "_" have a side. */
const parts: readonly (readonly [RegExp, string])[] = [
  [/\bik\b.*(foot|toe|heel|knee)|(foot|toe|heel|knee).*\bik\b/, "_foot_ik"],
  [/\bik\b.*(hand|elbow)|(hand|elbow).*\bik\b/, "_hand_ik"],
  [/finger|thumb|index|middle|\bring|pinky|little/, "_fingers"],
  [/shoulder|clavicle|arm\b|elbow|wrist|hand/, "_arm"],
  [/thigh|leg\b|knee|calf|shin|ankle|foot|toe/, "_leg"],
  [/neck|head/, "head"],
  [/spine|chest|torso/, "body"],
];

/** The part of a humanoid, going by the names that rigs commonly use. The hips are the root's. */
function partOf(node: Object3D, root: Object3D): string {
  if (node === root || !node.parent) return "root";
  const words = nameOf(node)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^A-Za-z]+/g, " ")
    .toLowerCase();
  const side = /\b(left|l\b)/.test(words) ? "left" : /\b(right|r\b)/.test(words) ? "right" : "";
  const part = parts.find(
    ([pattern, part]) => pattern.test(words) && (side || !part.startsWith("_")),
  )?.[1];
  return part?.replace(/^_/, `${side}_`) ?? partOf(node.parent, root);
}

function pathOf(node: Object3D, root: Object3D): string {
  return node === root || !node.parent
    ? "/"
    : pathOf(node.parent, root).replace(/\/$/, "") + plain(nameOf(node));
}

export function covers(mask: LayerMask, node: Object3D, root: Object3D): boolean {
  for (let each: Object3D | null = node; each; each = each === root ? null : each.parent) {
    const path = pathOf(each, root);
    const names = (entry: string) => path.endsWith(plain(entry));
    if (mask.except.some(names)) return false;
    if (mask.bones.some(names)) return true;
  }
  return mask.parts.includes(partOf(node, root));
}
