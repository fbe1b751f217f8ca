// The Phaser adapter. docs/phaser.md is its manual. It imports only Phaser's types, so it works with
// whichever copy of Phaser the page has.

export { loadAssets } from "./assets.js";
export { addPuppet, type AnimationKey, Puppet } from "./puppet.js";
export { addTileMap } from "./tile_map.js";
