// Reads and writes links that carry a game in the URL's fragment, such as `#variant=othello&game=f5d6`.

import { CommandError } from "./connection.js";
import { pathTo } from "./tree.js";

/** @import { GameData, Send } from "./types.js" */

/** A link without a `format` parameter has this format. */
const LINK_FORMAT = "1";

/** @param {URLSearchParams} params */
export function isGameLink(params) {
  return params.has("game") || params.has("format");
}

/**
 * `moves` leads to the position to show, if that is not the end of the game.
 * @param {URLSearchParams} params
 * @returns {{ record: string, variant: string | null, moves: string[] | undefined }}
 */
export function parseGameLink(params) {
  const format = params.get("format") ?? LINK_FORMAT;
  if (format !== LINK_FORMAT) throw new Error(`this link has format ${format}, which needs a newer version of Sowflip`);
  return {
    record: params.get("game") ?? "",
    variant: params.get("variant"),
    moves: params.get("at")?.split(" ").filter(Boolean),
  };
}

/**
 * The link holds only the moves if importing them gives the same record. Otherwise it holds the whole record.
 * @param {Send} send
 * @param {GameData} data
 */
export async function createGameLink(send, { variant, state, tree }) {
  const record = await exportRecord(send);
  const mainLine = pathTo(tree, tree.end);
  const transcript = mainLine.join("");
  const isSingleLine = mainLine.length > 0 && mainLine.length === tree.nodes.length - 1;
  const isTranscriptEnough = isSingleLine && (await recordAfterImport(send, variant.name, transcript)) === record;
  const params = new URLSearchParams(
    isTranscriptEnough ? { variant: variant.name, game: transcript } : { game: record },
  );
  if (tree.current !== tree.end) params.set("at", state.moves.join(" "));
  return new URL(`#${params}`, location.href).href;
}

/**
 * @param {Send} send
 * @returns {Promise<string>}
 */
async function exportRecord(send) {
  return JSON.parse(await send("convert jsonl")).text;
}

/**
 * The record that importing a transcript gives, or null if the import fails. The engine's game is restored afterwards.
 * @param {Send} send
 * @param {string} variant
 * @param {string} transcript
 */
async function recordAfterImport(send, variant, transcript) {
  const snapshot = await send("snapshot");
  try {
    await send(`newgame ${variant}`);
    await send(`import ${transcript}`);
    return await exportRecord(send);
  } catch (error) {
    if (error instanceof CommandError) return null;
    throw error;
  } finally {
    await send(`restore ${snapshot}`);
  }
}
