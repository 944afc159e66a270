// Turns a game into a link, and a link into a game. A link leaves out all that the engine can work out from its moves.

import { goToLine, playMoves, withGameRestored } from "./commands.js";
import { DisconnectedError } from "./connection.js";
import { LINK_FORMAT, formatLink, parseLink } from "./link-format.js";
import { pathTo } from "./tree.js";

/** @import { Link } from "./link-format.js" */
/** @import { GameData, Send } from "./types.js" */

/** The name that a record gives to a player who has none. */
const NO_NAME = "?";
const DAMAGED = "this link is damaged or cut off, so its game cannot be opened. Ask for the whole link";
const TOO_NEW = "this link needs a newer version of Sowflip";

/**
 * Returns undefined if the fragment is not that of a game.
 * @param {string} fragment
 */
function formatOf(fragment) {
  const params = new URLSearchParams(fragment);
  const isFormat1 = params.has("game") || params.has("variant");
  return /^v(\d+)(\/|$)/.exec(fragment)?.[1] ?? params.get("format") ?? (isFormat1 ? "1" : undefined);
}

/** @param {string} fragment The part of a URL after "#". */
export function isGameLink(fragment) {
  return formatOf(fragment) !== undefined;
}

/**
 * @param {Send} send
 * @param {GameData} data
 */
export async function createGameLink(send, { variant, state, tree }) {
  const { players, ...record } = await exportRecord(send);
  const mainLine = pathTo(tree, tree.end);
  const line = {
    variant: variant.name,
    start: tree.start === variant.start ? null : tree.start,
    moves: mainLine.join(""),
  };
  const bare = await withGameRestored(send, () => createBareRecord(send, line));
  const differences = Object.entries(record).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(bare[key]),
  );
  const branch = state.moves.findIndex((move, index) => move !== mainLine[index]);
  const ply = branch < 0 ? state.moves.length : branch;
  const link = {
    ...line,
    players: players.map((name) => (name === NO_NAME ? null : name)),
    rest: Object.fromEntries(differences),
    ply,
    variation: state.moves.slice(ply).join(""),
  };
  return new URL(`#${await formatLink(link, variant.sides)}`, location.href).href;
}

/**
 * Gives a link's game, as a JSON string for `import`, and the moves to the position to show. The engine's own game
 * stays as it is. If this fails, the error's message is for the player.
 * @param {Send} send
 * @param {string} fragment
 * @returns {Promise<{ record: string, moves: string[] }>}
 */
export async function readGameLink(send, fragment) {
  const format = Number(formatOf(fragment));
  if (format > LINK_FORMAT) throw new Error(TOO_NEW);
  try {
    return await withGameRestored(send, async () => {
      if (format === 1) await loadFormat1(send, new URLSearchParams(fragment));
      else await load(send, await parseLink(fragment));
      return { record: await send("export jsonl tree"), moves: JSON.parse(await send("state")).moves };
    });
  } catch (error) {
    if (error instanceof DisconnectedError) throw error;
    throw new Error(DAMAGED, { cause: error });
  }
}

/**
 * @param {Send} send
 * @param {Link} link
 */
async function load(send, link) {
  const players = link.players.map((name) => name ?? NO_NAME);
  const record = { ...(await createBareRecord(send, link)), players, ...link.rest };
  await send(`import ${JSON.stringify(JSON.stringify(record))}`);
  await send(`goto ${link.ply}`);
  if (link.variation) await playMoves(send, [link.variation]);
}

/**
 * Format 1 is such as `variant=othello&game=f5d6&at=f5`, where `game` is any text that the engine can import.
 * @param {Send} send
 * @param {URLSearchParams} params
 */
async function loadFormat1(send, params) {
  if (params.has("variant")) await send(`newgame ${params.get("variant")}`);
  await send(`import ${JSON.stringify(params.get("game") ?? "")}`);
  const moves = params.get("at")?.split(" ").filter(Boolean);
  if (moves) await goToLine(send, moves);
}

/**
 * The record of a game that has nothing but its moves.
 * @param {Send} send The game of this engine is replaced.
 * @param {Pick<Link, "variant" | "start" | "moves">} line
 */
async function createBareRecord(send, { variant, start, moves }) {
  await send(`newgame ${variant}`);
  if (start) await send(`setposition ${start}`);
  if (moves) await playMoves(send, [moves]);
  return exportRecord(send);
}

/**
 * @param {Send} send
 * @returns {Promise<{ players: string[] } & Record<string, unknown>>}
 */
async function exportRecord(send) {
  return JSON.parse(JSON.parse(await send("convert jsonl")).text);
}
