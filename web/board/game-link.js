// The part of an address after `#`, which carries a game.

import { Refusal } from "./engine.js";
import { pathTo } from "./tree.js";

/** @import { Ask, View } from "./types.js" */

/** A link that names no format has this one. */
const FORMAT = "1";

/** @type {(fields: URLSearchParams) => boolean} */
export const carriesGame = (fields) => fields.has("game") || fields.has("format");

/**
 * @param {URLSearchParams} fields
 * @returns {{ game: string, variant: string | null, moves: string[] | undefined }}
 */
export function readAddress(fields) {
  if ((fields.get("format") ?? FORMAT) !== FORMAT) {
    throw new Error(`this link has format ${fields.get("format")}, which needs a newer version of Sowflip`);
  }
  return {
    game: fields.get("game") ?? "",
    variant: fields.get("variant"),
    moves: fields.get("at")?.split(" ").filter(Boolean),
  };
}

/**
 * The address has the whole record, or the moves alone if that record comes back from them.
 * @param {Ask} ask
 * @param {View} view
 */
export async function writeAddress(ask, { variant, state, tree }) {
  const [record, moves] = [await recordOf(ask), pathTo(tree, tree.end)];
  const mayBeShort = moves.length > 0 && moves.length === tree.nodes.length - 1;
  const isShort = mayBeShort && (await recordFrom(ask, variant.name, moves.join(""))) === record;
  const fields = new URLSearchParams(isShort ? { variant: variant.name, game: moves.join("") } : { game: record });
  if (tree.current !== tree.end) fields.set("at", state.moves.join(" "));
  return new URL(`#${fields}`, location.href).href;
}

/** @type {(ask: Ask) => Promise<string>} */
const recordOf = async (ask) => JSON.parse(await ask("convert jsonl")).text;

/**
 * The record that a text opens as, or null if it is refused. The engine's own game stays.
 * @param {Ask} ask
 * @param {string} variant
 * @param {string} text
 */
async function recordFrom(ask, variant, text) {
  const snapshot = await ask("snapshot");
  try {
    await ask(`newgame ${variant}`);
    await ask(`import ${text}`);
    return await recordOf(ask);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  } finally {
    await ask(`restore ${snapshot}`);
  }
}
