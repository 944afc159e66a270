// The text of a link, which is the URL's fragment. For example:
//
//   v2/othello/f5d6c3/3
//   v2/oware/AbC/south=Ama/winner=south/reason=resign/3
//
// Its parts are the format, the variant, the main line, any fields, and the ply to show. The ply comes last, so that a
// link that was cut off can be told from a shorter game. What has no field of its own, such as comments and variations,
// is compressed into the field `more`.

/**
 * @typedef {object} Link
 * @property {string} variant
 * @property {string | null} start Null for the variant's own.
 * @property {string} moves The main line, without spaces.
 * @property {(string | null)[]} players
 * @property {Record<string, unknown>} rest The keys of the record that do not follow from the above.
 * @property {number} ply How far the position to show lies along the main line.
 * @property {string} variation The moves from there to the position to show.
 */

export const LINK_FORMAT = 2;

const LINK = /^v2\/([^/]+)\/(\w+|-)\/((?:[^/]+=[^/]*\/)*)(\d+)$/;
const SIDES = [
  ["black", "white"],
  ["south", "north"],
];
const TEXT_KEYS = ["winner", "reason", "event", "site", "date"];
const NUMBER_KEYS = ["given", "id"];
/** No command to the engine can be longer. */
const MAX_UNPACKED_BYTES = 2 ** 20;

/**
 * @param {Link} link
 * @param {string[]} sides
 */
export async function formatLink({ variant, start, moves, players, rest, ply, variation }, sides) {
  const fields = new URLSearchParams();
  const more = { ...rest };
  if (start) fields.set("start", shortenPosition(start));
  players.forEach((name, side) => name !== null && fields.set(sides[side], name));
  for (const key of [...TEXT_KEYS, ...NUMBER_KEYS]) {
    if (typeof more[key] !== (TEXT_KEYS.includes(key) ? "string" : "number")) continue;
    fields.set(key, String(more[key]));
    delete more[key];
  }
  if (Object.keys(more).length > 0) fields.set("more", await pack(JSON.stringify(more)));
  if (variation) fields.set("then", variation);
  return [`v${LINK_FORMAT}`, variant, moves || "-", ...String(fields).split("&").filter(Boolean), ply].join("/");
}

/**
 * Fails if the text is damaged.
 * @param {string} text
 * @returns {Promise<Link>}
 */
export async function parseLink(text) {
  const match = LINK.exec(text);
  if (!match) throw new SyntaxError("a part is missing");
  const [, variant, moves, fieldText, ply] = match;
  const fields = new URLSearchParams(fieldText.replaceAll("/", "&"));
  const [start, more] = [fields.get("start"), fields.get("more")];
  const rest = more === null ? {} : JSON.parse(await unpack(more));
  for (const [key, value] of fields) {
    if (TEXT_KEYS.includes(key)) rest[key] = value;
    if (NUMBER_KEYS.includes(key)) rest[key] = Number(value);
  }
  return {
    variant: decodeURIComponent(variant),
    start: start && expandPosition(start),
    moves: moves === "-" ? "" : moves,
    players: [0, 1].map((side) => fields.get(SIDES[0][side]) ?? fields.get(SIDES[1][side])),
    rest,
    ply: Number(ply),
    variation: fields.get("then") ?? "",
  };
}

/**
 * In Othello a run of empty squares becomes its length, as in chess's FEN.
 * @param {string} position
 */
function shortenPosition(position) {
  return /^[-XO ]+$/.test(position) ? position.replace(/-+/g, (run) => String(run.length)) : position;
}

/** @param {string} text */
function expandPosition(text) {
  return /^[\dXO ]+$/.test(text) ? text.replace(/\d{1,3}/g, (length) => "-".repeat(Number(length))) : text;
}

/**
 * Compresses a text, with a checksum, and gives it as base64url.
 * @param {string} text
 */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > MAX_UNPACKED_BYTES) throw new RangeError("the game is too long");
      controller.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}
